//! A line's fields to cells, each with its place.

use super::{
    Fault, GridError, Symbols,
    fields::{self, Field},
};
use crate::{
    input::space_len,
    rules::Player,
    text::{column, excerpt},
};

/// Words that programs print for an empty cell.
const NOTHINGS: [&str; 2] = ["null", "None"];

/// A cell that has a symbol. An empty cell may instead be a blank field or a space.
#[derive(Clone, Copy)]
pub struct Written {
    pub mark: Option<Player>,
    /// Its field, and its character in that field, both from 0.
    pub field: usize,
    pub offset: usize,
}

#[derive(Clone, Default)]
pub struct LineCells {
    /// The first nine.
    pub written: Vec<Written>,
    /// All that are written. A bad character counts, to tell a spoilt row from a spoilt grid.
    pub count: usize,
    pub fields: usize,
    /// Of the first three fields, in characters.
    pub widths: [usize; 3],
    pub has_letters: bool,
    pub has_digits: bool,
    /// A text that follows a whole board, such as who won.
    pub label: Option<String>,
    pub error: Option<GridError>,
}

impl LineCells {
    /// `line` has no comment.
    pub fn read(line: &[u8], symbols: &Symbols) -> LineCells {
        let mut cells = LineCells { written: Vec::with_capacity(9), ..LineCells::default() };
        fields::split(line, |field| {
            if cells.is_label(line, &field, symbols) {
                cells.label = Some(excerpt(fields::trimmed(&line[field.span])));
            } else {
                cells.add(line, &field, symbols);
            }
        });
        cells
    }

    /// Whether `field` follows a whole board, and is no cell and no part of another board.
    fn is_label(&self, line: &[u8], field: &Field, symbols: &Symbols) -> bool {
        let is_tenth = self.fields == 9 && self.has_a_cell_a_field();
        if self.label.is_some() || !(is_tenth || self.count == 9) {
            return false;
        }
        let mut alone = LineCells::default();
        alone.add(line, field, symbols);
        // A second board with one bad character must not vanish as a label.
        let is_foreign = alone.error.is_some() && !is_nearly_a_board(line, field, symbols);
        let is_of_the_other_kind =
            self.has_letters && alone.has_digits || self.has_digits && alone.has_letters;
        is_foreign || is_tenth && ((2..9).contains(&alone.count) || is_of_the_other_kind)
    }

    fn add(&mut self, line: &[u8], field: &Field, symbols: &Symbols) {
        let text = &line[field.span.clone()];
        if NOTHINGS.iter().any(|word| fields::trimmed(text).eq_ignore_ascii_case(word.as_bytes())) {
            self.write(None, 0);
            self.fields += 1;
            return;
        }
        // In a quoted row or board, such as `"X O"`, each space is an empty cell.
        let width = if text.is_ascii() { text.len() } else { column(text, text.len()) - 1 };
        let spaces_are_cells = field.is_quoted && matches!(width, 3 | 9);
        let (mut at, mut offset) = (field.span.start, 0);
        while at < field.span.end {
            let rest = &line[at..field.span.end];
            at += match space_len(rest) {
                Some(length) if !spaces_are_cells => length,
                Some(length) => {
                    self.write(None, offset);
                    length
                }
                None => self.add_symbol(line, at, rest, offset, symbols),
            };
            offset += 1;
        }
        if let Some(kept) = self.widths.get_mut(self.fields) {
            *kept = width;
        }
        self.fields += 1;
    }

    /// Adds the cell that starts `rest`, which is `at` in `line`, and returns its length.
    fn add_symbol(
        &mut self,
        line: &[u8],
        at: usize,
        rest: &[u8],
        offset: usize,
        symbols: &Symbols,
    ) -> usize {
        let Some(symbol) = symbols.first_in(rest) else {
            let length = 1 + rest[1..].iter().take(3).take_while(|&&b| b & 0xc0 == 0x80).count();
            self.error.get_or_insert_with(|| {
                GridError::at(line, at, symbols.unexpected(&rest[..length]))
            });
            self.write(None, offset);
            return length;
        };
        self.has_letters |= symbol.is_letter;
        self.has_digits |= symbol.is_digit;
        if self.has_letters && self.has_digits {
            self.error.get_or_insert_with(|| GridError::at(line, at, Fault::LettersAndDigits));
        }
        self.write(symbol.mark, offset);
        symbol.bytes
    }

    fn write(&mut self, mark: Option<Player>, offset: usize) {
        self.count += 1;
        if self.count <= 9 {
            self.written.push(Written { mark, field: self.fields, offset });
        }
    }

    pub fn has_a_cell_a_field(&self) -> bool {
        self.count <= 9 && self.written.windows(2).all(|pair| pair[0].field != pair[1].field)
    }

    /// Whether it has a symbol of its own for an empty cell, so that a space is only a space.
    pub fn spells_empty_cells(&self) -> bool {
        self.has_digits || self.written.iter().any(|cell| cell.mark.is_none())
    }
}

fn is_nearly_a_board(line: &[u8], field: &Field, symbols: &Symbols) -> bool {
    let is_symbol = |at: &usize| symbols.first_in(&line[*at..field.span.end]).is_some();
    field.span.clone().filter(is_symbol).count() >= 7
}
