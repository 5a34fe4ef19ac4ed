//! Runs a program on cases and keeps what it did, so that nothing runs twice.
//!
//! Cases run in parallel, but the results are those that running them one by one would give.

mod hangs;
mod observation;

use std::{
    collections::{HashMap, HashSet},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

use hangs::Hangs;
pub use hangs::simplest_first;
pub use observation::{Observation, Verdict};

use super::{
    Case, Comparer, GradeError, Rule,
    compare::Chatter,
    parallel,
    run::{Company, Ending, Run, Session},
};

const NO_MOVES: &[u8] = b"*\n";
const A_WIN: &[u8] = b"1.1\n2.1\n1.2\n2.2\n1.3\n*\n";
/// A program is given up on if its first so many runs all time out.
const OPENING_RUNS: usize = 3;
/// After so many confirmed timeouts, nothing more is run.
const TIMEOUT_LIMIT: usize = 10;
/// How many different failures are run again alone, to learn whether parallel runs caused them.
const RECHECK_LIMIT: usize = 12;

/// An observation for each case, or `None` where the case was skipped.
pub type Observations = Vec<Option<Arc<Observation>>>;

pub struct Observer<'a> {
    session: Session<'a>,
    comparer: &'a Comparer,
    /// Whether the program's runs can reach each other, as through a scratch file.
    shares_files: bool,
    threads: usize,
    progress: &'a (dyn Fn() + Sync),
    company: Company,
    chatter: Chatter,
    /// By playlist and expected output.
    kept: HashMap<[Vec<u8>; 2], Arc<Observation>>,
    /// Runs that were made before the chatter was known, by playlist.
    early_runs: HashMap<Vec<u8>, Run>,
    /// Playlists that have timed out once.
    suspects: HashSet<Vec<u8>>,
    timeouts: usize,
}

impl<'a> Observer<'a> {
    pub fn new(
        session: Session<'a>,
        comparer: &'a Comparer,
        shares_files: bool,
        threads: usize,
        progress: &'a (dyn Fn() + Sync),
    ) -> Observer<'a> {
        Observer {
            session,
            comparer,
            shares_files,
            threads,
            progress,
            company: Company::Any,
            chatter: Chatter::default(),
            kept: HashMap::new(),
            early_runs: HashMap::new(),
            suspects: HashSet::new(),
            timeouts: 0,
        }
    }

    /// Runs up to `threads` of `cases` at once, and calls `progress` as each ends.
    pub fn observe_suite(&mut self, cases: &[Case]) -> Result<Observations, GradeError> {
        let (threads, progress) = (self.threads, self.progress);
        let observations = self.observe_in_order(cases, threads, progress)?;
        if !(self.shares_files && threads > 1 && self.was_disturbed(cases, &observations)?) {
            return Ok(observations);
        }
        self.company = Company::Alone;
        self.kept.clear();
        self.early_runs.clear();
        self.observe_in_order(cases, 1, progress)
    }

    /// `None` if too many runs have timed out.
    pub fn observe(&mut self, case: &Case) -> Result<Option<Arc<Observation>>, GradeError> {
        if let Some(kept) = self.kept.get(&key(case)) {
            return Ok(Some(kept.clone()));
        }
        let run = self.run(&case.input)?;
        let observation = run.map(|run| Arc::new(self.read(run, case)));
        self.kept.extend(observation.clone().map(|observation| (key(case), observation)));
        Ok(observation)
    }

    fn observe_in_order(
        &mut self,
        cases: &[Case],
        threads: usize,
        progress: &(dyn Fn() + Sync),
    ) -> Result<Observations, GradeError> {
        let order = simplest_first(cases);
        self.open(order.iter().map(|&index| &cases[index]))?;
        let (mut observations, mut hangs) = (vec![None; cases.len()], Hangs::default());
        for (place, &index) in order.iter().enumerate() {
            let case = &cases[index];
            if hangs.rule_out(case) {
                continue;
            }
            if self.is_untried(case) {
                let rest = order[place..].iter().map(|&index| &cases[index]);
                self.run_ahead(rest.filter(|case| !hangs.rule_out(case)), threads, progress)?;
            }
            observations[index] = self.observe(case)?;
            if observations[index].as_ref().is_some_and(|seen| seen.ending == Ending::Timeout) {
                hangs.note(case);
            }
        }
        Ok(observations)
    }

    /// Waits for a first run that ends, which also absorbs a slow first start. Then it learns the
    /// program's banner and prompts.
    fn open<'c>(
        &mut self,
        cases: impl Iterator<Item = &'c Case> + Clone,
    ) -> Result<(), GradeError> {
        let of_rule = |rule| cases.clone().find(|case| case.rule == rule);
        let unlike =
            [Rule::Waiting, Rule::StraightLines, Rule::Tie].into_iter().filter_map(of_rule);
        let openers: Vec<&Case> = unlike.chain(cases.clone().cycle()).take(OPENING_RUNS).collect();
        let mut timed_out = HashMap::new();
        for (number, case) in openers.into_iter().enumerate() {
            let company = if number == 0 { self.company } else { Company::Alone };
            let run = self.session.run(&case.input, company)?;
            if run.ending != Ending::Timeout {
                self.suspects.extend(timed_out.into_keys());
                self.early_runs.insert(case.input.clone(), run);
                return self.learn_chatter();
            }
            timed_out.insert(case.input.clone(), run);
        }
        (self.early_runs, self.timeouts) = (timed_out, TIMEOUT_LIMIT);
        Ok(())
    }

    fn learn_chatter(&mut self) -> Result<(), GradeError> {
        let Some(on_empty) = self.run(NO_MOVES)? else { return Ok(()) };
        let comparer = self.comparer;
        self.chatter = comparer.learn_chatter(&on_empty.stdout, || {
            let has_ended = |run: &Run| !matches!(run.ending, Ending::Timeout | Ending::Flood);
            Ok::<_, GradeError>(self.run(A_WIN)?.filter(has_ended).map(|run| run.stdout))
        })?;
        self.early_runs.insert(NO_MOVES.to_vec(), on_empty);
        Ok(())
    }

    /// Observes `cases` in parallel, and stops at the first timeout, which it leaves unconfirmed.
    fn run_ahead<'c>(
        &mut self,
        cases: impl Iterator<Item = &'c Case> + Send,
        threads: usize,
        progress: &(dyn Fn() + Sync),
    ) -> Result<(), GradeError> {
        let has_timed_out = AtomicBool::new(false);
        let cases = cases.take_while(|_| !has_timed_out.load(Ordering::Relaxed));
        let mut taken = HashSet::new();
        let cases = cases.filter(|case| self.is_untried(case) && taken.insert(key(case)));
        let observed = parallel::map(cases, threads, |case| {
            let observation = self.read(self.session.run(&case.input, self.company)?, case);
            has_timed_out.fetch_or(observation.ending == Ending::Timeout, Ordering::Relaxed);
            progress();
            Ok::<_, GradeError>((case, observation))
        })?;
        for (case, observation) in observed {
            if observation.ending == Ending::Timeout {
                self.suspects.insert(case.input.clone());
            } else {
                self.kept.insert(key(case), Arc::new(observation));
            }
        }
        Ok(())
    }

    /// Whether some failure does not happen again when its case runs alone.
    fn was_disturbed(&self, cases: &[Case], seen: &Observations) -> Result<bool, GradeError> {
        let seen = cases.iter().zip(seen).filter_map(|(case, seen)| Some((case, seen.as_ref()?)));
        let mut rechecked = Vec::new();
        for (case, seen) in seen {
            let gist = seen.gist();
            if matches!(gist.0, Verdict::Ok | Verdict::Timeout) || rechecked.contains(&gist) {
                continue;
            }
            if self.read(self.session.run(&case.input, Company::Alone)?, case).gist() != gist {
                return Ok(true);
            }
            rechecked.push(gist);
            if rechecked.len() == RECHECK_LIMIT {
                break;
            }
        }
        Ok(false)
    }

    fn run(&mut self, input: &[u8]) -> Result<Option<Run>, GradeError> {
        let run = match self.early_runs.get(input) {
            Some(run) => return Ok(Some(run.clone())),
            None if self.timeouts >= TIMEOUT_LIMIT => return Ok(None),
            None if self.suspects.contains(input) => self.session.run(input, Company::Alone)?,
            None => self.session.run_confirmed(input, self.company)?,
        };
        self.timeouts += usize::from(run.ending == Ending::Timeout);
        Ok(Some(run))
    }

    fn is_untried(&self, case: &Case) -> bool {
        self.timeouts < TIMEOUT_LIMIT
            && !self.early_runs.contains_key(&case.input)
            && !self.suspects.contains(&case.input)
            && !self.kept.contains_key(&key(case))
    }

    fn read(&self, run: Run, case: &Case) -> Observation {
        Observation::new(run, case, self.comparer, &self.chatter)
    }
}

fn key(case: &Case) -> [Vec<u8>; 2] {
    [case.input.clone(), case.expected.clone()]
}
