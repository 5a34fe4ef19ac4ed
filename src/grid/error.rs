use crate::text;

/// Why a text is not a grid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{fault}")]
pub struct GridError {
    column: usize,
    fault: Box<GridProblem>,
}

impl GridError {
    pub(super) fn at(line: &[u8], offset: usize, fault: GridProblem) -> GridError {
        GridError { column: text::column(line, offset), fault: Box::new(fault) }
    }

    /// What kind of fault it is.
    pub fn kind(&self) -> GridErrorKind {
        use GridProblem::*;
        match *self.fault {
            Character(..) | Record => GridErrorKind::Symbol,
            LettersAndDigits | Decimals | Underlined | Divider | BlankRow | SeveralRuns(..)
            | TallRow | NotLinedUp => GridErrorKind::Ambiguous,
            Count(_) | BareSpaces(_) | Groups | ManyGrids | CellOnEachLine | UnclosedList
            | NoRun | TooWide(_) | Fields(..) | TooFewFields(..) | RowLength(_) | FewRows(_)
            | FourthRow | LineTooLong | NoGrid => GridErrorKind::Size,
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

/// What an error says.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum GridProblem {
    #[error("unexpected `{0}`: a cell is {1}, and a comment starts with `# `")]
    Character(String, String),
    #[error("letters mixed with digits, where 0 might be O: name yours, as in --symbols X,0,.")]
    LettersAndDigits,
    #[error("this could be nine cells, or three numbers like 1.0: name yours with --symbols")]
    Decimals,
    #[error("this could be a grid, or an underlined row: write empty cells as `.`, or use --lines")]
    Underlined,
    #[error("this could be a divider or an empty grid: remove it, or use --lines")]
    Divider,
    #[error("this blank row could be a gap or an empty grid: remove it, or use --lines")]
    BlankRow,
    #[error("expected 9 cells, found {0}")]
    Count(usize),
    #[error(
        "expected 9 cells or a row of 3, found {0}, as a space is no cell: \
         write empty cells as `.`, or use --lines or --drawn"
    )]
    BareSpaces(usize),
    #[error("expected the 9 cells all together, all apart, or in three rows of 3")]
    Groups,
    #[error("expected one grid on a line: split the list with `jq -c '.[]'`")]
    ManyGrids,
    #[error("expected a grid or a row on each line: join the list's lines with `jq -c`")]
    CellOnEachLine,
    #[error("a record is not a grid: pick the grid out, as in `jq -c .board`")]
    Record,
    #[error("a list has no closing bracket (was the input cut short?)")]
    UnclosedList,
    #[error("no run of columns holds 9 cells: mend the grid, or say where it is with --columns")]
    NoRun,
    #[error("the row has more fields than the limit of {0}: say where the grid is with --columns")]
    TooWide(usize),
    #[error("the grid could be in columns {0} or in {1}: say which with --columns")]
    SeveralRuns(String, String),
    #[error("these three lines could be a grid, or one tall row: remove the rows of bare bars")]
    TallRow,
    #[error("expected {0} fields, as above, found {1}")]
    Fields(usize, usize),
    #[error("expected at least {0} fields, for --columns, found {1}")]
    TooFewFields(usize, usize),
    #[error("expected 3 cells in this row, found {0}: write empty cells as `.`")]
    RowLength(usize),
    #[error("these rows do not line up: write empty cells as `.`, or use --lines for a grid each")]
    NotLinedUp,
    #[error("expected three rows of 3 cells, found {0}: write empty cells as `.`, or use --lines")]
    FewRows(usize),
    #[error("expected a blank line after three rows: add one, or use --drawn or --lines")]
    FourthRow,
    #[error("both players have a line: expected one winner at most")]
    TwoWinners,
    #[error("{}: expected a grid of 9 cells", crate::input::LineError::TooLong)]
    LineTooLong,
    #[error("no grid: expected 9 cells, like 112221211")]
    NoGrid,
}

impl From<GridProblem> for GridError {
    fn from(fault: GridProblem) -> GridError {
        GridError { column: 1, fault: Box::new(fault) }
    }
}
