use crate::rules::Board;
use crate::text;

/// Why a text is not a grid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{fault}")]
pub struct GridError {
    column: usize,
    fault: Box<Fault>,
}

impl GridError {
    pub(super) fn at(line: &[u8], offset: usize, fault: Fault) -> GridError {
        GridError { column: text::column(line, offset), fault: Box::new(fault) }
    }

    /// What kind of fault it is.
    pub fn kind(&self) -> GridErrorKind {
        use Fault::*;
        match *self.fault {
            Character(..) | Record => GridErrorKind::Symbol,
            LettersAndDigits | Decimals | Divider | TwoReadings(..) | EmptyColumn | Blanks => {
                GridErrorKind::Ambiguous
            }
            Length(_) | Trimmed(_) | TwoRuns | List | RowLength(_) | Columns | TwoRows
            | NoBlankLine | LineTooLong | NoGrid => GridErrorKind::Size,
            TwoWinners => GridErrorKind::TwoWinners,
        }
    }

    /// The column, from 1, of the character at fault; 1 if the fault is the whole grid's.
    pub fn column(&self) -> usize {
        self.column
    }
}

/// The kinds of [`GridError`], to match on.
///
/// ```
/// use triqui::{Board, GridErrorKind};
///
/// assert_eq!("1122".parse::<Board>().unwrap_err().kind(), GridErrorKind::Size);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GridErrorKind {
    /// A character is no cell.
    Symbol,
    /// There are not nine cells, or not three rows of three.
    Size,
    /// The text could be read in two ways.
    Ambiguous,
    /// A winner was asked for, and both players have a line.
    TwoWinners,
}

/// What an error or a warning says.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Fault {
    #[error("unexpected `{0}`: a cell is {1}")]
    Character(String, String),
    #[error("letters mixed with digits, where 0 might be O: name yours, as in --symbols X,0,.")]
    LettersAndDigits,
    #[error("this could be nine cells, or three numbers like 1.0: name yours with --symbols")]
    Decimals,
    #[error("expected 9 cells, found {0}")]
    Length(usize),
    #[error("expected 9 cells, found {0}: if trailing blanks were trimmed, use --lines")]
    Trimmed(usize),
    #[error("more than one run of 9 cells could be the grid: pick its columns with `cut`")]
    TwoRuns,
    #[error("a record is not a grid: pick the grid out with `jq`, as in `jq -c .board`")]
    Record,
    #[error("expected a list of 9 cells, or of three rows of 3, between a pair of brackets")]
    List,
    #[error("expected 3 cells in this row of the grid, found {0}")]
    RowLength(usize),
    #[error("these rows do not line up in three columns: if each is a grid, use --lines")]
    Columns,
    #[error("expected three rows of 3 cells, found 2: if each is a grid, use --lines")]
    TwoRows,
    #[error("expected a blank line after a grid's three rows: if each is a grid, use --lines")]
    NoBlankLine,
    #[error("nine dashes may be a divider: remove it, or write an empty grid as 000000000")]
    Divider,
    #[error(
        "these three lines could be the one grid {}, or the three grids {}, {} and {}: \
         say which with --drawn or --lines", .0, .1[0], .1[1], .1[2]
    )]
    TwoReadings(Board, [Board; 3]),
    #[error("cannot tell which column is empty: write empty cells as `.`")]
    EmptyColumn,
    #[error("skipped blanks that may be empty cells: write those as `.`")]
    Blanks,
    #[error("both players have a line: expected one winner at most")]
    TwoWinners,
    #[error("{}: expected a grid of 9 cells", crate::input::LineError::TooLong)]
    LineTooLong,
    #[error("no grid: expected 9 cells, like 112221211")]
    NoGrid,
}

impl From<Fault> for GridError {
    fn from(fault: Fault) -> GridError {
        GridError { column: 1, fault: Box::new(fault) }
    }
}
