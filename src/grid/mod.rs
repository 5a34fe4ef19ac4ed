//! Reads boards from lines, CSV, lists and drawings. The accepted forms are in docs/grid.md.
//!
//! ```text
//! lines ─▶ blocks ─▶ one_line, list or drawing ─▶ choice
//! ```

mod blocks;
mod choice;
mod columns;
mod drawing;
mod error;
mod fast_path;
mod line;
mod list;
mod one_line;
mod shape;
mod symbols;
#[cfg(test)]
mod tests;

use std::io;
use std::str::FromStr;

use error::Fault;
pub use error::{GridError, GridErrorKind};
pub use symbols::Symbols;

use crate::input::{LineError, Lines};
use crate::parser::without_comment;
use crate::rules::{Board, Player};

#[derive(Clone, Default)]
pub struct Options {
    pub symbols: Symbols,
    /// The form that the user has named. Without one, every reader is tried.
    pub form: Option<Form>,
    /// Whether the output shows the cells. Only then is a doubtful empty column worth a warning.
    pub shows_cells: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// `--lines`: each line is one grid.
    Lines,
    /// `--drawn`: each grid is three rows.
    Drawn,
}

pub enum Item {
    /// A board with the line that it starts on, or an error with the line that it is on.
    Grid(u64, Result<Board, GridError>),
    Warning(u64, String),
    /// The next read may block, so this is the moment to flush output.
    Pause,
    Unreadable(io::Error),
}

/// Gives `take` each grid of `input` as soon as it is whole, until `take` fails.
pub fn read<E>(
    input: impl io::Read,
    options: &Options,
    mut take: impl FnMut(Item) -> Result<(), E>,
) -> Result<(), E> {
    let (mut lines, mut blocks) = (Lines::new(input), blocks::Blocks::new(options));
    loop {
        if let Some(expected) = blocks.expected() {
            while let Some((board, length)) = fast_path::read(lines.buffered(), expected) {
                lines.skip(length, 1);
                take(Item::Grid(lines.count(), Ok(board)))?;
            }
        }
        if lines.would_wait() {
            take(Item::Pause)?;
        }
        let last = match lines.next_line() {
            Ok(Some((number, line))) => {
                blocks.take(number, line).try_for_each(&mut take)?;
                continue;
            }
            Ok(None) => None,
            Err(LineError::Io(error)) => return take(Item::Unreadable(error)),
            Err(LineError::TooLong) => {
                Some(Item::Grid(lines.count() + 1, Err(Fault::LineTooLong.into())))
            }
        };
        return blocks.finish(lines.count(), last).try_for_each(take);
    }
}

/// Reads one grid, written on one line or on several, and gives its warnings to `warn`.
pub fn read_one(
    text: &[u8],
    options: &Options,
    mut warn: impl FnMut(String),
) -> Result<Board, GridError> {
    if !text.iter().any(|byte| b"\r\n".contains(byte)) {
        let reading = line::Line::read(1, without_comment(text), options).grid?;
        reading.warning().into_iter().for_each(warn);
        return Ok(symbols::board_of(&reading.cells));
    }
    let mut boards = Vec::new();
    read(text, options, |item| {
        match item {
            Item::Grid(_, board) => boards.push(board?),
            Item::Warning(_, warning) => warn(warning),
            Item::Pause | Item::Unreadable(_) => {}
        }
        Ok::<(), GridError>(())
    })?;
    match boards[..] {
        [board] => Ok(board),
        _ => Err(Fault::Length(9 * boards.len()).into()),
    }
}

impl FromStr for Board {
    type Err = GridError;

    fn from_str(text: &str) -> Result<Board, GridError> {
        read_one(text.as_bytes(), &Options::default(), drop)
    }
}

/// 1 or 2 for the player who has a line, however it came about, or 0.
#[inline]
pub fn winner(board: Board) -> Result<u8, GridError> {
    Ok(match board.winner().map_err(|_| Fault::TwoWinners)? {
        None => 0,
        Some(Player::X) => 1,
        Some(Player::O) => 2,
    })
}
