//! Counts the cases that are like an example, where the program gets all of them wrong.

use super::{Game, Played, tell::in_words};
use crate::{
    formatter::Message,
    grade::suite::Rule,
    rules::{Player, Tally},
};

/// Fewer cases than this make no pattern.
const FEWEST_CASES: usize = 3;

/// The words for some cases, and the test for one of them.
type Kind<'a> = (String, &'a dyn Fn(&Tally) -> bool);

/// A sentence to follow the one about `example`.
pub fn pattern(example: &Game, rule: Rule, played: Played) -> Option<String> {
    // After a timeout some cases are skipped, and so cannot be counted.
    if played.all().any(Game::is_endless) {
        return None;
    }
    let shown = example.tally();
    let won = shown.referee.board().winning_cells();
    let line = in_words(won);
    let has_line = |case: &Tally| {
        won.count() == 3 && case.referee.board().winning_cells().lines().any(|line| line == won)
    };
    let ends_alike = |case: &Tally| case.verdict() == shown.verdict();
    let end = match shown.verdict() {
        Message::XWins => "X wins",
        Message::OWins => "O wins",
        Message::Tie => "the game is a tie",
        _ => "the game is unfinished",
    };
    let fails = |case: &Tally, player| [case.x_failed, case.o_failed][player as usize] > 0;
    let kinds: &[Kind] = match rule {
        Rule::FailedMove => &[
            ("with a failed move by X".into(), &|case| fails(case, Player::X)),
            ("with a failed move by O".into(), &|case| fails(case, Player::O)),
            ("with a failed move".into(), &|case| case.x_failed + case.o_failed > 0),
        ],
        Rule::Restart => &[
            (format!("where {end} and moves follow"), &|case| {
                ends_alike(case) && case.extra_moves > 0
            }),
            ("with moves after the end".into(), &|case| case.extra_moves > 0),
        ],
        _ => &[
            (format!("where {end} on {line}"), &|case| ends_alike(case) && has_line(case)),
            (format!("with a win on {line}"), &has_line),
            (format!("where {end}"), &ends_alike),
        ],
    };
    let all_wrong = kinds.iter().filter(|(_, is_alike)| is_alike(&shown)).filter_map(|kind| {
        let alike = played.all().filter(|case| kind.1(&case.tally()));
        (!alike.clone().any(Game::is_right)).then(|| (alike.count(), &kind.0))
    });
    let (count, kind) =
        all_wrong.max_by_key(|kind| kind.0).filter(|kind| kind.0 >= FEWEST_CASES)?;
    let wrong = played.all().filter(|case| !case.is_right()).count();
    let others = if count == wrong { ", and in no other" } else { "" };
    Some(format!("Its messages are wrong in all {count} cases {kind}{others}."))
}
