//! Grids from a stream, each as soon as it is whole.

use std::io::{self, Read};

use super::{Assembler, Fault, Grid, Item, Symbols};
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
    assembler: Assembler,
    has_ended: bool,
}

impl<R: Read> Grids<R> {
    pub fn new(input: R, symbols: Symbols) -> Self {
        Grids { lines: Lines::new(input), assembler: Assembler::new(symbols), has_ended: false }
    }

    /// The next grid or warning. Calls `flush` before it waits for input.
    #[inline]
    pub fn next(
        &mut self,
        flush: impl FnMut() -> io::Result<()>,
    ) -> Result<Option<Item>, StreamError> {
        match self.compact_grid() {
            Some(grid) => Ok(Some(Item::Grid(grid))),
            None => self.next_assembled(flush),
        }
    }

    /// The fast path: a line like `112221211` or `1,1,2,2,2,1,2,1,1`, straight from the read buffer.
    #[inline]
    fn compact_grid(&mut self) -> Option<Grid> {
        let buffered = self.lines.buffered();
        let (text, rest) = nine_bytes(buffered).filter(|_| self.assembler.is_idle())?;
        let rest = rest.strip_prefix(b"\n").or_else(|| rest.strip_prefix(b"\r\n"))?;
        let board = self.assembler.symbols.compact_board(&text)?;
        self.assembler.note_compact(&text);
        self.lines.skip(buffered.len() - rest.len(), 1);
        Some(Grid { line: self.lines.count(), board: Ok(board) })
    }

    #[inline(never)]
    fn next_assembled(
        &mut self,
        mut flush: impl FnMut() -> io::Result<()>,
    ) -> Result<Option<Item>, StreamError> {
        while self.assembler.items.is_empty() && !self.has_ended {
            if self.lines.would_wait() {
                flush().map_err(StreamError::Flush)?;
            }
            match self.lines.next_line() {
                Ok(Some((number, line))) => self.assembler.take(number, line),
                Ok(None) => {
                    self.has_ended = true;
                    self.assembler.end_input();
                }
                Err(LineError::Io(error)) => return Err(StreamError::Read(error)),
                Err(LineError::TooLong) => {
                    self.has_ended = true;
                    self.assembler.answer(self.lines.count() + 1, Err(Fault::LineTooLong.into()));
                }
            }
        }
        Ok(self.assembler.items.pop_front())
    }
}

/// The nine bytes that start `text`, bare or with one separator between each two, and the rest.
#[inline]
fn nine_bytes(text: &[u8]) -> Option<([u8; 9], &[u8])> {
    let &[_, separator @ (b',' | b';' | b' ' | b'\t'), ..] = text else {
        return text.split_first_chunk().map(|(&nine, rest)| (nine, rest));
    };
    let (line, rest) = text.split_first_chunk::<17>()?;
    let is_even = line[1..].iter().step_by(2).all(|&byte| byte == separator);
    is_even.then(|| (std::array::from_fn(|index| line[2 * index]), rest))
}
