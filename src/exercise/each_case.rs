//! What the exercises share in which each of a teacher's cases counts alone.

use itertools::Itertools;

use crate::grader::interface::{Case, Criterion, Ending, Rubric, Run, RunError, Runs, Verdict};

/// The one rule, which every case is a criterion of.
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
        cases: cases.map(|case| (case.name.clone(), RULE)).collect(),
    }
}

/// What `take` makes of each case's run. After a few timeouts, the rest are left out.
pub fn run_each<'a, T>(
    runs: &mut dyn Runs,
    cases: impl Iterator<Item = &'a Case>,
    mut take: impl FnMut(usize, Run) -> T,
) -> Result<Vec<T>, RunError> {
    let inputs = cases.map(|case| &case.input[..]).collect_vec();
    let mut taken = Vec::new();
    let mut timeouts = 0;
    let mut is_ahead = false;
    for (index, input) in inputs.iter().enumerate() {
        if !is_ahead {
            runs.prefetch(&inputs[index..])?;
        }
        let run = runs.run(input)?;
        is_ahead = run.ending != Ending::Timeout;
        timeouts += usize::from(!is_ahead);
        taken.push(take(index, run));
        if timeouts == TIMEOUT_LIMIT {
            break;
        }
    }
    Ok(taken)
}

/// The first few failures that a student may see, and then the first few for the teacher alone.
pub fn failures_to_show<T>(
    failures: impl IntoIterator<Item = T>,
    is_hidden: impl Fn(&T) -> bool,
) -> Vec<T> {
    let (hidden, public): (Vec<T>, Vec<T>) = failures.into_iter().partition(is_hidden);
    [public, hidden].into_iter().flat_map(|some| some.into_iter().take(FAILURES_SHOWN)).collect()
}

/// The result of each of `count` cases, from those of the first ones, which were run.
pub fn with_skipped(
    results: impl Iterator<Item = (Verdict, Ending)>,
    count: usize,
) -> Vec<(Verdict, Option<Ending>)> {
    let ran = results.map(|(verdict, ending)| (verdict, Some(ending)));
    ran.pad_using(count, |_| (Verdict::Skipped, None)).collect()
}

pub fn earned(cases: &[(Verdict, Option<Ending>)], must_be_exact: bool) -> Vec<bool> {
    let earns =
        |verdict: Verdict| if must_be_exact { verdict == Verdict::Ok } else { verdict.is_right() };
    cases.iter().map(|&(verdict, _)| earns(verdict)).collect()
}
