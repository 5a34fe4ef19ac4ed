use std::ops::Range;

/// Why a text is not a grid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct GridError {
    pub(crate) kind: GridErrorKind,
    pub(crate) column: usize,
    pub(crate) message: String,
}

impl GridError {
    /// What kind of fault it is.
    pub fn kind(&self) -> GridErrorKind {
        self.kind
    }

    /// The column, from 1, of the character at fault; 1 if the fault is the whole grid's.
    pub fn column(&self) -> usize {
        self.column
    }
}

/// The kinds of [`GridError`], to match on.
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

/// What is wrong. It holds no text, so a reading that fails allocates nothing.
#[derive(Debug, thiserror::Error)]
pub(super) enum Problem {
    /// These fields, or else the whole line, are not so many cells. `explain` finds out why.
    #[error("expected {0} cells")]
    Cells(usize, Option<Range<usize>>),
    #[error("expected {0} fields, as above, found {1}: put quotes around a field with , ; or /")]
    Fields(usize, usize),
    #[error("the grid could be in columns {} or in {}: say which with --columns", cut(.0), cut(.1))]
    SeveralRuns(Range<usize>, Range<usize>),
    #[error("{0}")]
    Size(&'static str),
    #[error("{0}")]
    Ambiguous(&'static str),
}

impl From<Problem> for GridError {
    fn from(problem: Problem) -> GridError {
        let kind = match problem {
            Problem::Ambiguous(_) | Problem::SeveralRuns(..) => GridErrorKind::Ambiguous,
            _ => GridErrorKind::Size,
        };
        GridError { kind, column: 1, message: problem.to_string() }
    }
}

/// A run of columns, as `cut` and `--columns` take it.
fn cut(run: &Range<usize>) -> String {
    if run.len() == 1 { run.end.to_string() } else { format!("{}-{}", run.start + 1, run.end) }
}
