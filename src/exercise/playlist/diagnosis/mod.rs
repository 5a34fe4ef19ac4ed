//! Finds a program's mistakes from its answers alone. Nothing here starts a process.
//!
//! 1. [`broken_rules`] finds by experiment which rules are broken. It alone sets the mark.
//! 2. [`name`] gives a mistake its general name, if a known fault behaves just like the program.
//! 3. [`mod@describe`] says what went wrong in one game, for each broken rule that has no name.

mod broken_rules;
mod describe;
mod faulty;
mod game;
mod name;
mod shrink;
mod suspects;
#[cfg(test)]
mod tests;

pub use describe::describe;
pub use game::{BadEnd, Diagnosis, Game, PlayGame, SuiteGames};
pub use shrink::shortest_like;

use crate::exercise::playlist::suite::Rule;

/// The most characters in the text of a mistake.
const TEXT_LIMIT: usize = 240;

/// For a program that does not end: the game's rule, the mistake's id, and the game in words.
const ENDLESS: [(Rule, &str, &str); 3] = [
    (Rule::Tie, "tie-never-ends", "a game that ends in a tie"),
    (Rule::Waiting, "unfinished-never-ends", "an unfinished game"),
    (Rule::FailedMove, "failure-never-ends", "a game with a failed move"),
];

/// The program's mistakes, in order of rule. Without `may_name`, no known fault is looked for.
pub fn diagnose(games_run: SuiteGames, may_name: bool, play_game: &mut PlayGame) -> Vec<Diagnosis> {
    let blamed = broken_rules::broken_rules(games_run, play_game);
    let named =
        if may_name && !blamed.is_empty() { name::name(games_run, play_game) } else { None };
    let mut mistakes = named.unwrap_or_default();
    // No fault in the table hangs, so none can explain a game that did not end.
    let is_nameable = |rule: &Rule| blamed.get(rule).is_some_and(|game| !game.is_endless());
    mistakes.iter_mut().for_each(|named| named.rules.retain(is_nameable));
    mistakes.retain(|named| !named.rules.is_empty());

    for (rule, game) in blamed {
        if let Some(same) = mistakes.iter_mut().find(|m| game.is_endless() && m.example == game) {
            same.rules.push(rule);
        } else if !mistakes.iter().any(|named| named.rules.contains(&rule)) {
            mistakes.push(unexplained_mistake(rule, game, games_run, play_game));
        }
    }
    mistakes.sort_by_key(|mistake| mistake.rules.iter().min().copied());
    // The rule that a mistake's example shows comes first.
    for mistake in &mut mistakes {
        let shown = Rule::needed_by(&mistake.example.moves);
        mistake.rules.sort_by_key(|rule| !shown.contains(rule));
    }
    mistakes
}

/// The mistake in `game`, for a rule that no known fault explains.
fn unexplained_mistake(
    rule: Rule,
    game: Game,
    games_run: SuiteGames,
    play_game: &mut PlayGame,
) -> Diagnosis {
    let example = shortest_like(game, play_game);
    let endless = ENDLESS.into_iter().find(|row| example.is_endless() && row.0 == example.rule());
    if let Some(((_, id, game), bad_end)) = endless.zip(example.bad_end) {
        let text = format!("The program {bad_end} on {game}.");
        return Diagnosis { id: Some(id.to_owned()), text, rules: vec![rule], example };
    }
    let sentence = describe(&example, rule);
    let longer =
        describe::pattern(&example, rule, games_run).map(|count| format!("{sentence} {count}"));
    let text = longer.filter(|text| text.len() <= TEXT_LIMIT).unwrap_or(sentence);
    Diagnosis { id: None, text, rules: vec![rule], example }
}
