//! The state of a faulty referee's game, which the conditions of a fault can ask about.

use std::cmp::Ordering;

use crate::rules::{Cell, Cells, Outcome, Player};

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
    pub line_owner: Player,
}

impl GameState {
    pub fn is_at_star(&self) -> bool {
        self.cell.is_none()
    }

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

    pub fn is_diagonal_win_of(&self, player: Player) -> bool {
        self.end == Some(Outcome::Win(player)) && self.is_diagonal()
    }

    /// Whether an empty line comes before the one being tested (`Less`), or after it. Lines are
    /// ordered by their last cells, row by row.
    pub fn has_empty_line(&self, side: Ordering) -> bool {
        Cells::LINES.into_iter().any(|other| other.cmp(&self.line) == side && self.is_empty(other))
    }
}
