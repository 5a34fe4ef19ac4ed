//! From a program to its findings: observe it, look for doubts, and diagnose it.

use std::{cmp::Reverse, collections::HashMap};

use itertools::Itertools;

use super::{
    Obstacle, Terms, doubt,
    findings::{Findings, Mistake},
    outcome::Marked,
    own_cases,
    score::Score,
};
use crate::{
    formatter::Message,
    grade::{
        GradeError,
        compare::Comparison,
        diagnosis::{Diagnosed, Game, Played, Stop, diagnose},
        observe::{Example, Observer, Pace, Subject, Verdict, simplicity},
        run::Ending,
        suite::{Case, Rule},
    },
    rules::Cell,
    text::shorten,
};

/// The most characters of the system's reason why a program could not be started.
const REASON_CHARS: usize = 200;

/// Runs the program on one more game. `None` if that game was not run.
pub type Play<'a> = dyn FnMut(&[Cell]) -> Option<Example> + 'a;

/// `doubt` may find in the suite's runs a reason to give no mark.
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
    doubt(&ran).map_or(Ok(()), Err)?;
    doubt::chance(&observer.repeat(&examples)?).map_or(Ok(()), Err)?;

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
        examples.iter().flatten().sorted_by_cached_key(|it| simplicity(&it.case)).collect_vec();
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
    let merit =
        |it: &&Example| (Reverse(it.seen.flaws().len()), has_no_moves(it), it.case.input.len());
    findings.flawed = flawed.min_by_key(merit).cloned();
    if terms.rules() == [Rule::Custom] {
        findings.mistakes = own_cases::mistakes(&ran, terms, play);
    } else {
        findings.mistakes = mistakes(&ran, terms, play);
        findings.inexact_rules = if as_diff { inexact_rules(&ran) } else { Vec::new() };
    }
    findings
}

/// The mistakes on a suite that triqui made, which between them cost each rule that is broken.
fn mistakes(ran: &[&Example], terms: &Terms, play: &mut Play) -> Vec<Mistake> {
    let game = |example: &Example| Game::observed(example, &terms.messages, terms.timeout);
    let games = ran.iter().filter_map(|example| game(example)).collect_vec();
    let (core, more) = games.split_at(ran.partition_point(|example| example.case.is_core));
    if core.iter().map(|game| (&game.said, game.is_endless().then_some(game.stop))).all_equal() {
        let is_lost = |rule: &Rule| {
            let own = ran.iter().filter(|example| example.case.rule == *rule).collect_vec();
            own.is_empty() || own.iter().any(|example| !example.seen.has_right_messages())
        };
        return constant_mistake(ran, Rule::ALL.into_iter().filter(is_lost).collect(), terms);
    }
    // Where two messages read alike, what a program meant cannot be told.
    let may_name = Message::ALL.iter().map(|&message| terms.messages.text(message)).all_unique();
    let diagnosed = diagnose(Played { core, more }, may_name, &mut |moves| game(&play(moves)?));
    let mistakes = diagnosed.into_iter().filter_map(|Diagnosed { id, text, rules, example }| {
        Some(Mistake { id, text, is_constant: false, rules, example: play(&example.moves)? })
    });
    mistakes.collect()
}

/// The one mistake of a program that does the same on every playlist, and so loses `rules`.
pub fn constant_mistake(ran: &[&Example], mut rules: Vec<Rule>, terms: &Terms) -> Vec<Mistake> {
    let failed = ran.iter().filter(|example| !example.seen.has_right_messages());
    // With no moves, a program may fail for a reason of its own.
    let Some(&shown) = failed.min_by_key(|it| has_no_moves(it)) else { return Vec::new() };
    let stops = ran.iter().map(|example| Stop::of(&example.seen, terms.timeout));
    let does = match (&shown.seen.ending, stops.dedup().exactly_one()) {
        (Ending::NotStarted(why), _) => {
            format!("could not be started: {}", shorten(why.to_string(), REASON_CHARS))
        }
        (_, Ok(Some(stop @ Stop::Timeout(_)))) => {
            format!("{stop} on every playlist that was tried")
        }
        (_, Ok(Some(stop))) => format!("{stop} on every playlist"),
        _ if shown.seen.wrong_messages.is_empty() => {
            "never prints any of the exercise's messages".to_owned()
        }
        _ => "prints the same messages for every playlist".to_owned(),
    };
    rules.sort_by_key(|&rule| rule != shown.case.rule);
    let text = format!("Your program {does}.");
    vec![Mistake { id: None, text, is_constant: true, rules, example: shown.clone() }]
}

/// A flawed case costs its rule, unless a simpler rule that it needs is lost already. A rule with no
/// exact case is lost regardless. Only core cases excuse others, so more cases never raise a mark.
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

fn has_no_moves(example: &Example) -> bool {
    example.case.moves.as_ref().is_some_and(Vec::is_empty)
}
