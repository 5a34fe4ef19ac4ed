//! Finds a program's mistakes from its outputs alone, by running further games on it.
//!
//! 1. [`mod@broken_rules`] works out which rules are broken. Only this step affects the mark.
//! 2. [`known_mistakes`] looks for a known mistake that behaves exactly like the program.
//! 3. [`mod@describe`] says what went wrong in one game, for each broken rule that no known mistake
//!    explains.

mod broken_rules;
mod describe;
mod faulty;
mod game;
mod known_mistakes;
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

/// The mistake of never ending on the games of one rule.
struct NeverEnds {
    rule: Rule,
    id: &'static str,
    /// Such a game, in words.
    game: &'static str,
}

const NEVER_ENDS: [NeverEnds; 3] = [
    NeverEnds { rule: Rule::Tie, id: "tie-never-ends", game: "a game that ends in a tie" },
    NeverEnds { rule: Rule::Waiting, id: "unfinished-never-ends", game: "an unfinished game" },
    NeverEnds {
        rule: Rule::FailedMove,
        id: "failure-never-ends",
        game: "a game with a failed move",
    },
];

/// The program's mistakes, in order of rule. Without `may_name`, no known fault is looked for.
pub fn diagnose(games_run: SuiteGames, may_name: bool, play_game: &mut PlayGame) -> Vec<Diagnosis> {
    let blamed = broken_rules::broken_rules(games_run, play_game);
    let named = if may_name && !blamed.is_empty() {
        known_mistakes::identify(games_run, play_game)
    } else {
        None
    };
    let mut mistakes = named.unwrap_or_default();
    // No fault in the table hangs, so none can explain a game that did not end.
    let is_nameable = |rule: &Rule| blamed.get(rule).is_some_and(|game| !game.is_endless());
    mistakes.iter_mut().for_each(|named| named.rules.retain(is_nameable));
    mistakes.retain(|named| !named.rules.is_empty());

    for (rule, game) in blamed {
        // One game that hangs may cost several rules, whose cases were skipped. That is one mistake.
        let same_hang =
            mistakes.iter_mut().find(|it| it.example.is_endless() && it.example == game);
        if let Some(mistake) = same_hang {
            mistake.rules.push(rule);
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
    let endless =
        NEVER_ENDS.into_iter().find(|row| example.is_endless() && row.rule == example.rule());
    if let Some((NeverEnds { id, game, .. }, bad_end)) = endless.zip(example.bad_end) {
        let text = format!("The program {bad_end} on {game}.");
        return Diagnosis { id: Some(id.to_owned()), text, rules: vec![rule], example };
    }
    let sentence = describe(&example, rule);
    let longer =
        describe::pattern(&example, rule, games_run).map(|count| format!("{sentence} {count}"));
    let text = longer.filter(|text| text.len() <= TEXT_LIMIT).unwrap_or(sentence);
    Diagnosis { id: None, text, rules: vec![rule], example }
}
