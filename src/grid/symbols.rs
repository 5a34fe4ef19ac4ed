use super::{Fault, GridError};
use crate::{
    input::space_len,
    rules::{Board, Cell, Cells, Player},
    text,
};

/// The cells read so far, from one line or from several.
#[derive(Clone, Copy, Default)]
pub struct Symbols {
    pub count: usize,
    dashes: usize,
    x: Cells,
    o: Cells,
    letters: bool,
    digits: bool,
}

impl Symbols {
    /// Adds the cells of `line`. A bad character counts as a cell too, so that the caller can
    /// tell a spoilt row from a spoilt grid.
    pub fn read(&mut self, line: &[u8]) -> Result<(), GridError> {
        let mut result = Ok(());
        let mut at = 0;
        while let Some(&byte) = line.get(at) {
            let divides = matches!(byte, b'/' | b'|' | b',').then_some(1);
            if let Some(ignored) = divides.or_else(|| space_len(&line[at..])) {
                at += ignored;
                continue;
            }
            let mut len = 1;
            match byte {
                b'1' | b'X' | b'x' => self.x = self.marked(self.x),
                b'2' | b'O' | b'o' => self.o = self.marked(self.o),
                b'0' | b'.' | b'_' => {}
                b'-' => self.dashes += 1,
                _ => {
                    len += line[at + 1..].iter().take(3).take_while(|&&b| b & 0xc0 == 0x80).count();
                    let fault = || Fault::Character(text::excerpt(&line[at..at + len]));
                    result = result.and_then(|()| Err(error_at(line, at, fault())));
                }
            }
            self.count += 1;
            self.letters |= byte.is_ascii_alphabetic();
            self.digits |= byte.is_ascii_digit();
            if self.letters && self.digits && result.is_ok() {
                result = Err(error_at(line, at, Fault::LettersAndDigits));
            }
            at += len;
        }
        result
    }

    pub fn board(self) -> Result<Board, GridError> {
        match self.count {
            9 => Ok(Board::new(Player::X, self.x, self.o)),
            count => Err(Fault::Length(count).into()),
        }
    }

    pub fn is_divider(self) -> bool {
        self.count == 9 && self.dashes == 9
    }

    fn marked(self, marks: Cells) -> Cells {
        Cell::ALL.get(self.count).map_or(marks, |&cell| marks.with(cell))
    }
}

fn error_at(line: &[u8], offset: usize, fault: Fault) -> GridError {
    GridError { column: text::column(line, offset), fault }
}
