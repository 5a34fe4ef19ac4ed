//! From a program to its findings: observe it, diagnose it, and gather the examples.

mod own_cases;
mod questioner;
mod rules;

use std::{cmp::Reverse, collections::BTreeSet, sync::Arc};

use questioner::Questioner;

use super::{
    Terms,
    findings::{Example, Findings, Mistake},
};
use crate::{
    grade::{
        GradeError,
        diagnosis::Stop,
        observe::{Observation, Observer, Verdict, compare::Flaw, simplest_first},
        run::Ending,
        suite::{Case, Rule},
    },
    text::shorten,
};

/// The most characters of the system's reason why a program could not be started.
const REASON_CHARS: usize = 200;

/// A case that was run, and what the program did on it.
type Seen<'a> = (&'a Case, &'a Arc<Observation>);

pub fn examine(observer: &mut Observer, terms: &Terms) -> Result<Findings, GradeError> {
    let observations = observer.observe_suite(&terms.cases)?;
    let in_order = simplest_first(&terms.cases).into_iter();
    let seen: Vec<Seen> =
        in_order.filter_map(|at| Some((&terms.cases[at], observations[at].as_ref()?))).collect();

    let mut questioner = Questioner::new(observer, terms);
    let mut findings = match terms.rules() {
        [Rule::Custom] => own_cases::findings(&seen, &mut questioner),
        _ => rules::findings(&seen, &mut questioner),
    };
    questioner.finish()?;

    let verdict = |seen: &Arc<Observation>| seen.verdict(terms.is_as_diff());
    findings.verdicts =
        observations.iter().map(|seen| seen.as_ref().map_or(Verdict::Skipped, verdict)).collect();
    let flawed = || seen.iter().filter(|(_, seen)| !seen.flaws().is_empty());
    findings.flaws = flawed().flat_map(|(_, seen)| seen.flaws()).collect();
    findings.flawed = flawed()
        .min_by_key(|(case, seen)| {
            (Reverse(seen.flaws().len()), has_no_moves(case), case.input.len())
        })
        .map(example);
    let misspelt = flawed().filter(|(_, seen)| seen.flaws().contains(&Flaw::Spelling));
    let slips =
        misspelt.flat_map(|(case, seen)| terms.comparer.slips(&case.expected, &seen.output));
    findings.slips = slips.collect::<BTreeSet<_>>();
    Ok(findings)
}

fn has_no_moves(case: &Case) -> bool {
    case.moves.as_ref().is_some_and(Vec::is_empty)
}

fn example(&(case, seen): &Seen) -> Example {
    Example { case: case.clone(), seen: seen.clone() }
}

/// The mistake of a program that does the same on every playlist, and so loses `rules`.
fn constant_mistake(seen: &[Seen], mut rules: Vec<Rule>, terms: &Terms) -> Option<Mistake> {
    let failed = seen.iter().filter(|(_, seen)| !seen.has_right_messages());
    // With no moves, a program may fail for a reason of its own.
    let shown = failed.min_by_key(|(case, _)| has_no_moves(case))?;
    let stop = questioner::stop(shown.1, terms);
    let always =
        stop.filter(|_| seen.iter().all(|(_, seen)| questioner::stop(seen, terms) == stop));
    let does = match (&shown.1.ending, always) {
        (Ending::NotStarted(why), _) => {
            format!("could not be started: {}", shorten(why.to_string(), REASON_CHARS))
        }
        (_, Some(stop @ Stop::Timeout(_))) => format!("{stop} on every playlist that was tried"),
        (_, Some(stop)) => format!("{stop} on every playlist"),
        _ if shown.1.wrong_messages.is_empty() => {
            "never prints any of the exercise's messages".to_owned()
        }
        _ => "prints the same messages for every playlist".to_owned(),
    };
    rules.sort_by_key(|&rule| rule != shown.0.rule);
    let text = format!("Your program {does}.");
    Some(Mistake { id: None, text, is_constant: true, rules, example: example(shown) })
}
