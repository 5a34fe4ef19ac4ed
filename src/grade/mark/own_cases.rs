//! Mistakes on a teacher's own cases. Their answers may differ from the judge's, so each case is
//! marked alone and no mistake is named.

use itertools::Itertools;

use super::{
    Terms,
    examine::{Play, constant_mistake},
    findings::Mistake,
};
use crate::{
    formatter::{Message, Messages, Wording},
    grade::{
        compare::Comparison,
        diagnosis::{Game, shrink, tell},
        observe::{Example, Observation, Verdict},
        suite::Rule,
    },
    rules::Cell,
};

/// How many different failures are explained.
const MISTAKE_LIMIT: usize = 3;
/// The most moves in a playlist that is shrunk. Trying every pair of moves takes quadratic time.
const LONGEST_SHRINKABLE: usize = 300;

pub fn mistakes(ran: &[&Example], terms: &Terms, play: &mut Play) -> Vec<Mistake> {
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

/// `None` unless the case is a game that fails alike when written in the exercise's own form.
fn shrunk(Example { case, seen }: &Example, play: &mut Play) -> Option<Example> {
    let has_ended = seen.comparison.is_some();
    let moves =
        case.moves.clone().filter(|moves| has_ended && moves.len() <= LONGEST_SHRINKABLE)?;
    let mut fails_alike =
        |moves: &[Cell]| play(moves).is_some_and(|other| symptom(&other.seen) == symptom(seen));
    let shortest = fails_alike(&moves).then(|| shrink(moves, fails_alike))?;
    play(&shortest)
}

/// The verdict, and the first pair of messages that differ, whichever wording a teacher chose.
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
