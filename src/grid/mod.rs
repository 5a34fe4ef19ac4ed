//! Nine cells to a winner or a status.

mod stream;
mod symbols;

use std::str::FromStr;

pub use stream::{Grids, StreamError};
use symbols::Symbols;

use crate::rules::{Board, Player};

/// Why a text is not a grid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{fault}")]
pub struct GridError {
    column: usize,
    fault: Fault,
}

impl GridError {
    /// The column, from 1, of the character at fault; 1 if the fault is the whole grid's.
    pub fn column(&self) -> usize {
        self.column
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum Fault {
    #[error("unexpected `{0}`: a cell is 1, 2 or 0, or else X, O or one of . _ -")]
    Character(String),
    #[error("letters mixed with digits, where a 0 might be an O: use 1, 2 and 0, or X, O and .")]
    LettersAndDigits,
    #[error("expected 9 cells, found {0}")]
    Length(usize),
    #[error("expected 3 cells in this row of the grid, found {0}")]
    RowLength(usize),
    #[error("expected three rows of 3 cells, found {0}")]
    MissingRows(usize),
    #[error("expected a blank line after a grid's three rows")]
    NoBlankLine,
    #[error("nine dashes may be a divider: remove it, or write an empty grid as 000000000")]
    Divider,
    #[error("both players have a line: expected one winner at most")]
    TwoWinners,
}

impl From<Fault> for GridError {
    fn from(fault: Fault) -> GridError {
        GridError { column: 1, fault }
    }
}

/// Reads a grid written on one line.
pub fn parse(text: &[u8]) -> Result<Board, GridError> {
    let mut symbols = Symbols::default();
    symbols.read(text)?;
    symbols.board()
}

impl FromStr for Board {
    type Err = GridError;

    fn from_str(text: &str) -> Result<Board, GridError> {
        parse(text.as_bytes())
    }
}

/// What to say about a board.
#[derive(Clone, Copy)]
pub enum Question {
    /// Who has a line, however it came about.
    Winner,
    /// Where the game stands, with X first.
    Status,
}

impl Question {
    pub fn answer(self, board: Board) -> Result<std::borrow::Cow<'static, str>, GridError> {
        Ok(match self {
            Question::Winner => match board.winner().map_err(|_| Fault::TwoWinners)? {
                None => "0".into(),
                Some(Player::X) => "1".into(),
                Some(Player::O) => "2".into(),
            },
            Question::Status => match board.status() {
                Ok(status) => status.name().into(),
                Err(reason) => format!("illegal: {reason}").into(),
            },
        })
    }
}
