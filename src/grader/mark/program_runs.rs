//! Runs one program, and decides when a run has to be repeated:
//!
//! - a timeout is repeated once with the machine to itself, in case the machine was busy;
//! - a few cases are repeated to see whether the program's answers are random;
//! - if an answer did change, and the runs were sharing something that could have changed it, the
//!   program is assessed again with runs that share nothing.

use std::collections::HashSet;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use itertools::Itertools;
use rayon::iter::{ParallelBridge, ParallelIterator};

use super::cache::CachedRuns;
use crate::encoding::text_of;
use crate::grader::interface::{Assessment, Ending, Exercise, Run, RunError, Runs, SameAnswer};
use crate::grader::run::{Request, RunMode, locked};
use crate::grader::{GradeError, fingerprint};

/// How many runs check for randomness. A program that tosses a coin gets through once in 256 times.
const REPEATS: usize = 8;
/// How many cases are each repeated that often, if the code calls for random numbers.
const CASES_CHECKED_FOR_CHANCE: usize = 32;
const QUOTE_CHARS: usize = 80;

/// Runs a program once, on an input.
pub type Launch<'a> = dyn Fn(&[u8], Request) -> Result<Run, RunError> + Send + Sync + 'a;

/// What a program's runs have in common in the fastest mode. Each could change an answer.
#[derive(Clone, Copy, Default)]
pub struct SharedState {
    /// They are not confined, so they can reach each other, as through a file.
    pub files: bool,
    /// They are forks of one interpreter, so their objects lie at the same addresses.
    pub memory_layout: bool,
    /// They have one hash seed, so a set has the same order in all. Each repeat gets another.
    pub hash_seed: bool,
}

impl SharedState {
    pub fn in_language(is_confined: bool, is_python: bool) -> SharedState {
        SharedState {
            files: !is_confined,
            memory_layout: is_confined && is_python,
            hash_seed: is_python,
        }
    }

    fn fastest_mode(self) -> RunMode {
        if self.memory_layout { RunMode::Forked } else { RunMode::NewProcess }
    }

    /// A run in this mode cannot be affected by another.
    fn isolated_mode(self) -> RunMode {
        if self.files { RunMode::Exclusive } else { RunMode::NewProcess }
    }
}

pub struct ProgramRuns<'a> {
    launch: Box<Launch<'a>>,
    /// Called as each case ends.
    progress: &'a (dyn Fn() + Sync),
    pub cached_runs: Mutex<CachedRuns>,
    shared: SharedState,
    mode: RunMode,
    /// It has timed out with the machine to itself, so later timeouts need no second try.
    is_known_to_hang: AtomicBool,
    pub is_nondeterministic: bool,
    /// Its code calls for random numbers, so it may pass any one case by luck.
    pub uses_chance: bool,
    /// The first few different inputs, to repeat if every case passes.
    inputs: Vec<Vec<u8>>,
    /// Up to two different results, which is enough to tell whether all are the same.
    results: HashSet<RunDigest>,
}

#[derive(PartialEq, Eq, Hash)]
struct RunDigest {
    ending: Ending,
    stdout_fingerprint: String,
}

impl<'a> ProgramRuns<'a> {
    pub fn new(
        launch: Box<Launch<'a>>,
        cached_runs: CachedRuns,
        shared: SharedState,
        progress: &'a (dyn Fn() + Sync),
    ) -> ProgramRuns<'a> {
        ProgramRuns {
            launch,
            progress,
            cached_runs: Mutex::new(cached_runs),
            shared,
            mode: shared.fastest_mode(),
            is_known_to_hang: AtomicBool::new(false),
            is_nondeterministic: false,
            uses_chance: false,
            inputs: Vec::new(),
            results: HashSet::new(),
        }
    }

    pub fn assessed_by(&mut self, exercise: &dyn Exercise) -> Result<Assessment, RunError> {
        let assessed = match exercise.assess(self) {
            Err(RunError::Nondeterministic(_)) if self.may_depend_on_shared_state() => {
                self.mode = self.shared.isolated_mode();
                *locked(&self.cached_runs) = CachedRuns::default();
                exercise.assess(self)
            }
            assessed => assessed,
        };
        self.is_nondeterministic = matches!(assessed, Err(RunError::Nondeterministic(_)));
        assessed
    }

    /// Whether every run so far ended well and printed the same, as a module or a greeting does.
    pub fn has_ignored_its_input(&self) -> bool {
        self.results.iter().exactly_one().is_ok_and(|only| only.ending == Ending::Success)
    }

    /// Whether what the runs share could have changed an answer so far.
    fn may_depend_on_shared_state(&self) -> bool {
        match self.mode {
            RunMode::Forked => true,
            RunMode::NewProcess => self.shared.files && rayon::current_num_threads() > 1,
            RunMode::Exclusive => false,
        }
    }

    /// One run of `input`, from the cache if it is there. `number` is 0 for the first run of an
    /// input, and counts up in its repeats.
    fn attempt(&self, input: &[u8], number: usize, mode: RunMode) -> Result<Run, RunError> {
        if let Some(run) =
            locked(&self.cached_runs).get(input, number).map_err(GradeError::scratch)?
        {
            return Ok(run);
        }
        let mut run = (self.launch)(input, Request { mode, hash_seed: number })?;
        if run.ending == Ending::Timeout && !self.is_known_to_hang.load(Ordering::Relaxed) {
            run = (self.launch)(input, Request { mode: RunMode::Exclusive, hash_seed: number })?;
            self.is_known_to_hang.fetch_or(run.ending == Ending::Timeout, Ordering::Relaxed);
        }
        locked(&self.cached_runs).insert(input, number, &run).map_err(GradeError::scratch)?;
        Ok(run)
    }

    /// Makes so many more runs, of each of `inputs` in turn. Fails if an answer changes.
    fn repeat(
        &self,
        inputs: &[&[u8]],
        repeats: usize,
        is_same_answer: &SameAnswer,
    ) -> Result<(), RunError> {
        let mut first_runs = Vec::new();
        for &input in inputs.iter().take(repeats) {
            let first = self.attempt(input, 0, self.mode)?;
            // Each repeat of a timeout would take the whole time limit.
            if first.ending != Ending::Timeout {
                first_runs.push((input, first));
            }
        }
        for (number, (input, first)) in (1..=repeats).zip(first_runs.iter().cycle()) {
            let again = self.attempt(input, number, self.shared.isolated_mode())?;
            let is_the_same = first.ending == again.ending && first.stdout == again.stdout;
            // While runs share something, any difference is reported, so that `assessed_by` starts
            // again.
            if !is_the_same && (self.may_depend_on_shared_state() || !is_same_answer(first, &again))
            {
                let [input, first, again] =
                    [*input, first.redacted_stdout(), again.redacted_stdout()].map(on_one_line);
                return Err(RunError::Nondeterministic(format!(
                    "it gave two answers to `{input}`: `{first}`, and then `{again}`"
                )));
            }
        }
        Ok(())
    }
}

impl Runs for ProgramRuns<'_> {
    fn run(&mut self, input: &[u8]) -> Result<Run, RunError> {
        let run = self.attempt(input, 0, self.mode)?;
        let most = if self.uses_chance { CASES_CHECKED_FOR_CHANCE } else { REPEATS };
        if self.inputs.len() < most && !self.inputs.iter().any(|known| known == input) {
            self.inputs.push(input.to_vec());
        }
        if self.results.len() < 2 {
            let stdout_fingerprint = fingerprint::of(&run.stdout);
            self.results.insert(RunDigest { ending: run.ending.clone(), stdout_fingerprint });
        }
        Ok(run)
    }

    fn prefetch(&mut self, inputs: &[&[u8]]) -> Result<(), RunError> {
        let has_timed_out = AtomicBool::new(false);
        let mut wanted =
            inputs.iter().unique().take_while(|_| !has_timed_out.load(Ordering::Relaxed));
        let run = |input: &&[u8]| {
            let run = self.attempt(input, 0, self.mode)?;
            has_timed_out.fetch_or(run.ending == Ending::Timeout, Ordering::Relaxed);
            (self.progress)();
            Ok(())
        };
        match self.mode {
            RunMode::Forked | RunMode::NewProcess => wanted.par_bridge().try_for_each(run),
            RunMode::Exclusive => wanted.try_for_each(run),
        }
    }

    fn check_deterministic(
        &mut self,
        to_repeat: &[&[u8]],
        is_same_answer: &SameAnswer,
    ) -> Result<(), RunError> {
        // A random program would seldom pass a case, so each passing case counts as one check, and
        // only a small suite needs more. That does not hold if the runs share a memory layout or a
        // hash seed, since they then all get the same random choices.
        let checks_made =
            if self.shared.memory_layout || self.shared.hash_seed { 0 } else { self.inputs.len() };
        let all = self.inputs.iter().map(Vec::as_slice).collect_vec();
        match to_repeat {
            [] => self.repeat(&all, REPEATS.saturating_sub(checks_made), is_same_answer)?,
            _ => self.repeat(to_repeat, REPEATS, is_same_answer)?,
        }
        if self.uses_chance {
            all.iter().try_for_each(|input| self.repeat(&[input], REPEATS, is_same_answer))?;
        }
        Ok(())
    }
}

/// The end of `text`, where the answer is.
fn on_one_line(text: &[u8]) -> String {
    let words = text_of(text).split_whitespace().join(" ");
    match words.char_indices().nth_back(QUOTE_CHARS) {
        Some((cut, _)) => format!("…{}", &words[cut..]),
        None => words,
    }
}
