//! Findings on a teacher's own cases. Their answers may differ from the judge's, so each case is
//! marked alone and no mistake is named.

use super::{Questioner, Seen, constant_mistake, example};
use crate::{
    formatter::{Message, Messages, Wording},
    grade::{
        diagnosis::{shrink, tell},
        mark::findings::{Example, Findings, Mistake},
        observe::{Observation, Verdict, compare::Comparison},
        suite::Rule,
    },
    rules::Cell,
};

/// How many different failures are explained.
const MISTAKE_LIMIT: usize = 3;
/// The most moves in a playlist that is shrunk. Trying every pair of moves takes quadratic time.
const LONGEST_SHRINKABLE: usize = 300;

pub fn findings(seen: &[Seen], questioner: &mut Questioner) -> Findings {
    let mut failed = seen.to_vec();
    failed.retain(|(_, seen)| !seen.has_right_messages());
    let always_crashes = failed.len() == seen.len()
        && failed.iter().all(|(_, seen)| seen.wrong_messages.is_empty() && seen.has_crashed());
    if always_crashes {
        let mistake = constant_mistake(seen, vec![Rule::Custom], questioner.terms);
        return Findings { mistakes: mistake.into_iter().collect(), ..Findings::default() };
    }
    failed
        .sort_by_key(|(case, seen)| (seen.verdict(false), case.moves.is_none(), case.input.len()));
    let mut mistakes: Vec<Mistake> = Vec::new();
    for failure in failed {
        let is_new =
            mistakes.iter().all(|shown| symptom(&shown.example.seen) != symptom(failure.1));
        if is_new && mistakes.len() < MISTAKE_LIMIT {
            let example = shrunk(failure, questioner).unwrap_or_else(|| example(&failure));
            let text = match &example.case.moves {
                Some(moves) => tell(&questioner.game(moves, &example.seen), Rule::of(moves)),
                None => "Your program fails one of the teacher's cases.".to_owned(),
            };
            let rules = vec![Rule::Custom];
            mistakes.push(Mistake { id: None, text, is_constant: false, rules, example });
        }
    }
    Findings { mistakes, ..Findings::default() }
}

/// `None` unless the case is a game that fails alike when written in the exercise's own form.
fn shrunk((case, seen): Seen, questioner: &mut Questioner) -> Option<Example> {
    let is_quick =
        |moves: &Vec<Cell>| moves.len() <= LONGEST_SHRINKABLE && seen.comparison.is_some();
    let moves = case.moves.clone().filter(is_quick)?;
    let mut fails_alike = |moves: &[Cell]| {
        questioner.run(moves).is_some_and(|other| symptom(&other.seen) == symptom(seen))
    };
    let shortest = fails_alike(&moves).then(|| shrink(moves, fails_alike))?;
    questioner.run(&shortest)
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
