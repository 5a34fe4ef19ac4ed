//! Code for the exercises in which every test case is worth a share of the mark: a teacher's own
//! cases, whether or not they are playlists.

use itertools::Itertools;

use crate::grader::interface::{
    Case, CaseLabel, CaseResult, Criterion, Ending, Rubric, Run, RunError, Runs, Verdict,
};

/// Reports have a column for each rule. These exercises have only this one.
pub const RULE: &str = "custom";
const FAILURES_SHOWN: usize = 3;
const TIMEOUT_LIMIT: usize = 3;

pub fn rubric<'a>(cases: impl Iterator<Item = &'a Case> + Clone) -> Rubric {
    let sentence = "The output must match the teacher's.";
    let criterion = |case: &Case| Criterion {
        name: case.name.clone(),
        rule: RULE,
        sentence,
        is_hidden: case.is_hidden,
    };
    Rubric {
        criteria: cases.clone().map(criterion).collect(),
        noun: "case",
        cases: cases.map(|case| CaseLabel { name: case.name.clone(), rule: RULE }).collect(),
    }
}

/// Runs the cases in order, and keeps what `summarize` makes of each index and run. It stops after
/// a few timeouts, so there may be fewer results than cases.
pub fn run_each<'a, T>(
    runs: &mut dyn Runs,
    cases: impl Iterator<Item = &'a Case>,
    mut summarize: impl FnMut(usize, Run) -> T,
) -> Result<Vec<T>, RunError> {
    let inputs = cases.map(|case| &case.input[..]).collect_vec();
    let mut results = Vec::new();
    let mut timeouts = 0;
    runs.prefetch(&inputs)?;
    for (index, input) in inputs.iter().enumerate() {
        let run = runs.run(input)?;
        let has_timed_out = run.ending == Ending::Timeout;
        results.push(summarize(index, run));
        if has_timed_out {
            timeouts += 1;
            if timeouts == TIMEOUT_LIMIT {
                break;
            }
            // Prefetching stopped at this timeout.
            runs.prefetch(&inputs[index + 1..])?;
        }
    }
    Ok(results)
}

/// The first few failures that a student may see, and then the first few for the teacher alone.
pub fn failures_to_show<T>(
    failures: impl IntoIterator<Item = T>,
    is_hidden: impl Fn(&T) -> bool,
) -> Vec<T> {
    let (hidden, public): (Vec<T>, Vec<T>) = failures.into_iter().partition(is_hidden);
    [public, hidden].into_iter().flat_map(|some| some.into_iter().take(FAILURES_SHOWN)).collect()
}

/// `results`, and then as many skipped cases as make `count`.
pub fn with_skipped(results: impl Iterator<Item = CaseResult>, count: usize) -> Vec<CaseResult> {
    results.pad_using(count, |_| CaseResult::SKIPPED).collect()
}

pub fn earned(cases: &[CaseResult], must_be_exact: bool) -> Vec<bool> {
    let earns =
        |verdict: Verdict| if must_be_exact { verdict == Verdict::Ok } else { verdict.is_right() };
    cases.iter().map(|case| earns(case.verdict)).collect()
}
