//! Boards as people keep them, to a winner or a status. The forms are in docs/grid.md.
//!
//! ```text
//! a line ─▶ fields ─▶ cells ─▶ a board, or one row of a drawing
//! ```

mod assembler;
mod cells;
mod drawing;
mod error;
mod fields;
mod heading;
mod line;
mod stream;
mod symbols;
#[cfg(test)]
mod tests;

use std::{borrow::Cow, str::FromStr};

use assembler::Assembler;
pub use assembler::{Grid, Item};
use error::Fault;
pub use error::{GridError, GridErrorKind};
use line::Line;
pub use stream::{Grids, StreamError};
pub use symbols::Symbols;

use crate::rules::{Board, Player};

/// Reads one grid, written on one line or drawn on several.
pub fn parse(text: &[u8], symbols: &Symbols) -> Result<Board, GridError> {
    if !text.contains(&b'\n') {
        return Line::read(1, text, symbols).board;
    }
    let mut assembler = Assembler::new(symbols.clone());
    for (number, line) in (1..).zip(text.split(|&byte| byte == b'\n')) {
        assembler.take(number, line.strip_suffix(b"\r").unwrap_or(line));
    }
    assembler.end_input();
    let boards = assembler.items.into_iter().filter_map(|item| match item {
        Item::Grid(grid) => Some(grid.board),
        Item::Warning { .. } => None,
    });
    match boards.collect::<Result<Vec<_>, _>>()?[..] {
        [board] => Ok(board),
        ref boards => Err(Fault::Length(9 * boards.len()).into()),
    }
}

impl FromStr for Board {
    type Err = GridError;

    fn from_str(text: &str) -> Result<Board, GridError> {
        parse(text.as_bytes(), &Symbols::default())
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

/// Where the game stands, with X first.
pub fn status(board: Board) -> Cow<'static, str> {
    match board.status() {
        Ok(status) => status.name().into(),
        Err(reason) => format!("illegal: {reason}").into(),
    }
}
