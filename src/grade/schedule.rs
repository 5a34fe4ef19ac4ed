//! Runs cases in parallel, with the results that running them one by one would give.

use std::{
    collections::BTreeMap,
    sync::{Mutex, MutexGuard, PoisonError},
    thread,
};

use super::{
    Case, GradeError,
    attempt::{Attempt, Verdict},
    rule::Rule,
};

/// Each case's attempt, in suite order; `None` if it was skipped.
///
/// A timeout in company is only a suspicion: it holds back the later cases of its rule until
/// the case has been run alone. `settled` is called as cases get their results.
pub fn attempt_all(
    cases: &[Case],
    jobs: usize,
    attempt: &(impl Fn(&Case) -> Result<Attempt, GradeError> + Sync),
    settled: &(dyn Fn() + Sync),
) -> Result<Vec<Option<Attempt>>, GradeError> {
    let mut attempts: Vec<Option<Attempt>> = cases.iter().map(|_| None).collect();
    let mut confirmed = Timeouts::default();
    loop {
        let is_open = |&index: &usize| attempts[index].is_none() && !confirmed.skips(cases, index);
        let mut open: Vec<usize> = (0..cases.len()).filter(is_open).collect();
        if open.is_empty() {
            break;
        }
        interleave_rules(cases, &mut open);
        let round = Round {
            queue: open.into_iter(),
            timeouts: confirmed.clone(),
            results: Vec::new(),
            failure: None,
        };
        for (index, mut result) in round.run(cases, jobs, attempt, settled)? {
            if result.verdict() == Verdict::Timeout {
                if confirmed.skips(cases, index) {
                    continue;
                }
                result = attempt(&cases[index])?;
                confirmed.note(index, &result);
                settled();
            }
            attempts[index] = Some(result);
        }
    }
    // A case may have run before an earlier one timed out.
    let results = attempts.into_iter().enumerate();
    Ok(results.map(|(index, result)| result.filter(|_| !confirmed.skips(cases, index))).collect())
}

/// Takes the rules in turn, so that a program that hangs does so on several rules at once.
fn interleave_rules(cases: &[Case], indices: &mut [usize]) {
    let mut seen: BTreeMap<Rule, usize> = BTreeMap::new();
    let mut ranks = vec![0; cases.len()];
    for &index in indices.iter() {
        ranks[index] = *seen.entry(cases[index].rule).and_modify(|count| *count += 1).or_default();
    }
    indices.sort_by_key(|&index| ranks[index]);
}

/// The cases that have timed out.
#[derive(Clone, Default)]
struct Timeouts(Vec<usize>);

impl Timeouts {
    fn note(&mut self, index: usize, result: &Attempt) {
        self.0.extend((result.verdict() == Verdict::Timeout).then_some(index));
    }

    fn skips(&self, cases: &[Case], index: usize) -> bool {
        let rule = cases[index].rule;
        let earlier = self.0.iter().filter(|&&other| other < index && cases[other].rule == rule);
        earlier.count() >= if rule == Rule::Custom { 3 } else { 1 }
    }
}

/// One parallel pass over the open cases.
struct Round {
    queue: std::vec::IntoIter<usize>,
    timeouts: Timeouts,
    results: Vec<(usize, Attempt)>,
    failure: Option<GradeError>,
}

impl Round {
    /// The results, in suite order.
    fn run(
        self,
        cases: &[Case],
        jobs: usize,
        attempt: &(impl Fn(&Case) -> Result<Attempt, GradeError> + Sync),
        settled: &(dyn Fn() + Sync),
    ) -> Result<Vec<(usize, Attempt)>, GradeError> {
        let workers = jobs.min(self.queue.len());
        let shared = Mutex::new(self);
        let round =
            || -> MutexGuard<Round> { shared.lock().unwrap_or_else(PoisonError::into_inner) };
        let next = || round().next(cases);
        let work = || {
            while let Some(index) = next() {
                match attempt(&cases[index]) {
                    Ok(result) => {
                        if result.verdict() != Verdict::Timeout {
                            settled();
                        }
                        let mut round = round();
                        round.timeouts.note(index, &result);
                        round.results.push((index, result));
                    }
                    Err(error) => round().failure = Some(error),
                }
            }
        };
        thread::scope(|scope| {
            for _ in 1..workers {
                // Without this thread, the others do its share.
                let _ = thread::Builder::new().spawn_scoped(scope, work);
            }
            work();
        });
        let mut round = shared.into_inner().unwrap_or_else(PoisonError::into_inner);
        round.results.sort_by_key(|&(index, _)| index);
        round.failure.map_or(Ok(round.results), Err)
    }

    fn next(&mut self, cases: &[Case]) -> Option<usize> {
        self.queue
            .find(|&index| !self.timeouts.skips(cases, index))
            .filter(|_| self.failure.is_none())
    }
}
