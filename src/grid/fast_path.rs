//! Lines like `112221211` and `7,x,o,,x,o,,x,,,won`, read without a block or an allocation.

use super::symbols::{
    BLANK, LETTER, MARK, SPELT, Traits, board_of, is_spoilt, is_symbol, starts_with_null, traits_of,
};
use crate::rules::Board;

/// How the lines above were written. The fast path takes only lines that are written alike.
#[derive(Clone, Copy)]
pub struct Expected {
    /// How they write an empty cell.
    pub empties: Traits,
    /// Where their grids start, if other columns have been warned of.
    pub first_column: Option<usize>,
}

/// The board on the first line of `text`, and the length of that line.
#[inline]
pub fn read(text: &[u8], expected: Expected) -> Option<(Board, usize)> {
    let (cells, rest) =
        evenly_spaced(text).or_else(|| row_of_fields(text, expected.first_column))?;
    let rest = rest.strip_prefix(b"\n").or_else(|| rest.strip_prefix(b"\r\n"))?;
    let traits = traits_of(&cells);
    let is_alike = traits & (BLANK | SPELT) & !expected.empties == 0;
    (is_alike && traits & MARK != 0 && !is_spoilt(traits))
        .then(|| (board_of(&cells), text.len() - rest.len()))
}

/// A whole line of nine symbols, bare or with one separator between each two, and what follows it.
#[inline]
fn evenly_spaced(text: &[u8]) -> Option<([u8; 9], &[u8])> {
    let (cells, rest) = match *text {
        [_, separator @ (b',' | b';' | b' ' | b'\t'), ..] => {
            let (line, rest) = text.split_first_chunk::<17>()?;
            line[1..].iter().step_by(2).all(|&byte| byte == separator).then_some(())?;
            (std::array::from_fn(|index| line[2 * index]), rest)
        }
        _ => text.split_first_chunk().map(|(&nine, rest)| (nine, rest))?,
    };
    (matches!(rest, [b'\n' | b'\r', ..]) && traits_of(&cells) & BLANK == 0).then_some((cells, rest))
}

/// Nine fields that may be blank, perhaps between an id and a label.
#[inline(never)]
fn row_of_fields(text: &[u8], first_column: Option<usize>) -> Option<([u8; 9], &[u8])> {
    let (line, rest) = text.split_at(memchr::memchr2(b'\n', b'\r', text)?);
    let separator = line.iter().find(|byte| b",;\t".contains(byte))?;
    let mut fields = line.split(|byte| byte == separator);
    let id = if first_column == Some(1) { fields.next() } else { None };
    let mut cells = [b' '; 9];
    for cell in &mut cells {
        match *fields.next()? {
            [symbol] if is_symbol(symbol) => *cell = symbol,
            [] => {}
            _ => return None,
        }
    }
    let is_no_cell = |field: &[u8]| {
        let letters = if field.len() < 9 { traits_of(&cells) & LETTER } else { 0 };
        field.iter().all(|byte| byte.is_ascii_alphanumeric() || b" -_.".contains(byte))
            && is_spoilt(traits_of(field) | letters)
            && !starts_with_null(field.trim_ascii_start())
    };
    let label = fields.next();
    let is_known =
        (label.is_none() || matches!(first_column, Some(0 | 1))) && fields.next().is_none();
    (is_known && id.into_iter().chain(label).all(is_no_cell)).then_some((cells, rest))
}
