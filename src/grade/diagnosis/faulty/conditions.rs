//! The ways in which a rule can be half done. Each narrows a fault to some moments.

use super::fault::{Moment, When};
use crate::{
    grade::Rule,
    rules::{Cells, Outcome, Player},
};

pub struct Condition {
    pub id: &'static str,
    /// The condition in words. It completes the sentence "This happens only".
    pub text: &'static str,
    pub when: When,
    /// The rule that the narrowed fault breaks, where that differs from the whole fault's.
    pub rules: Option<&'static [Rule]>,
}

const fn only(id: &'static str, text: &'static str, when: When) -> Condition {
    Condition { id, text, when, rules: None }
}

impl Condition {
    const fn breaking(mut self, rules: &'static [Rule]) -> Condition {
        self.rules = Some(rules);
        self
    }
}

const STRAIGHT: &[Rule] = &[Rule::StraightLines];
const DIAGONAL: &[Rule] = &[Rule::Diagonals];

pub const OF_A_FAILED_MOVE: &[Condition] = &[
    only("x", "when X makes the move", |now| now.turn == Player::X),
    only("o", "when O makes the move", |now| now.turn == Player::O),
    only("own-mark", "on the player's own mark", |now| now.marks_of(now.turn).covers(now.cell)),
    only("others-mark", "on the opponent's mark", |now| now.marks_of(!now.turn).covers(now.cell)),
    only("x-mark", "on a mark of X", |now| now.marks_of(Player::X).covers(now.cell)),
    only("o-mark", "on a mark of O", |now| now.marks_of(Player::O).covers(now.cell)),
    only("in-a-run", "right after another failed move", |now| now.has_just_failed),
    only("after-the-first", "after the game's first failed move", |now| now.failures > 0),
    only("after-the-second", "after the game's second failed move", |now| now.failures > 1),
    only("older-cell", "on a cell other than the previous move's", |now| now.cell != now.previous),
    only("same-cell", "on the cell of the previous move", |now| now.cell == now.previous),
];

pub const OF_A_LINE: &[Condition] = &[
    only("rows", "on rows", |now| is_among(now, 0..3)).breaking(STRAIGHT),
    only("columns", "on columns", |now| is_among(now, 3..6)).breaking(STRAIGHT),
    only("straight", "on rows and columns", |now| is_among(now, 0..6)).breaking(STRAIGHT),
    only("diagonals", "on diagonals", |now| is_among(now, 6..8)).breaking(DIAGONAL),
    only("down", "on the diagonal 1.1, 2.2, 3.3", |now| is_among(now, 6..7)).breaking(DIAGONAL),
    only("up", "on the diagonal 1.3, 2.2, 3.1", |now| is_among(now, 7..8)).breaking(DIAGONAL),
];

pub const OF_A_WIN: &[Condition] = &[
    only("x", "when X wins", |now| now.end == Some(Outcome::Win(Player::X))),
    only("o", "when O wins", |now| now.end == Some(Outcome::Win(Player::O))),
    only("after-a-failure", "once a move has failed", |now| now.failures > 0)
        .breaking(&[Rule::FailedMove]),
];

pub const OF_A_WINNING_LINE: &[Condition] = &[
    only("row-win", "after a win on a row", |now| is_won_on(now, 0..3)),
    only("column-win", "after a win on a column", |now| is_won_on(now, 3..6)),
    only("straight-win", "after a win on a row or a column", |now| is_won_on(now, 0..6)),
    only("diagonal-win", "after a win on a diagonal", |now| is_won_on(now, 6..8)),
    only("down-win", "after a win on 1.1, 2.2, 3.3", |now| is_won_on(now, 6..7)),
    only("up-win", "after a win on 1.3, 2.2, 3.1", |now| is_won_on(now, 7..8)),
    only("x-diagonal-win", "after X wins on a diagonal", |now| {
        is_won_on(now, 6..8) && now.holder == Player::X
    }),
    only("o-diagonal-win", "after O wins on a diagonal", |now| {
        is_won_on(now, 6..8) && now.holder == Player::O
    }),
];

pub const OF_AN_END: &[Condition] = &[
    only("win", "after a win", Moment::is_won),
    only("tie", "after a tie", Moment::is_tied),
    only("x-win", "after X wins", |now| now.end == Some(Outcome::Win(Player::X))),
    only("o-win", "after O wins", |now| now.end == Some(Outcome::Win(Player::O))),
    only("full-board", "when the board is full", |now| now.taken() == Cells::FULL),
    only("free-cells", "while a cell is still free", |now| now.taken() != Cells::FULL),
    only("ninth-move-win", "after a win on the last free cell", |now| {
        now.is_won() && now.taken() == Cells::FULL
    }),
];

pub const OF_AN_EXTRA_MOVE: &[Condition] = &[
    only("taken-cell", "when those moves are on taken cells", |now| now.taken().covers(now.cell)),
    only("free-cell", "when those moves are on free cells", |now| !now.taken().covers(now.cell)),
    only("one-move", "when just one move follows", |now| now.extras == 0),
    only("several-moves", "when more than one move follows", |now| {
        now.extras + now.length - now.index > 1
    }),
    only("after-a-failure", "once a move has failed", |now| now.failures > 0),
    only("short-playlist", "when the playlist has nine moves or fewer", |now| now.length <= 9),
    only("long-playlist", "when the playlist has more than nine moves", |now| now.length > 9),
];

pub const OF_AN_UNFINISHED_GAME: &[Condition] = &[
    only("no-moves", "when there are no moves", |now| now.length == 0),
    only("some-moves", "when there is at least one move", |now| now.length > 0),
    only("x-to-move", "when it is X's turn", |now| now.turn == Player::X),
    only("o-to-move", "when it is O's turn", |now| now.turn == Player::O),
    only("under-three", "with fewer than three marks on the board", |now| now.count < 3),
    only("under-five", "with fewer than five marks on the board", |now| now.count < 5),
    only("from-five", "with five marks or more on the board", |now| now.count >= 5),
    only("eight-marks", "with eight marks on the board", |now| now.count == 8),
    only("after-a-failure", "once a move has failed", |now| now.failures > 0)
        .breaking(&[Rule::FailedMove]),
    only("last-move-failed", "when the last move failed", |now| now.has_just_failed)
        .breaking(&[Rule::FailedMove]),
    only("nine-moves", "when failed moves bring the playlist to nine", |now| now.length == 9)
        .breaking(&[Rule::FailedMove]),
    only("nine-moves", "when failed moves bring the playlist to nine", |now| now.length >= 9)
        .breaking(&[Rule::FailedMove]),
];

fn is_among(now: &Moment, lines: std::ops::Range<usize>) -> bool {
    Cells::LINES[lines].contains(&now.line)
}

fn is_won_on(now: &Moment, lines: std::ops::Range<usize>) -> bool {
    now.is_won() && is_among(now, lines)
}
