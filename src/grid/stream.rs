//! Grids from a stream, each as soon as it is whole.

use std::io::{self, Read};

use super::{Fault, Grid, Item, Options, blocks::Blocks, fast_path};
use crate::input::{LineError, Lines};

#[derive(Debug, thiserror::Error)]
pub enum StreamError {
    #[error("{0}")]
    Read(io::Error),
    #[error("{0}")]
    Flush(io::Error),
}

pub struct Grids<R> {
    lines: Lines<R>,
    blocks: Blocks,
    /// Whether the fast path may take the next line.
    is_idle: bool,
    has_ended: bool,
}

impl<R: Read> Grids<R> {
    pub fn new(input: R, options: Options) -> Self {
        Grids {
            lines: Lines::new(input),
            blocks: Blocks::new(options),
            is_idle: false,
            has_ended: false,
        }
    }

    /// The next grid or warning. Calls `flush` before it waits for input.
    #[inline]
    pub fn next(
        &mut self,
        flush: impl FnMut() -> io::Result<()>,
    ) -> Result<Option<Item>, StreamError> {
        match self.fast_grid() {
            Some(grid) => Ok(Some(Item::Grid(grid))),
            None => self.next_from_blocks(flush),
        }
    }

    /// The grid on the next line, straight from the read buffer, if it is a common kind.
    #[inline]
    fn fast_grid(&mut self) -> Option<Grid> {
        if !self.is_idle {
            return None;
        }
        let (board, length) = fast_path::read(self.lines.buffered(), &mut self.blocks.answers)?;
        self.lines.skip(length, 1);
        Some(Grid { line: self.lines.count(), board: Ok(board) })
    }

    #[inline(never)]
    fn next_from_blocks(
        &mut self,
        mut flush: impl FnMut() -> io::Result<()>,
    ) -> Result<Option<Item>, StreamError> {
        while self.blocks.answers.items.is_empty() && !self.has_ended {
            if self.lines.would_wait() {
                flush().map_err(StreamError::Flush)?;
            }
            match self.lines.next_line() {
                Ok(Some((number, line))) => self.blocks.take(number, line),
                Ok(None) => {
                    self.has_ended = true;
                    self.blocks.end_input();
                }
                Err(LineError::Io(error)) => return Err(StreamError::Read(error)),
                Err(LineError::TooLong) => {
                    self.has_ended = true;
                    self.blocks.end_block();
                    self.blocks.answers.refuse(self.lines.count() + 1, Fault::LineTooLong);
                }
            }
        }
        let item = self.blocks.answers.items.pop_front();
        self.is_idle = self.blocks.is_idle();
        Ok(item)
    }
}
