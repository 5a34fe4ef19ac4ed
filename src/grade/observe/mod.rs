//! Runs a program on cases and keeps what it did, so that nothing runs twice without need.
//!
//! Cases run in parallel, but the results are those that running them one by one would give.

mod cache;
pub mod compare;
mod hangs;
mod memo;
mod observation;

use std::{
    collections::HashSet,
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, Ordering},
    },
    thread,
    time::Duration,
};

pub use cache::Cache;
use hangs::Hangs;
pub use hangs::simplest_first;
pub use memo::Memo;
pub use observation::{Excuse, Observation, Verdict};

use crate::{
    grade::{
        GradeError,
        mark::Terms,
        observe::compare::Chatter,
        run::{Conditions, Ending, Run, locked, parallel},
        suite::Case,
    },
    rules::Cell,
};
pub use compare::Comparer;

/// A row for X, as indices into [`Cell::ALL`].
const A_WIN: [usize; 5] = [0, 3, 1, 4, 2];
/// How many runs repeat the failures. A program that tosses a coin passes them once in 256 times.
const REPEATS: usize = 8;

/// An observation for each case, or `None` where the case was skipped.
pub type Observations = Vec<Option<Arc<Observation>>>;

/// A program under observation.
pub trait Subject: Sync {
    fn run(&self, input: &[u8], conditions: Conditions) -> Result<Run, GradeError>;
    fn memo(&self) -> &Mutex<Memo>;
    /// Whether its runs can reach each other, as through a scratch file.
    fn shares_files(&self) -> bool;
    /// Whether it may take its chances from the clock, and so repeat itself for a second.
    fn reads_the_clock(&self) -> bool;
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
    subject: &'a dyn Subject,
    terms: &'a Terms,
    pace: Pace<'a>,
    usual: Conditions,
    chatter: Chatter,
    hangs: Hangs,
    /// The game that was tried when the first case timed out.
    second_try: Option<(Case, Arc<Observation>)>,
}

/// A case, and what the program did on it.
pub type Seen<'a> = (&'a Case, &'a Observation);

/// A case, what the program first did on it, and what it did on a repeat.
pub type Repeated<'c> = (&'c Case, Arc<Observation>, Observation);

impl<'a> Observer<'a> {
    pub fn new(subject: &'a dyn Subject, terms: &'a Terms, pace: Pace<'a>) -> Observer<'a> {
        let (usual, chatter, hangs, second_try) = Default::default();
        Observer { subject, terms, pace, usual, chatter, hangs, second_try }
    }

    pub fn observe_suite(&mut self, cases: &[Case]) -> Result<Observations, GradeError> {
        let observations = self.observe_in_order(cases)?;
        if self.subject.shares_files() && self.pace.threads > 1 {
            let repeats = self.repeat(cases, &observations)?;
            if repeats.iter().any(|(_, first, again)| first.gist() != again.gist()) {
                // Its runs may have disturbed each other, so they are all made again one by one.
                *locked(self.subject.memo()) = Memo::default();
                (self.usual.is_alone, self.pace.threads, self.hangs) = (true, 1, Hangs::default());
                return self.observe_in_order(cases);
            }
        }
        Ok(observations)
    }

    /// The cases that were run, each with what the program did, and any other game that showed it
    /// to be slow.
    pub fn seen<'s>(&'s self, cases: &'s [Case], observations: &'s Observations) -> Vec<Seen<'s>> {
        let ran = cases
            .iter()
            .zip(observations)
            .filter_map(|(case, seen)| Some((case, seen.as_deref()?)));
        let slow = self.second_try.iter().filter(|(_, seen)| seen.excuse.is_some());
        ran.chain(slow.map(|(case, seen)| (case, &**seen))).collect()
    }

    /// `None` if it is skipped, because a playlist like it has timed out.
    pub fn observe(&mut self, case: &Case) -> Result<Option<Arc<Observation>>, GradeError> {
        Ok(self.run(case)?.map(|run| Arc::new(self.read(run, case))))
    }

    /// Runs some of the failed cases again, as varied as they can be. A program that reads the
    /// clock may have been lucky for a second, so its passed cases count too.
    pub fn repeat<'c>(
        &self,
        cases: &'c [Case],
        observations: &Observations,
    ) -> Result<Vec<Repeated<'c>>, GradeError> {
        let (is_alone, reads_clock) = (self.subject.shares_files(), self.subject.reads_the_clock());
        let seen = cases.iter().zip(observations);
        let mut doubted: Vec<_> =
            seen.filter_map(|(case, seen)| Some((case, seen.clone()?))).collect();
        doubted.retain(|(_, seen)| match seen.verdict(false) {
            Verdict::Timeout => false,
            Verdict::Ok => reads_clock,
            Verdict::Format => reads_clock || is_alone,
            _ => true,
        });
        let mut kinds = Vec::new();
        let (unlike, alike): (Vec<_>, Vec<_>) = doubted.iter().partition(|(_, seen)| {
            let is_new = kinds.len() < REPEATS && !kinds.contains(&seen.gist());
            kinds.extend(is_new.then(|| seen.gist()));
            is_new
        });
        let chosen = unlike.into_iter().chain(alike).cycle().take(REPEATS);
        // Repeat 1 is the second chance after a timeout.
        let mut repeats = Vec::new();
        for (repeat, (case, first)) in (2..).zip(chosen) {
            if reads_clock && !locked(self.subject.memo()).has(&case.input, repeat) {
                thread::sleep(Duration::from_secs(1));
            }
            let run =
                self.remembered(&case.input, repeat, Conditions { is_alone, ..self.usual })?;
            let again = self.read(run, case);
            let is_steady = again.has_the_messages_of(first);
            repeats.push((*case, first.clone(), again));
            if !is_steady {
                break;
            }
        }
        Ok(repeats)
    }

    fn observe_in_order(&mut self, cases: &[Case]) -> Result<Observations, GradeError> {
        let order = simplest_first(cases);
        let in_order = |from: usize| order[from..].iter().map(|&index| &cases[index]);
        // An unlike game tells a program that always hangs from one that hangs on one rule.
        in_order(0).take(1).try_for_each(|first| self.run(first).map(drop))?;
        if !self.hangs.has_any_run_ended() {
            let win = self.a_win()?;
            self.second_try = self.observe(&win)?.map(|seen| (win, seen));
        }
        self.learn_chatter()?;
        let mut observations = vec![None; cases.len()];
        for (place, &index) in order.iter().enumerate() {
            if self.is_still_to_run(&cases[index]) {
                self.run_ahead(in_order(place))?;
            }
            observations[index] = self.observe(&cases[index])?;
        }
        Ok(observations)
    }

    /// Learns the program's banner and prompts.
    fn learn_chatter(&mut self) -> Result<(), GradeError> {
        let terms = self.terms;
        if let Some(on_empty) =
            self.run(&Case::judged(String::new(), Vec::new(), &terms.messages)?)?
        {
            self.chatter = terms.comparer.learn_chatter(&on_empty.stdout, || {
                // This is no case of the suite, so its timeout must rule none out.
                let run = self.remembered(&self.a_win()?.input, 0, self.usual)?;
                let has_ended = |run: &Run| !matches!(run.ending, Ending::Timeout | Ending::Flood);
                Ok::<_, GradeError>(Some(run).filter(has_ended).map(|run| run.stdout))
            })?;
        }
        Ok(())
    }

    fn a_win(&self) -> Result<Case, GradeError> {
        let moves = A_WIN.map(|index| Cell::ALL[index]).into();
        Ok(Case::judged(String::new(), moves, &self.terms.messages)?)
    }

    /// Fills the memo in parallel, until a run times out.
    fn run_ahead<'c>(
        &self,
        cases: impl Iterator<Item = &'c Case> + Send,
    ) -> Result<(), GradeError> {
        let (has_timed_out, mut taken) = (AtomicBool::new(false), HashSet::new());
        let cases = cases
            .take_while(|_| !has_timed_out.load(Ordering::Relaxed))
            .filter(|case| self.is_still_to_run(case) && taken.insert(&case.input));
        let ran = parallel::map(cases, self.pace.threads, |case| {
            let run = self.remembered(&case.input, 0, self.usual)?;
            has_timed_out.fetch_or(run.ending == Ending::Timeout, Ordering::Relaxed);
            (self.pace.progress)();
            Ok(())
        });
        ran.map(drop)
    }

    fn is_still_to_run(&self, case: &Case) -> bool {
        !locked(self.subject.memo()).has(&case.input, 0) && !self.hangs.rule_out(case)
    }

    /// After a timeout comes a second chance, alone and with overtime: on the same playlist, or on
    /// the next if no run has ended yet.
    fn run(&mut self, case: &Case) -> Result<Option<Run>, GradeError> {
        if self.hangs.rule_out(case) {
            return Ok(None);
        }
        let (has_ended, timeouts) = (self.hangs.has_any_run_ended(), self.hangs.against(case));
        let second_chance = |has_overtime| Conditions { is_alone: true, has_overtime };
        let conditions = if !has_ended && timeouts > 0 { second_chance(true) } else { self.usual };
        let mut run = self.remembered(&case.input, 0, conditions)?;
        if run.ending == Ending::Timeout && has_ended {
            run = self.remembered(&case.input, 1, second_chance(timeouts == 0))?;
        }
        self.hangs.note(case, run.ending == Ending::Timeout);
        Ok(Some(run))
    }

    fn remembered(
        &self,
        input: &[u8],
        repeat: usize,
        conditions: Conditions,
    ) -> Result<Run, GradeError> {
        let memo = self.subject.memo();
        if let Some(run) = locked(memo).get(input, repeat).map_err(GradeError::Scratch)? {
            return Ok(run);
        }
        let run = self.subject.run(input, conditions)?;
        locked(memo).insert(input, repeat, &run).map_err(GradeError::Scratch)?;
        Ok(run)
    }

    fn read(&self, run: Run, case: &Case) -> Observation {
        Observation::new(run, case, &self.terms.comparer, &self.chatter)
    }
}
