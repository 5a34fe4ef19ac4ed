//! One program's [`Runs`]. This is the only place that decides when a run is repeated:
//!
//! - a timeout, once and alone, in case the machine was busy;
//! - some failures, in case chance decides them;
//! - every run, if what the runs share seems to have changed an answer.

use std::collections::HashSet;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use itertools::Itertools;
use rayon::iter::{ParallelBridge, ParallelIterator};

use super::memo::Memo;
use crate::encoding::text_of;
use crate::grader::interface::{Agree, Assessment, Ending, Exercise, Obstacle, Run, Runs};
use crate::grader::run::{Manner, Request, locked};
use crate::grader::{GradeError, fingerprint};

/// How many runs test for chance. A coin toss passes them all once in 256 times.
const REPEATS: usize = 8;
const QUOTE_CHARS: usize = 80;

/// Runs a program once, on an input.
pub type Launch<'a> = dyn Fn(&[u8], Request) -> Result<Run, Obstacle> + Send + Sync + 'a;

/// What a program's runs have in common, which could change their answers.
#[derive(Clone, Copy, Default)]
pub struct Shared {
    /// They are not confined, so they can reach each other, as through a file.
    pub files: bool,
    /// They are forks of one interpreter, so their objects lie at the same addresses.
    pub start: bool,
    /// They have one hash seed, so a set has the same order in all. Each repeat gets another.
    pub hash_seed: bool,
}

impl Shared {
    pub fn in_language(is_confined: bool, is_python: bool) -> Shared {
        Shared { files: !is_confined, start: is_confined && is_python, hash_seed: is_python }
    }

    fn quick_manner(self) -> Manner {
        if self.start { Manner::Forked } else { Manner::Afresh }
    }

    /// A run in this manner shares nothing.
    fn careful_manner(self) -> Manner {
        if self.files { Manner::Alone } else { Manner::Afresh }
    }
}

pub struct ProgramRuns<'a> {
    launch: Box<Launch<'a>>,
    /// Called as each case ends.
    progress: &'a (dyn Fn() + Sync),
    pub memo: Mutex<Memo>,
    shared: Shared,
    manner: Manner,
    /// It has timed out with the machine to itself, so its timeouts are its own.
    is_known_to_hang: AtomicBool,
    pub gave_two_answers: bool,
    /// The first few inputs that were asked for, and the different results of all.
    inputs: Vec<Vec<u8>>,
    results: HashSet<(Ending, String)>,
}

impl<'a> ProgramRuns<'a> {
    pub fn new(
        launch: Box<Launch<'a>>,
        memo: Memo,
        shared: Shared,
        progress: &'a (dyn Fn() + Sync),
    ) -> ProgramRuns<'a> {
        ProgramRuns {
            launch,
            progress,
            memo: Mutex::new(memo),
            shared,
            manner: shared.quick_manner(),
            is_known_to_hang: AtomicBool::new(false),
            gave_two_answers: false,
            inputs: Vec::new(),
            results: HashSet::new(),
        }
    }

    pub fn assessed_by(&mut self, exercise: &dyn Exercise) -> Result<Assessment, Obstacle> {
        let assessed = match exercise.assess(self) {
            Err(Obstacle::TwoAnswers(_)) if self.may_be_swayed() => {
                self.manner = self.shared.careful_manner();
                *locked(&self.memo) = Memo::default();
                exercise.assess(self)
            }
            assessed => assessed,
        };
        self.gave_two_answers = matches!(assessed, Err(Obstacle::TwoAnswers(_)));
        assessed
    }

    /// Whether every run so far ended well and printed the same, as a module or a greeting does.
    pub fn has_only_idled(&self) -> bool {
        matches!(self.results.iter().exactly_one(), Ok((Ending::Success, _)))
    }

    /// Whether what the runs share could have changed an answer so far.
    fn may_be_swayed(&self) -> bool {
        match self.manner {
            Manner::Forked => true,
            Manner::Afresh => self.shared.files && rayon::current_num_threads() > 1,
            Manner::Alone => false,
        }
    }

    /// The run of `input` with this number, from the memo if it has been made.
    fn attempt(&self, input: &[u8], number: usize, manner: Manner) -> Result<Run, Obstacle> {
        if let Some(run) = locked(&self.memo).get(input, number).map_err(GradeError::scratch)? {
            return Ok(run);
        }
        let mut run = (self.launch)(input, Request { manner, hash_seed: number })?;
        if run.ending == Ending::Timeout && !self.is_known_to_hang.load(Ordering::Relaxed) {
            run = (self.launch)(input, Request { manner: Manner::Alone, hash_seed: number })?;
            self.is_known_to_hang.fetch_or(run.ending == Ending::Timeout, Ordering::Relaxed);
        }
        locked(&self.memo).insert(input, number, &run).map_err(GradeError::scratch)?;
        Ok(run)
    }
}

impl Runs for ProgramRuns<'_> {
    fn run(&mut self, input: &[u8]) -> Result<Run, Obstacle> {
        let run = self.attempt(input, 0, self.manner)?;
        if self.inputs.len() < REPEATS && !self.inputs.iter().any(|known| known == input) {
            self.inputs.push(input.to_vec());
        }
        if self.results.len() < 2 {
            self.results.insert((run.ending.clone(), fingerprint::of(&run.stdout)));
        }
        Ok(run)
    }

    fn run_ahead(&mut self, inputs: &[&[u8]]) -> Result<(), Obstacle> {
        let has_timed_out = AtomicBool::new(false);
        let wanted = inputs.iter().unique().take_while(|_| !has_timed_out.load(Ordering::Relaxed));
        let run = |input: &&[u8]| {
            let run = self.attempt(input, 0, self.manner)?;
            has_timed_out.fetch_or(run.ending == Ending::Timeout, Ordering::Relaxed);
            (self.progress)();
            Ok(())
        };
        match self.manner {
            Manner::Forked | Manner::Afresh => wanted.par_bridge().try_for_each(run),
            Manner::Alone => { wanted }.try_for_each(run),
        }
    }

    fn check_steady(&mut self, failed: &[&[u8]], agree: &Agree) -> Result<(), Obstacle> {
        // A passing case counts as one check for randomness, so only a small suite needs more. It
        // does not count where runs share a memory layout or a hash seed.
        let survived =
            if self.shared.start || self.shared.hash_seed { 0 } else { self.inputs.len() };
        let (inputs, repeats) = match failed {
            [] => (self.inputs.iter().map(Vec::as_slice).collect(), REPEATS - survived),
            _ => (failed.to_vec(), REPEATS),
        };
        let mut firsts = Vec::new();
        for input in inputs.into_iter().take(repeats) {
            let first = self.attempt(input, 0, self.manner)?;
            firsts.extend((first.ending != Ending::Timeout).then_some((input, first)));
        }
        for (number, (input, first)) in (1..=repeats).zip(firsts.iter().cycle()) {
            let again = self.attempt(input, number, self.shared.careful_manner())?;
            let is_the_same = first.ending == again.ending && first.stdout == again.stdout;
            if !is_the_same && (self.may_be_swayed() || !agree(first, &again)) {
                let [input, first, again] =
                    [*input, first.shown_stdout(), again.shown_stdout()].map(on_one_line);
                return Err(Obstacle::TwoAnswers(format!(
                    "it gave two answers to `{input}`: `{first}`, and then `{again}`"
                )));
            }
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
