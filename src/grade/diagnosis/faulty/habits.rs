//! How a program is laid out. No habit is a mistake, but habits decide how a mistake shows.

use crate::rules::Cells;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Habits {
    pub timing: Timing,
    pub tested: Tested,
    pub fullness: Fullness,
    /// Whether it looks for the end of the game after a failed move too.
    pub checks_after_a_failure: bool,
    /// An index into [`LINE_ORDERS`].
    line_order: usize,
}

/// When the verdict and the restart message are printed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Timing {
    #[default]
    BothAtOnce,
    VerdictAtOnce,
    BothAtStar,
    /// At `*`, from a new look at the board.
    Recomputed,
}

/// Whose lines are looked for after a move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tested {
    #[default]
    Mover,
    BothOnEachLine,
    XThenO,
}

/// How a full board is recognised.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Fullness {
    #[default]
    CountIsNine,
    CountReachesNine,
    NoFreeCell,
}

/// Indices into [`Cells::LINES`]: rows, then columns, then diagonals.
const LINE_ORDERS: [[usize; 8]; 6] = [
    [0, 1, 2, 3, 4, 5, 6, 7],
    [0, 3, 1, 4, 2, 5, 6, 7],
    [3, 4, 5, 0, 1, 2, 6, 7],
    [3, 0, 4, 1, 5, 2, 6, 7],
    [6, 7, 0, 1, 2, 3, 4, 5],
    [6, 7, 0, 3, 1, 4, 2, 5],
];

impl Habits {
    /// Two layouts that are far apart, for a first look at which faults may fit.
    pub fn typical() -> [Habits; 2] {
        let (timing, tested) = (Timing::BothAtStar, Tested::BothOnEachLine);
        [Habits::default(), Habits { timing, tested, ..Habits::default() }]
    }

    pub fn all(with_line_orders: bool) -> impl Iterator<Item = Habits> {
        use Fullness::*;
        use Tested::*;
        use Timing::*;
        let orders = if with_line_orders { LINE_ORDERS.len() } else { 1 };
        (0..72 * orders).map(|n| Habits {
            timing: [BothAtOnce, VerdictAtOnce, BothAtStar, Recomputed][n % 4],
            tested: [Mover, BothOnEachLine, XThenO][n / 4 % 3],
            fullness: [CountIsNine, CountReachesNine, NoFreeCell][n / 12 % 3],
            checks_after_a_failure: n / 36 % 2 == 1,
            line_order: n / 72,
        })
    }

    pub fn lines(self) -> [Cells; 8] {
        LINE_ORDERS[self.line_order].map(|index| Cells::LINES[index])
    }

    pub fn says_verdict_at_once(self) -> bool {
        matches!(self.timing, Timing::BothAtOnce | Timing::VerdictAtOnce)
    }
}
