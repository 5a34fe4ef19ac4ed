//! Lines like `112221211` and `7,x,o,,x,o,,x,,,won`, read with no allocation.

use super::symbols::{BLANK_CELL, Traits, board_of, is_usual_symbol};
use super::table::Table;
use crate::rules::Board;

/// How the grids above were written. The fast path takes only lines that are written alike.
pub struct KnownForm {
    pub traits: Traits,
    pub table: Option<Table>,
}

impl KnownForm {
    /// The board on the first line of `text`, and the length of that line.
    #[inline]
    pub fn read(&self, text: &[u8]) -> Option<(Board, usize)> {
        let (cells, rest) = match &self.table {
            Some(table) => row_of(table, text)?,
            None => nine_symbols(text).or_else(|| only_nine_fields(text))?,
        };
        let rest = rest.strip_prefix(b"\n").or_else(|| rest.strip_prefix(b"\r\n"))?;
        let traits = Traits::of(&cells);
        (traits.has_a_mark() && !traits.is_spoilt() && self.traits.covers_empty_cells_of(traits))
            .then(|| (board_of(&cells), text.len() - rest.len()))
    }
}

/// Each of these gives nine cells, and what follows the fields that it has read.
type Read<'a> = Option<([u8; 9], &'a [u8])>;

#[inline]
fn nine_symbols(text: &[u8]) -> Read<'_> {
    let (cells, rest) = text.split_first_chunk()?;
    let traits = Traits::of(cells);
    (!traits.has_a_blank() && !traits.is_spoilt()).then_some((*cells, rest))
}

fn only_nine_fields(text: &[u8]) -> Read<'_> {
    let separator = *text.iter().take(2).find(|byte| b",;\t ".contains(byte))?;
    nine_fields(text, separator)
}

fn row_of<'a>(table: &Table, mut text: &'a [u8]) -> Read<'a> {
    let (separator, columns) = (table.separator, &table.columns.0);
    if columns.len() != 9 || separator == b' ' {
        return None;
    }
    for _ in 0..columns.start {
        text = after_plain_field(text).strip_prefix(&[separator])?;
    }
    let (cells, mut rest) = nine_fields(text, separator)?;
    for _ in columns.end..table.fields {
        rest = after_plain_field(rest.strip_prefix(&[separator])?);
    }
    Some((cells, rest))
}

#[inline]
fn nine_fields(mut text: &[u8], separator: u8) -> Read<'_> {
    let mut cells = [BLANK_CELL; 9];
    for (index, cell) in cells.iter_mut().enumerate() {
        if index > 0 {
            text = text.strip_prefix(&[separator])?;
        }
        let first = *text.first()?;
        let is_symbol = is_usual_symbol(first);
        *cell = if is_symbol { first } else { BLANK_CELL };
        text = &text[usize::from(is_symbol)..];
    }
    (separator != b' ' || !cells.contains(&BLANK_CELL)).then_some((cells, text))
}

#[inline]
fn after_plain_field(text: &[u8]) -> &[u8] {
    let is_plain = |byte: &&u8| byte.is_ascii_alphanumeric() || b" -_.".contains(byte);
    &text[text.iter().take_while(is_plain).count()..]
}
