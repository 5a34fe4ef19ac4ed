//! A program's mistakes, each with a sentence and a short game that shows it.

use itertools::Itertools;

use super::Terms;
use super::findings::Mistake;
use crate::formatter::{Message, Messages, Wording};
use crate::grade::compare::Comparison;
use crate::grade::diagnosis::{Diagnosed, Game, Played, Stop, diagnose, shrink, tell};
use crate::grade::observe::{Example, Observation, Verdict};
use crate::grade::run::Ending;
use crate::grade::suite::Rule;
use crate::rules::Cell;
use crate::text::shorten;

/// How many different failures on a teacher's own cases are explained.
const MISTAKE_LIMIT: usize = 3;
/// The most moves in a playlist that is shrunk. Trying every pair of moves takes quadratic time.
const LONGEST_SHRINKABLE: usize = 300;
/// The most characters of the system's reason why a program could not be started.
const REASON_CHARS: usize = 200;

/// Runs the program on one more game. `None` if that game was not run.
pub type Play<'a> = dyn FnMut(&[Cell]) -> Option<Example> + 'a;

/// The mistakes on a generated suite. Each broken rule is in one. `ran` has core cases first.
pub fn on_the_rules(ran: &[&Example], terms: &Terms, play: &mut Play) -> Vec<Mistake> {
    let game = |example: &Example| Game::observed(example, &terms.messages, terms.timeout);
    let games = ran.iter().filter_map(|example| game(example)).collect_vec();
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
    let diagnosed = diagnose(Played { core, more }, may_name, &mut |moves| game(&play(moves)?));
    let mistakes = diagnosed.into_iter().filter_map(|Diagnosed { id, text, rules, example }| {
        Some(Mistake { id, text, is_constant: false, rules, example: play(&example.moves)? })
    });
    mistakes.collect()
}

/// A teacher's answers may differ from the judge's, so each case counts alone and nothing is named.
pub fn on_own_cases(ran: &[&Example], terms: &Terms, play: &mut Play) -> Vec<Mistake> {
    let rules = vec![Rule::Custom];
    let only_crashes = |seen: &Observation| {
        seen.has_crashed() && !seen.has_right_messages() && seen.wrong_messages.is_empty()
    };
    if ran.iter().all(|example| only_crashes(&example.seen)) {
        return constant_mistake(ran, rules, terms);
    }
    let failures = (ran.iter().filter(|it| !it.seen.has_right_messages()))
        .sorted_by_key(|it| (it.seen.verdict(false), it.case.moves.is_none(), it.case.input.len()))
        .unique_by(|it| symptom(&it.seen));
    let mistakes = failures.take(MISTAKE_LIMIT).map(|&failure| {
        let example = shrunk(failure, play).unwrap_or_else(|| failure.clone());
        let text = match Game::observed(&example, &terms.messages, terms.timeout) {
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
fn shrunk(Example { case, seen }: &Example, play: &mut Play) -> Option<Example> {
    let has_ended = seen.comparison.is_some();
    let moves =
        case.moves.clone().filter(|moves| has_ended && moves.len() <= LONGEST_SHRINKABLE)?;
    let mut fails_alike =
        |moves: &[Cell]| play(moves).is_some_and(|other| symptom(&other.seen) == symptom(seen));
    let shortest = fails_alike(&moves).then(|| shrink(moves, fails_alike))?;
    play(&shortest)
}

/// What makes two failures alike: the verdict, and the first wrong message in any wording.
fn symptom(seen: &Observation) -> (Verdict, Option<[Option<String>; 2]>) {
    let [example, statement] = [Wording::Example, Wording::Statement].map(Messages::from);
    let reworded = |text: &String| {
        let known = Message::ALL.into_iter().find(|&message| example.text(message) == text);
        known.map_or(text.as_str(), |message| statement.text(message)).to_owned()
    };
    let difference = match &seen.comparison {
        Some(Comparison::Wrong { expected, got, .. }) => {
            Some([expected.as_ref().map(reworded), got.clone()])
        }
        _ => None,
    };
    (seen.verdict(false), difference)
}
