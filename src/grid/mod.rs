//! Boards as people keep them, to a winner or a status. The rule is in docs/grid.md.
//!
//! ```text
//! lines ─▶ shapes ─▶ blocks ─▶ each reader's board ─▶ one answer
//! ```

mod answers;
mod blocks;
mod columns;
mod drawing;
mod error;
mod fast_path;
mod heading;
mod line;
mod list;
mod one_line;
mod shape;
mod stream;
mod symbols;
#[cfg(test)]
mod tests;

use std::{borrow::Cow, str::FromStr};

use error::Fault;
pub use error::{GridError, GridErrorKind};
pub use stream::{Grids, StreamError};
pub use symbols::Symbols;

use crate::{
    parser::without_comment,
    rules::{Board, Player},
};

/// No grid takes more lines.
const LINE_LIMIT: usize = 32;
/// A bad line with no more cells than this is more like a spoilt row than a spoilt grid.
const LONGEST_ROW: usize = 5;

#[derive(Clone, Default)]
pub struct Options {
    pub symbols: Symbols,
    /// The form that the user has named. Without one, every reader is tried.
    pub form: Option<Form>,
    /// Whether each cell is shown, so that it matters which row or column is the empty one.
    pub shows_cells: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Lines,
    Drawn,
}

pub enum Item {
    Grid(Grid),
    Warning { line: u64, message: String },
}

/// A board and the line that it starts on, or an error and the line that it is on.
pub struct Grid {
    pub line: u64,
    pub board: Result<Board, GridError>,
}

/// Reads one grid, written on one line or on several, and passes its warnings to `warn`.
pub fn read_one(
    text: &[u8],
    options: &Options,
    mut warn: impl FnMut(String),
) -> Result<Board, GridError> {
    if !text.iter().any(|byte| b"\r\n".contains(byte)) && options.form != Some(Form::Drawn) {
        let reading = line::Line::read(1, without_comment(text), options).grid?;
        reading.among_columns.into_iter().for_each(|first| warn(answers::ignored(first)));
        return Ok(symbols::board_of(&reading.cells));
    }
    let (mut grids, mut boards) = (Grids::new(text, options.clone()), Vec::new());
    // Reading from memory cannot fail.
    while let Ok(Some(item)) = grids.next(|| Ok(())) {
        match item {
            Item::Grid(grid) => boards.push(grid.board?),
            Item::Warning { message, .. } => warn(message),
        }
    }
    match boards[..] {
        [board] => Ok(board),
        _ => Err(Fault::Length(9 * boards.len()).into()),
    }
}

pub fn parse(text: &[u8], symbols: &Symbols) -> Result<Board, GridError> {
    read_one(text, &Options { symbols: symbols.clone(), ..Options::default() }, drop)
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
