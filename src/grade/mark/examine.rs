//! From a program to its findings: observe it, look for doubts, and diagnose it.

use std::cmp::Reverse;
use std::collections::HashMap;

use itertools::Itertools;

use super::findings::Findings;
use super::mistakes::{self, Play};
use super::outcome::Marked;
use super::score::Score;
use super::{Terms, doubt};
use crate::grade::compare::Comparison;
use crate::grade::observe::{Example, Observation, Observer, Pace, Subject, Verdict, run_order};
use crate::grade::suite::{Case, Rule};
use crate::grade::{GradeError, Obstacle};

/// Marks a program, unless its answers vary or `doubt` gives a reason for review.
pub fn examine(
    subject: Subject,
    program: String,
    terms: &Terms,
    pace: Pace,
    doubt: impl FnOnce(&[&Example]) -> Option<Obstacle>,
) -> Result<Marked, GradeError> {
    let mut observer = Observer::new(subject, &terms.messages, &terms.comparer, pace);
    let examples = observer.observe_suite(&terms.cases)?;
    let ran = examples.iter().flatten().chain(&observer.slow_game).collect_vec();
    if let Some(obstacle) = doubt(&ran) {
        return Err(obstacle.into());
    }
    if let Some((first, again)) = observer.rerun(&examples, Observation::has_the_messages_of)? {
        return Err(doubt::two_answers(first, &again).into());
    }

    // Diagnosis knows nothing of processes, so the first error waits here until it returns.
    let (mut played, mut error) = (HashMap::new(), None);
    let findings = findings(&examples, terms, &mut |moves| {
        if error.is_none() && !played.contains_key(moves) {
            match observer.observe(Case::judged(moves, &terms.messages)) {
                Ok(example) => drop(played.insert(moves.to_vec(), example)),
                Err(first) => error = Some(first),
            }
        }
        played.get(moves)?.clone()
    });
    error.map_or(Ok(()), Err)?;
    Ok(Marked { score: Score::new(terms, &findings), findings, program })
}

fn findings(examples: &[Option<Example>], terms: &Terms, play: &mut Play) -> Findings {
    let as_diff = terms.policy.presentation.is_none();
    let ran =
        examples.iter().flatten().sorted_by_cached_key(|it| run_order(&it.case)).collect_vec();
    let mut findings = Findings::default();
    for example in examples {
        let verdict = example.as_ref().map(|example| example.seen.verdict(as_diff));
        findings.verdicts.push(verdict.unwrap_or(Verdict::Skipped));
    }
    for Example { seen, .. } in &ran {
        findings.flaws.extend(seen.flaws());
        if let Some(Comparison::Right { slips, .. }) = &seen.comparison {
            findings.slips.extend(slips.clone());
        }
    }
    let flawed = ran.iter().copied().filter(|it| !it.seen.flaws().is_empty());
    let merit = |it: &&Example| {
        (Reverse(it.seen.flaws().len()), it.case.has_no_moves(), it.case.input.len())
    };
    findings.flawed = flawed.min_by_key(merit).cloned();
    if terms.rules() == [Rule::Custom] {
        findings.mistakes = mistakes::on_own_cases(&ran, terms, play);
    } else {
        findings.mistakes = mistakes::on_the_rules(&ran, terms, play);
        findings.inexact_rules = if as_diff { inexact_rules(&ran) } else { Vec::new() };
    }
    findings
}

/// The rules lost to presentation, when output must be exact. A flawed case costs its rule, unless
/// it needs a rule that is already lost and its own rule has an exact case. Only core cases excuse
/// others, so more cases never raise a mark.
fn inexact_rules(ran: &[&Example]) -> Vec<Rule> {
    let exact = ran.iter().filter(|it| it.case.is_core && it.seen.verdict(true) == Verdict::Ok);
    let ever_exact = exact.map(|example| example.case.rule).collect_vec();
    let (mut lost_in_core, mut lost_in_more) = (Vec::new(), Vec::new());
    for Example { case, .. } in ran.iter().filter(|it| !it.seen.flaws().is_empty()) {
        let needed = case.moves.as_deref().map(Rule::needed_by).unwrap_or_default();
        let is_excused = needed.iter().any(|rule| lost_in_core.contains(rule))
            && ever_exact.contains(&case.rule);
        let lost = if case.is_core { &mut lost_in_core } else { &mut lost_in_more };
        lost.extend((!is_excused).then_some(case.rule));
    }
    [lost_in_core, lost_in_more].concat()
}
