//! From a program to its findings: observe it, look for doubts, and diagnose it.

use std::cmp::Reverse;
use std::collections::HashMap;

use itertools::Itertools;

use super::grader::Marked;
use super::score::{Findings, Mistake, Score};
use super::{Terms, doubt};
use crate::formatter::Message;
use crate::grade::compare::Comparison;
use crate::grade::diagnosis::{Diagnosed, Game, Played, Stop, diagnose, failing_alike, tell};
use crate::grade::observe::{Example, Observation, Observer, Pace, Subject, Verdict, run_order};
use crate::grade::run::Ending;
use crate::grade::suite::{Case, Rule};
use crate::grade::{GradeError, Obstacle};
use crate::rules::Cell;
use crate::text::shorten;

/// How many different failures on a teacher's own cases are explained.
const MISTAKE_LIMIT: usize = 3;
/// The most moves in a playlist that is shrunk. Trying every pair of moves takes quadratic time.
const LONGEST_SHRINKABLE: usize = 300;
/// The most characters of the system's reason why a program could not be started.
const REASON_CHARS: usize = 200;

/// Runs the program on one more game. `None` if that game was not run.
type Play<'a> = dyn FnMut(&[Cell]) -> Option<Example> + 'a;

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
        findings.mistakes = on_own_cases(&ran, terms, play);
    } else {
        findings.mistakes = on_the_rules(&ran, terms, play);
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

/// The mistakes on a generated suite. Each broken rule is in one. `ran` has core cases first.
fn on_the_rules(ran: &[&Example], terms: &Terms, play: &mut Play) -> Vec<Mistake> {
    let games = ran.iter().filter_map(|example| as_game(example, terms)).collect_vec();
    let (core, more) = games.split_at(ran.partition_point(|example| example.case.is_core));
    let mut answers = core.iter().map(|game| (&game.said, game.stop.filter(|_| game.is_endless())));
    if answers.all_equal() {
        let is_lost = |rule: &Rule| {
            let own = ran.iter().filter(|example| example.case.rule == *rule).collect_vec();
            own.is_empty() || own.iter().any(|example| !example.seen.has_right_messages())
        };
        return constant_mistake(ran, Rule::ALL.into_iter().filter(is_lost).collect(), terms);
    }
    // Where two messages read alike, what a program meant cannot be told.
    let may_name = Message::ALL.iter().map(|&message| terms.messages.text(message)).all_unique();
    let diagnosed =
        diagnose(Played { core, more }, may_name, &mut |moves| as_game(&play(moves)?, terms));
    let mistakes = diagnosed.into_iter().filter_map(|Diagnosed { id, text, rules, example }| {
        Some(Mistake { id, text, is_constant: false, rules, example: play(&example.moves)? })
    });
    mistakes.collect()
}

/// A teacher's answers may differ from the judge's, so each case counts alone and nothing is named.
fn on_own_cases(ran: &[&Example], terms: &Terms, play: &mut Play) -> Vec<Mistake> {
    let rules = vec![Rule::Custom];
    let only_crashes = |seen: &Observation| {
        seen.has_crashed() && !seen.has_right_messages() && seen.wrong_messages.is_empty()
    };
    if ran.iter().all(|example| only_crashes(&example.seen)) {
        return constant_mistake(ran, rules, terms);
    }
    let failures = (ran.iter().filter(|it| !it.seen.has_right_messages()))
        .sorted_by_key(|it| (it.seen.verdict(false), it.case.moves.is_none(), it.case.input.len()))
        .unique_by(|it| match &it.seen.comparison {
            Some(Comparison::Wrong { expected, got, .. }) => {
                (it.seen.verdict(false), expected, got)
            }
            _ => (it.seen.verdict(false), &None, &None),
        });
    let mistakes = failures.take(MISTAKE_LIMIT).map(|&failure| {
        let example = shrunk(failure, terms, play).unwrap_or_else(|| failure.clone());
        let text = match as_game(&example, terms) {
            Some(game) => tell(&game, game.rule()),
            None => "Your program fails one of the teacher's cases.".to_owned(),
        };
        Mistake { id: None, text, is_constant: false, rules: rules.clone(), example }
    });
    mistakes.collect()
}

/// The one mistake of a program that does the same on every playlist, and so loses `rules`.
fn constant_mistake(ran: &[&Example], mut rules: Vec<Rule>, terms: &Terms) -> Vec<Mistake> {
    let failed = ran.iter().filter(|example| !example.seen.has_right_messages());
    // With no moves, a program may fail for a reason of its own.
    let Some(&shown) = failed.min_by_key(|it| it.case.has_no_moves()) else { return Vec::new() };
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

/// A shorter game that fails alike. `None` unless the case is one game that still fails when it is
/// written in the exercise's own form.
fn shrunk(failure: &Example, terms: &Terms, play: &mut Play) -> Option<Example> {
    let mut ask = |moves: &[Cell]| as_game(&play(moves)?, terms);
    let game = as_game(failure, terms).filter(|game| game.moves.len() <= LONGEST_SHRINKABLE)?;
    let again = (!game.is_endless()).then(|| ask(&game.moves))?.filter(|again| *again == game)?;
    let shortest = failing_alike(again, &mut ask);
    play(&shortest.moves)
}

fn as_game(example: &Example, terms: &Terms) -> Option<Game> {
    Game::observed(example, &terms.messages, terms.timeout)
}
