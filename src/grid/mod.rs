//! Reads grids by counting their cells. The rule is in docs/grid.md.
//!
//! ```text
//! line ─▶ pieces ─▶ cells ─▶ a grid, a row of a drawing, a row of a table, or layout
//! ```

mod cells;
mod drawing;
mod error;
mod fast_path;
mod layout;
mod pieces;
mod reader;
mod symbols;
mod table;
#[cfg(test)]
mod tests;

use std::io;
use std::str::FromStr;

use error::GridProblem;
pub use error::{GridError, GridErrorKind};
pub use symbols::Symbols;
pub use table::Columns;

use crate::input::{LineError, Lines};
use crate::rules::{Board, Player};

#[derive(Clone, Default)]
pub struct Options {
    pub symbols: Symbols,
    pub form: Option<Form>,
    pub columns: Option<Columns>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// Each line is one grid.
    Lines,
    /// Each grid is three rows.
    Drawn,
}

/// A board with the line that it starts on, or an error with the line that it is on.
type LineAndBoard = (u64, Result<Board, GridError>);

pub enum Progress {
    Grid(u64, Result<Board, GridError>),
    /// The next read may block, so this is the moment to flush output.
    Pause,
    Unreadable(io::Error),
}

/// Gives `take` each grid of `input` as soon as it is whole, until `take` fails.
pub fn read<E>(
    input: impl io::Read,
    options: &Options,
    mut take: impl FnMut(Progress) -> Result<(), E>,
) -> Result<(), E> {
    let mut lines = Lines::new(input);
    let mut reader = reader::Reader::new(options);
    let mut has_ended = false;
    while !has_ended {
        if let Some(known) = reader.known_form() {
            while let Some((board, length)) = known.read(lines.buffered()) {
                lines.skip(length, 1);
                take(Progress::Grid(lines.count(), Ok(board)))?;
            }
        }
        if lines.would_wait() {
            take(Progress::Pause)?;
        }
        let next = lines.next_line();
        has_ended = !matches!(next, Ok(Some(_)));
        match next {
            Ok(Some((number, line))) => reader.take(number, line),
            Ok(None) => reader.finish(lines.count().max(1)),
            Err(LineError::TooLong) => {
                reader.refuse(lines.count() + 1, GridProblem::LineTooLong.into())
            }
            Err(LineError::Io(error)) => return take(Progress::Unreadable(error)),
        }
        reader.answers().try_for_each(|(line, board)| take(Progress::Grid(line, board)))?;
    }
    Ok(())
}

/// Reads one grid, written on one line or on several.
pub fn read_one(text: &[u8], options: &Options) -> Result<Board, GridError> {
    // Where there is only one grid, nine dashes are no divider and a blank row is no gap.
    if options.form != Some(Form::Drawn)
        && options.columns.is_none()
        && let Ok(grid) = cells::Line::read(text, &options.symbols, false).grid()
    {
        return Ok(symbols::board_of(&grid));
    }
    let mut boards = Vec::new();
    read(text, options, |progress| {
        if let Progress::Grid(_, board) = progress {
            boards.push(board?);
        }
        Ok::<(), GridError>(())
    })?;
    match boards[..] {
        [board] => Ok(board),
        _ => Err(GridProblem::Count(9 * boards.len()).into()),
    }
}

impl FromStr for Board {
    type Err = GridError;

    fn from_str(text: &str) -> Result<Board, GridError> {
        read_one(text.as_bytes(), &Options::default())
    }
}

/// 1 or 2 for the player who has a line, however it came about, or 0.
#[inline]
pub fn winner(board: Board) -> Result<u8, GridError> {
    Ok(match board.winner().map_err(|_| GridProblem::TwoWinners)? {
        None => 0,
        Some(Player::X) => 1,
        Some(Player::O) => 2,
    })
}
