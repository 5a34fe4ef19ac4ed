//! Reads grids, by the rule in docs/grid.md.

mod cells;
mod drawing;
mod error;
mod explain;
mod fast_path;
mod line;
mod options;
mod reader;
mod symbols;
mod table;
#[cfg(test)]
mod tests;

use std::io;
use std::str::FromStr;

use error::Problem;
pub use error::{GridError, GridErrorKind};
pub use options::{Form, Options, WIDTHS};
pub use reader::is_part_of_a_grid;
pub use symbols::Symbols;

use crate::input::{LineError, Lines};
use crate::rules::Board;

const TOO_LONG: Problem = Problem::Size("the line is longer than the limit of 1 MiB");
const NO_GRID: Problem = Problem::Size("no grid: expected 9 cells, like 112221211");

pub enum Progress {
    /// A board with the line that it starts on, or an error with the line that it is on.
    Grid(u64, Result<Board, GridError>),
    /// The next read may block, so this is the moment to flush output.
    Pause,
    Unreadable(io::Error),
}

/// Gives `take` each grid of `input` as soon as it is known, until `take` fails.
pub fn read<E>(
    input: impl io::Read,
    options: &Options,
    mut take: impl FnMut(Progress) -> Result<(), E>,
) -> Result<(), E> {
    let mut lines = Lines::new(input);
    let mut reader = reader::Reader::default();
    let (mut has_ended, mut has_answered) = (false, false);
    while !has_ended {
        while let Some((board, bytes)) = fast_path::read(lines.buffered(), &reader.table, options) {
            lines.skip(bytes, 1);
            take(Progress::Grid(lines.count(), Ok(board)))?;
        }
        let next = match lines.ready_line() {
            Some(line) => Ok(Some(line)),
            None => take(Progress::Pause).map(|()| lines.next_line())?,
        };
        match next {
            Ok(Some((number, line))) => reader.take(number, line, options),
            Err(LineError::Io(error)) => return take(Progress::Unreadable(error)),
            end => {
                let (is_too_long, number) = (end.is_err(), lines.count());
                has_ended = true;
                reader.settle(options);
                if is_too_long {
                    reader.answers.push((number + 1, Err(TOO_LONG.into())));
                } else if !has_answered && reader.answers.is_empty() {
                    reader.answers.push((number.max(1), Err(NO_GRID.into())));
                }
            }
        }
        has_answered |= !reader.answers.is_empty();
        reader.answers.drain(..).try_for_each(|(line, board)| take(Progress::Grid(line, board)))?;
    }
    Ok(())
}

/// Reads one grid, written on one line or on several.
pub fn read_one(text: &[u8], options: &Options) -> Result<Board, GridError> {
    let mut boards = Vec::new();
    read(text, options, |progress| {
        if let Progress::Grid(_, board) = progress {
            boards.push(board?);
        }
        Ok::<(), GridError>(())
    })?;
    match boards[..] {
        [board] => Ok(board),
        _ => Err(Problem::Size("expected one grid, found several").into()),
    }
}

impl FromStr for Board {
    type Err = GridError;

    fn from_str(text: &str) -> Result<Board, GridError> {
        read_one(text.as_bytes(), &Options::default())
    }
}
