//! The state of a faulty referee's game, and the conditions that can narrow a fault.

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

/// An id, the words that follow "when", and the test.
pub struct Condition(pub &'static str, pub &'static str, pub Predicate);

pub const OF_A_MOVER: &[Condition] = OF_A_FAILED_MOVE.split_at(2).0;

pub const OF_A_FAILED_MOVE: &[Condition] = &[
    Condition("x", "X makes the move", |state| state.turn == X),
    Condition("o", "O makes the move", |state| state.turn == O),
    Condition("own-mark", "the mark there is their own", |state| {
        state.is_on(state.marks_of(state.turn))
    }),
    Condition("others-mark", "the opponent is there", |state| {
        state.is_on(state.marks_of(!state.turn))
    }),
    Condition("x-mark", "the mark there is an X", |state| state.is_on(state.marks_of(X))),
    Condition("o-mark", "the mark there is an O", |state| state.is_on(state.marks_of(O))),
    Condition("in-a-run", "the move before it failed too", |state| state.has_just_failed),
    Condition("after-the-first", "an earlier move has failed", GameState::has_failed),
    Condition("older-cell", "the move before was elsewhere", |state| state.cell != state.previous),
];

pub const OF_A_LINE: &[Condition] = &[
    Condition("rows", "the line is a row", |state| Cells::ROWS.contains(&state.line)),
    Condition("columns", "the line is a column", |state| Cells::COLUMNS.contains(&state.line)),
    Condition("straight", "the line is a row or a column", |state| !state.is_diagonal()),
    Condition("diagonals", "the line is a diagonal", GameState::is_diagonal),
    Condition("down", "the line is 1.1, 2.2, 3.3", |state| state.line == Cells::MAIN_DIAGONAL),
    Condition("up", "the line is 1.3, 2.2, 3.1", |state| state.line == Cells::ANTI_DIAGONAL),
];

pub const OF_AN_END: &[Condition] = OF_AN_EXTRA_MOVE.split_at(4).0;

pub const OF_AN_EXTRA_MOVE: &[Condition] = &[
    Condition("win", "a player has won", GameState::is_won),
    Condition("tie", "the game is a tie", GameState::is_tied),
    Condition("x-win", "X has won", |state| state.end == Some(Outcome::Win(X))),
    Condition("o-win", "O has won", |state| state.end == Some(Outcome::Win(O))),
    Condition("full-board", "the board is full", |state| state.count == 9),
    Condition("free-cells", "a cell is still free", |state| state.count < 9),
    Condition("ninth-move-win", "the last free cell won", |state| {
        state.is_won() && state.count == 9
    }),
    Condition("diagonal-win", "a diagonal won", |state| state.is_won() && state.is_diagonal()),
    Condition("x-diagonal-win", "X has won on a diagonal", |state| state.is_diagonal_win_of(X)),
    Condition("o-diagonal-win", "O has won on a diagonal", |state| state.is_diagonal_win_of(O)),
    Condition("taken-cell", "they are on taken cells", |state| state.is_on(state.taken())),
    Condition("free-cell", "they are on free cells", |state| !state.is_on(state.taken())),
    Condition("one-move", "there is just one", |state| state.extras == 0),
    Condition("after-a-failure", "a move has failed", GameState::has_failed),
];

pub const OF_AN_UNFINISHED_GAME: &[Condition] = &[
    Condition("no-moves", "there are no moves", |state| state.length == 0),
    Condition("some-moves", "there is at least one move", |state| state.length > 0),
    Condition("x-to-move", "it is X's turn", |state| state.turn == X),
    Condition("o-to-move", "it is O's turn", |state| state.turn == O),
    Condition("under-five", "it has fewer than five marks", |state| state.count < 5),
    Condition("from-five", "it has five marks or more", |state| state.count >= 5),
    Condition("eight-marks", "it has eight marks", |state| state.count == 8),
    Condition("after-a-failure", "a move has failed", GameState::has_failed),
    Condition("nine-moves", "failed moves bring it to nine moves", |state| state.length == 9),
    Condition("nine-moves", "failed moves bring it to nine moves", |state| state.length >= 9),
];
