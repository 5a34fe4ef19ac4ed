//! The state of a faulty referee's game, and the conditions that can narrow a fault to some states,
//! as in "when X makes the move".

use std::cmp::Ordering;

use crate::rules::Player::{self, O, X};
use crate::rules::{Cell, Cells, Outcome};

#[derive(Clone, Copy)]
pub struct GameState {
    pub marks: [Cells; 2],
    pub turn: Player,
    /// The program's own count of the marks.
    pub count: usize,
    pub end: Option<Outcome>,
    /// The current move, which is `None` at `*`, and the one before it.
    pub cell: Option<Cell>,
    pub previous: Option<Cell>,
    /// How many moves came before it, and how many the playlist has.
    pub index: usize,
    pub length: usize,
    /// Failed moves and moves after the end, not counting the current move.
    pub failures: [usize; 2],
    pub extras: usize,
    pub has_just_failed: bool,
    /// The line being tested, or the one that won, and whose it is.
    pub line: Cells,
    pub holder: Player,
}

impl GameState {
    pub fn marks_of(&self, player: Player) -> Cells {
        self.marks[player as usize]
    }

    pub fn taken(&self) -> Cells {
        self.marks[0] | self.marks[1]
    }

    /// Whether the current move is on one of `cells`.
    pub fn is_on(&self, cells: Cells) -> bool {
        self.cell.is_some_and(|cell| cells.contains(cell))
    }

    pub fn is_empty(&self, cells: Cells) -> bool {
        cells.is_disjoint(self.taken())
    }

    pub fn has_failed(&self) -> bool {
        self.failures != [0, 0]
    }

    pub fn is_won(&self) -> bool {
        matches!(self.end, Some(Outcome::Win(_)))
    }

    pub fn is_tied(&self) -> bool {
        self.end == Some(Outcome::Tie)
    }

    pub fn is_over(&self) -> bool {
        self.end.is_some()
    }

    pub fn is_unfinished(&self) -> bool {
        self.end.is_none()
    }

    pub fn is_diagonal(&self) -> bool {
        Cells::DIAGONALS.contains(&self.line)
    }

    fn is_diagonal_win_of(&self, player: Player) -> bool {
        self.end == Some(Outcome::Win(player)) && self.is_diagonal()
    }

    /// Whether an empty line comes before the one being tested (`Less`), or after it.
    pub fn has_empty_line(&self, side: Ordering) -> bool {
        Cells::LINES.into_iter().any(|other| other.cmp(&self.line) == side && self.is_empty(other))
    }
}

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

pub const OF_A_MOVER: &[Condition] = OF_A_FAILED_MOVE.split_at(2).0;

pub const OF_A_FAILED_MOVE: &[Condition] = &[
    when("x", "X makes the move", |state| state.turn == X),
    when("o", "O makes the move", |state| state.turn == O),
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

pub const OF_A_LINE: &[Condition] = &[
    when("rows", "the line is a row", |state| Cells::ROWS.contains(&state.line)),
    when("columns", "the line is a column", |state| Cells::COLUMNS.contains(&state.line)),
    when("straight", "the line is a row or a column", |state| !state.is_diagonal()),
    when("diagonals", "the line is a diagonal", GameState::is_diagonal),
    when("down", "the line is 1.1, 2.2, 3.3", |state| state.line == Cells::MAIN_DIAGONAL),
    when("up", "the line is 1.3, 2.2, 3.1", |state| state.line == Cells::ANTI_DIAGONAL),
];

pub const OF_AN_END: &[Condition] = OF_AN_EXTRA_MOVE.split_at(4).0;

pub const OF_AN_EXTRA_MOVE: &[Condition] = &[
    when("win", "a player has won", GameState::is_won),
    when("tie", "the game is a tie", GameState::is_tied),
    when("x-win", "X has won", |state| state.end == Some(Outcome::Win(X))),
    when("o-win", "O has won", |state| state.end == Some(Outcome::Win(O))),
    when("full-board", "the board is full", |state| state.count == 9),
    when("free-cells", "a cell is still free", |state| state.count < 9),
    when("ninth-move-win", "the last free cell won", |state| state.is_won() && state.count == 9),
    when("diagonal-win", "a diagonal won", |state| state.is_won() && state.is_diagonal()),
    when("x-diagonal-win", "X has won on a diagonal", |state| state.is_diagonal_win_of(X)),
    when("o-diagonal-win", "O has won on a diagonal", |state| state.is_diagonal_win_of(O)),
    when("taken-cell", "they are on taken cells", |state| state.is_on(state.taken())),
    when("free-cell", "they are on free cells", |state| !state.is_on(state.taken())),
    when("one-move", "there is just one", |state| state.extras == 0),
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
    when("nine-moves", "failed moves bring it to nine moves", |state| state.length == 9),
    when("nine-moves", "failed moves bring it to nine moves", |state| state.length >= 9),
];
