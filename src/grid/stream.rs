//! Grids from a stream: one to a line, or drawn on three.

use std::{
    collections::VecDeque,
    io::{self, Read},
};

use super::{Fault, GridError, Symbols};
use crate::{
    input::{LineError, Lines},
    rules::Board,
};

/// A line this short is more like a spoilt row than a spoilt grid.
const LONGEST_ROW: usize = 5;

/// A grid and the line it starts on, or an error and the line it is on.
type Found = (u64, Result<Board, GridError>);

#[derive(Debug, thiserror::Error)]
pub enum StreamError {
    #[error("{0}")]
    Read(io::Error),
    #[error("{0}")]
    Flush(io::Error),
    #[error("{0}:1: {problem}: expected a grid of 9 cells", problem = LineError::TooLong)]
    LineTooLong(u64),
}

pub struct Grids<R> {
    lines: Lines<R>,
    assembler: Assembler,
}

impl<R: Read> Grids<R> {
    pub fn new(input: R) -> Self {
        Grids { lines: Lines::new(input), assembler: Assembler::default() }
    }

    /// The next grid. Calls `flush` before it waits for input.
    pub fn next(
        &mut self,
        mut flush: impl FnMut() -> io::Result<()>,
    ) -> Result<Option<Found>, StreamError> {
        while self.assembler.found.is_empty() {
            if self.lines.would_wait() {
                flush().map_err(StreamError::Flush)?;
            }
            match self.lines.next_line() {
                Ok(Some((number, line))) => self.assembler.line(number, line),
                Ok(None) => {
                    self.assembler.blank_line();
                    break;
                }
                Err(LineError::Io(error)) => return Err(StreamError::Read(error)),
                Err(LineError::TooLong) => {
                    return Err(StreamError::LineTooLong(self.lines.count() + 1));
                }
            }
        }
        Ok(self.assembler.found.pop_front())
    }
}

#[derive(Clone, Copy, Default)]
enum State {
    #[default]
    BetweenGrids,
    /// Some rows of a drawn grid have been read, from this line on.
    Drawing(u64, Symbols),
    /// The last line was a short, bad one: any rows that follow are of the same grid.
    AfterBadRow,
    /// The rest of a drawn grid that has had its error.
    Skipping,
}

/// Puts rows together, so that each grid, good or bad, gets one answer.
#[derive(Default)]
struct Assembler {
    state: State,
    found: VecDeque<Found>,
}

impl Assembler {
    fn line(&mut self, number: u64, line: &[u8]) {
        let mut alone = Symbols::default();
        let read = alone.read(line);
        if alone.count == 0 {
            return self.blank_line();
        }
        let whole_grid = alone.count == 9 && !alone.is_divider();
        self.state = match self.state {
            State::Drawing(start, mut rows) => {
                let added = match alone.count {
                    _ if alone.is_divider() => Err(Fault::Divider.into()),
                    _ if rows.count == 9 => Err(Fault::NoBlankLine.into()),
                    3 => rows.read(line),
                    count => read.clone().and(Err(Fault::RowLength(count).into())),
                };
                let next = added.is_ok().then_some(State::Drawing(start, rows));
                self.found.extend(added.err().map(|error| (number, Err(error))));
                next.unwrap_or(State::Skipping)
            }
            State::AfterBadRow if alone.count == 3 => State::Skipping,
            State::AfterBadRow => State::BetweenGrids,
            state => state,
        };
        if whole_grid || matches!(self.state, State::BetweenGrids) {
            self.state = self.first_line(number, read.map(|()| alone), alone.count);
        }
    }

    fn first_line(&mut self, number: u64, read: Result<Symbols, GridError>, count: usize) -> State {
        let board = match read {
            Ok(row) if count == 3 => return State::Drawing(number, row),
            Ok(symbols) if symbols.is_divider() => Err(Fault::Divider.into()),
            read => read.and_then(Symbols::board),
        };
        self.found.push_back((number, board));
        if count <= LONGEST_ROW { State::AfterBadRow } else { State::BetweenGrids }
    }

    fn blank_line(&mut self) {
        if let State::Drawing(start, rows) = std::mem::take(&mut self.state) {
            let board = rows.board().map_err(|_| Fault::MissingRows(rows.count / 3).into());
            self.found.push_back((start, board));
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{damaged, seeded};

    /// Each grid's digits, or the line of its error.
    fn read(input: impl AsRef<[u8]>) -> Vec<String> {
        let mut grids = Grids::new(input.as_ref());
        std::iter::from_fn(|| grids.next(|| Ok(())).unwrap())
            .map(|(line, board)| board.map_or(format!("line {line}"), |board| board.to_string()))
            .collect()
    }

    #[test]
    fn a_drawn_grid_ends_at_a_blank_line_or_the_end() {
        assert_eq!(read("X|X|X\nO O -\n---\n,,\n120\n000\n000"), ["111220000", "120000000"]);
        assert_eq!(read("XXX\nOO.\n...\n100000000\n"), ["line 4", "100000000"]);
    }

    #[test]
    fn a_spoilt_drawing_gets_one_answer() {
        let drawings = [
            ("XX\nOO.\n...", 1),
            ("XéX\nOO.\n...", 1),
            ("XXX\nOO.", 1),
            ("XXX\nOO\n.", 2),
            ("XXX\n220\n...", 2),
            ("XXO\n---------\nOXO\n---------\nOXX", 2),
            ("XXO\n---\nOXO\n---\nOXX", 4),
        ];
        for (drawing, line) in drawings {
            let input = format!("{drawing}\n\nX..\n...\n...");
            assert_eq!(read(input), [&format!("line {line}"), "100000000"], "{drawing}");
        }
    }

    #[test]
    fn each_spoilt_line_gets_its_own_answer() {
        assert_eq!(
            read("12\n1122\n---------\n11222121x\n112\n100000000"),
            ["line 1", "line 2", "line 3", "line 4", "line 6", "100000000"]
        );
    }

    proptest! {
        #![proptest_config(seeded(1000))]

        #[test]
        fn any_bytes_give_grids_or_errors(bytes in damaged("112/221/211\r\nX|O|.\n- x\u{a0}o\n___\n\n")) {
            for answer in read(&bytes) {
                prop_assert!(answer.starts_with("line ") || answer.parse::<Board>().is_ok());
            }
        }
    }
}
