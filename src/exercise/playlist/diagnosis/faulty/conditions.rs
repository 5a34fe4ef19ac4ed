//! The conditions that can limit a fault to some states of the game, as in "when X makes the move".

use super::state::GameState;
use crate::rules::Player::{O, X};
use crate::rules::{Cells, Outcome};

pub type Predicate = fn(&GameState) -> bool;

pub struct Condition {
    pub id: &'static str,
    /// What follows "when" in the mistake's sentence.
    pub words: &'static str,
    pub holds: Predicate,
}

const fn when(id: &'static str, words: &'static str, holds: Predicate) -> Condition {
    Condition { id, words, holds }
}

const BY_X: Condition = when("x", "X makes the move", |state| state.turn == X);
const BY_O: Condition = when("o", "O makes the move", |state| state.turn == O);

pub const OF_A_MOVER: &[Condition] = &[BY_X, BY_O];

pub const OF_A_FAILED_MOVE: &[Condition] = &[
    BY_X,
    BY_O,
    when("own-mark", "the mark there is their own", |state| {
        state.is_on(state.marks_of(state.turn))
    }),
    when("others-mark", "the opponent is there", |state| state.is_on(state.marks_of(!state.turn))),
    when("x-mark", "the mark there is an X", |state| state.is_on(state.marks_of(X))),
    when("o-mark", "the mark there is an O", |state| state.is_on(state.marks_of(O))),
    when("in-a-run", "the move before it failed too", |state| state.has_just_failed),
    when("after-the-first", "an earlier move has failed", GameState::has_failed),
    when("older-cell", "the move before was elsewhere", |state| state.cell != state.previous),
];

const ON_A_ROW: Condition =
    when("rows", "the line is a row", |state| Cells::ROWS.contains(&state.line));
const ON_A_COLUMN: Condition =
    when("columns", "the line is a column", |state| Cells::COLUMNS.contains(&state.line));

pub const OF_A_STRAIGHT_LINE: &[Condition] = &[ON_A_ROW, ON_A_COLUMN];

pub const OF_A_LINE: &[Condition] = &[
    ON_A_ROW,
    ON_A_COLUMN,
    when("straight", "the line is a row or a column", |state| !state.is_diagonal()),
    when("diagonals", "the line is a diagonal", GameState::is_diagonal),
    when("down", "the line is 1.1, 2.2, 3.3", |state| state.line == Cells::MAIN_DIAGONAL),
    when("up", "the line is 1.3, 2.2, 3.1", |state| state.line == Cells::ANTI_DIAGONAL),
];

const WON: Condition = when("win", "a player has won", GameState::is_won);
const TIED: Condition = when("tie", "the game is a tie", GameState::is_tied);
const WON_BY_X: Condition = when("x-win", "X has won", |state| state.end == Some(Outcome::Win(X)));
const WON_BY_O: Condition = when("o-win", "O has won", |state| state.end == Some(Outcome::Win(O)));

pub const OF_AN_END: &[Condition] = &[WON, TIED, WON_BY_X, WON_BY_O];

pub const OF_AN_EXTRA_MOVE: &[Condition] = &[
    WON,
    TIED,
    WON_BY_X,
    WON_BY_O,
    when("full-board", "the board is full", |state| state.count == 9),
    when("free-cells", "a cell is still free", |state| state.count < 9),
    when("ninth-move-win", "the winning move fills the board", |state| {
        state.is_won() && state.count == 9
    }),
    when("diagonal-win", "a diagonal won", |state| state.is_won() && state.is_diagonal()),
    when("x-diagonal-win", "X has won on a diagonal", |state| state.is_diagonal_win_of(X)),
    when("o-diagonal-win", "O has won on a diagonal", |state| state.is_diagonal_win_of(O)),
    when("taken-cell", "they are on taken cells", |state| state.is_on(state.taken())),
    when("free-cell", "they are on free cells", |state| !state.is_on(state.taken())),
    when("one-move", "just one move follows the end", |state| state.extras == 0),
    when("after-a-failure", "a move has failed", GameState::has_failed),
];

pub const OF_AN_UNFINISHED_GAME: &[Condition] = &[
    when("no-moves", "there are no moves", |state| state.length == 0),
    when("some-moves", "there is at least one move", |state| state.length > 0),
    when("x-to-move", "it is X's turn", |state| state.turn == X),
    when("o-to-move", "it is O's turn", |state| state.turn == O),
    when("under-five", "it has fewer than five marks", |state| state.count < 5),
    when("from-five", "it has five marks or more", |state| state.count >= 5),
    when("eight-marks", "it has eight marks", |state| state.count == 8),
    when("after-a-failure", "a move has failed", GameState::has_failed),
    // A program may test for exactly nine moves, or for nine or more. Both are one mistake.
    when("nine-moves", "it has nine moves, counting failed ones", |state| state.length == 9),
    when("nine-moves", "it has nine moves, counting failed ones", |state| state.length >= 9),
];
