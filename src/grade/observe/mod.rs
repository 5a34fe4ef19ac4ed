//! Runs a program on cases and keeps what it did, so that nothing runs twice without need.
//!
//! Cases run in parallel, but the results are those that running them one by one would give.

mod hangs;
mod memo;
mod observation;

use std::collections::HashSet;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use hangs::Hangs;
pub use hangs::run_order;
use itertools::Itertools;
pub use memo::{Cache, Memo};
pub use observation::{Example, Excuse, Observation, Verdict};

use crate::formatter::Messages;
use crate::grade::GradeError;
use crate::grade::compare::Comparer;
use crate::grade::run::{Conditions, Ending, Run, locked, parallel};
use crate::grade::suite::Case;
use crate::rules::Cell;

/// X wins on the top row.
const A_WIN: [Cell; 5] = [Cell::ALL[0], Cell::ALL[3], Cell::ALL[1], Cell::ALL[4], Cell::ALL[2]];
/// How many reruns test for varying answers. A coin toss passes them all once in 256 times.
const REPEATS: usize = 8;

/// Runs a program once, on an input.
type Launch<'a> = dyn Fn(&[u8], Conditions) -> Result<Run, GradeError> + Sync + 'a;

/// A program under observation.
pub struct Subject<'a> {
    pub run: Box<Launch<'a>>,
    pub memo: &'a Mutex<Memo>,
    /// Whether its runs can reach each other, as through a scratch file.
    pub shares_files: bool,
    /// Whether it may seed random numbers from the clock, so that reruns must be a second apart.
    pub reads_the_clock: bool,
}

/// How a suite is run.
#[derive(Clone, Copy)]
pub struct Pace<'a> {
    /// How many cases may run at once.
    pub threads: usize,
    /// Called as each case ends.
    pub progress: &'a (dyn Fn() + Sync),
}

pub struct Observer<'a> {
    subject: Subject<'a>,
    messages: &'a Messages,
    comparer: &'a Comparer,
    pace: Pace<'a>,
    /// The conditions of a first run. They become `is_alone` if runs disturb each other.
    usual: Conditions,
    /// The banners and prompts that the program prints in every game.
    chatter: Vec<String>,
    hangs: Hangs,
    /// A game outside the suite, if it showed that the program is slow and not stuck.
    pub slow_game: Option<Example>,
}

impl<'a> Observer<'a> {
    pub fn new(
        subject: Subject<'a>,
        messages: &'a Messages,
        comparer: &'a Comparer,
        pace: Pace<'a>,
    ) -> Observer<'a> {
        let (usual, chatter, hangs, slow_game) = Default::default();
        Observer { subject, messages, comparer, pace, usual, chatter, hangs, slow_game }
    }

    /// What the program does on each case, or `None` where the case is skipped.
    pub fn observe_suite(&mut self, cases: &[Case]) -> Result<Vec<Option<Example>>, GradeError> {
        let examples = self.observe_in_order(cases)?;
        let may_collide = self.subject.shares_files && self.pace.threads > 1;
        if may_collide && self.rerun(&examples, |a, b| a.gist() == b.gist())?.is_some() {
            // Its runs may have disturbed each other, so they are all made again one by one.
            *locked(self.subject.memo) = Memo::default();
            (self.usual.is_alone, self.pace.threads, self.hangs) = (true, 1, Hangs::default());
            return self.observe_in_order(cases);
        }
        Ok(examples)
    }

    /// `None` if the case is skipped, because a playlist like it has timed out.
    pub fn observe(&mut self, case: Case) -> Result<Option<Example>, GradeError> {
        let Some(run) = self.run(&case)? else { return Ok(None) };
        let seen = Observation::new(run, &case, self.comparer, &self.chatter);
        Ok(Some(Example { case, seen: Arc::new(seen) }))
    }

    /// Reruns some failed cases, unlike ones first, and returns the first whose two runs do not
    /// `agree`. A program that reads the clock may pass by luck, so its passed cases are rerun too.
    pub fn rerun<'e>(
        &self,
        examples: &'e [Option<Example>],
        agree: fn(&Observation, &Observation) -> bool,
    ) -> Result<Option<(&'e Example, Observation)>, GradeError> {
        let Subject { shares_files, reads_the_clock, memo, .. } = self.subject;
        let doubted = examples.iter().flatten().filter(|first| match first.seen.verdict(false) {
            Verdict::Timeout => false,
            Verdict::Ok => reads_the_clock,
            Verdict::Format => reads_the_clock || shares_files,
            _ => true,
        });
        let mut gists = HashSet::new();
        let (unlike, alike): (Vec<_>, Vec<_>) =
            doubted.partition(|first| gists.insert(first.seen.gist()));
        // Attempt 1 is the second chance after a timeout.
        for (attempt, first) in (2..).zip(unlike.into_iter().chain(alike).cycle().take(REPEATS)) {
            if reads_the_clock && !locked(memo).has(&first.case.input, attempt) {
                thread::sleep(Duration::from_secs(1));
            }
            let conditions = Conditions { is_alone: shares_files, ..self.usual };
            let run = self.memoized(&first.case, attempt, conditions)?;
            let again = Observation::new(run, &first.case, self.comparer, &self.chatter);
            if !agree(&first.seen, &again) {
                return Ok(Some((first, again)));
            }
        }
        Ok(None)
    }

    fn observe_in_order(&mut self, cases: &[Case]) -> Result<Vec<Option<Example>>, GradeError> {
        let order = (0..cases.len()).sorted_by_cached_key(|&i| run_order(&cases[i])).collect_vec();
        if let Some(&first) = order.first() {
            self.run(&cases[first])?;
        }
        if !self.hangs.has_any_run_ended() {
            // An unlike game tells a program that always hangs from one that hangs on one rule.
            let win = self.observe(Case::judged(&A_WIN, self.messages))?;
            self.slow_game = win.filter(|win| win.seen.excuse.is_some());
        }
        self.learn_chatter()?;
        let mut examples = vec![None; cases.len()];
        for (place, &index) in order.iter().enumerate() {
            if self.is_still_to_run(&cases[index]) {
                self.run_ahead(cases, &order[place..])?;
            }
            examples[index] = self.observe(cases[index].clone())?;
        }
        Ok(examples)
    }

    fn learn_chatter(&mut self) -> Result<(), GradeError> {
        let Some(on_empty) = self.run(&Case::judged(&[], self.messages))? else { return Ok(()) };
        self.chatter = self.comparer.learn_chatter(&on_empty.stdout, || {
            // This bypasses `hangs`, since a timeout outside the suite must not make it skip cases.
            let run = self.memoized(&Case::judged(&A_WIN, self.messages), 0, self.usual)?;
            let has_ended = !matches!(run.ending, Ending::Timeout | Ending::Flood);
            Ok::<_, GradeError>(has_ended.then_some(run.stdout))
        })?;
        Ok(())
    }

    /// Fills the memo in parallel with the cases at these `indices`, until a run times out.
    fn run_ahead(&self, cases: &[Case], indices: &[usize]) -> Result<(), GradeError> {
        let has_timed_out = AtomicBool::new(false);
        let cases = (indices.iter().map(|&index| &cases[index]))
            .take_while(|_| !has_timed_out.load(Ordering::Relaxed))
            .filter(|case| self.is_still_to_run(case))
            .unique_by(|case| &case.input);
        let ran = parallel::map(cases, self.pace.threads, |case| {
            let run = self.memoized(case, 0, self.usual)?;
            has_timed_out.fetch_or(run.ending == Ending::Timeout, Ordering::Relaxed);
            (self.pace.progress)();
            Ok(())
        });
        ran.map(drop)
    }

    fn is_still_to_run(&self, case: &Case) -> bool {
        !locked(self.subject.memo).has(&case.input, 0) && !self.hangs.should_skip(case)
    }

    /// Runs `case`, unless it is to be skipped. A timeout gets a second chance, alone: on the same
    /// playlist, or on the next if no run has ended yet. Only a rule's first gets overtime.
    fn run(&mut self, case: &Case) -> Result<Option<Run>, GradeError> {
        if self.hangs.should_skip(case) {
            return Ok(None);
        }
        let (has_ended, timeouts) = (self.hangs.has_any_run_ended(), self.hangs.timeouts(case));
        let second_chance = |has_overtime| Conditions { is_alone: true, has_overtime };
        let conditions = if !has_ended && timeouts > 0 { second_chance(true) } else { self.usual };
        let mut run = self.memoized(case, 0, conditions)?;
        if run.ending == Ending::Timeout && has_ended {
            run = self.memoized(case, 1, second_chance(timeouts == 0))?;
        }
        self.hangs.note(case, run.ending == Ending::Timeout);
        Ok(Some(run))
    }

    fn memoized(&self, case: &Case, attempt: usize, how: Conditions) -> Result<Run, GradeError> {
        let memo = self.subject.memo;
        if let Some(run) = locked(memo).get(&case.input, attempt).map_err(GradeError::scratch)? {
            return Ok(run);
        }
        let run = (self.subject.run)(&case.input, how)?;
        locked(memo).insert(&case.input, attempt, &run).map_err(GradeError::scratch)?;
        Ok(run)
    }
}
