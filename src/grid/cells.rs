//! Reads the cells of a grid, or of a row, from the fields of a line.

use std::{array, iter};

use super::error::Problem;
use super::line::{Field, Line, next_piece};
use super::options::Options;
use super::symbols::{BLANK, DIGIT, FIRST, LETTER, SECOND, Symbol, Symbols, UNKNOWN, ZERO};
use crate::rules::{Board, Cells, Player};
use crate::text::character_length;

type Read<const N: usize> = Option<[Symbol; N]>;

/// Each way to write `N` cells on a line. The first that fits is taken.
#[inline(always)]
pub fn cells_on<const N: usize>(line: Line, options: &Options) -> Read<N> {
    let symbols = &options.symbols;
    let framed = if N == 3 { framed_cells(line.text) } else { None };
    let whole = framed.as_ref().map_or(line.fields, |fields| fields);
    for fields in [whole, line.between_bars().unwrap_or(&[])] {
        if let Some(cells) = cells_in(line, fields, symbols) {
            return Some(cells);
        }
    }
    if options.form.is_none() || !(1..=N).contains(&line.text.len()) || !line.has_only_letters() {
        return None;
    }
    let cells = array::from_fn(|at| symbols.of(line.text.get(at..=at).unwrap_or_default()));
    (!cells.contains(&UNKNOWN)).then_some(cells)
}

/// The three cells of a row like `| X   O |`, where each has its place.
pub fn framed_cells(text: &[u8]) -> Option<[Field; 3]> {
    let text = text.trim_ascii_end();
    let mut rest = text.trim_ascii_start().strip_prefix(b"| ")?;
    let mut cells = [Field::default(); 3];
    for cell in &mut cells {
        let (start, length) = (text.len() - rest.len(), character_length(rest));
        rest = rest[length..].strip_prefix(b" ").filter(|_| rest[0] != b'|')?;
        *cell = Field { start, end: start + length, words: 1 };
    }
    (rest == b"|").then_some(cells)
}

/// `N` cells, with as many in each field.
#[inline(always)]
pub fn cells_in<const N: usize>(line: Line, fields: &[Field], symbols: &Symbols) -> Read<N> {
    let mut cells = [UNKNOWN; N];
    if fields.len() == N {
        for (cell, field) in cells.iter_mut().zip(fields) {
            *cell = Some(symbols.of(line.content(field))).filter(|&it| it != UNKNOWN)?;
        }
    } else if matches!(fields.len(), 1 | 3) && fields[0].end - fields[0].start >= 3 {
        for (group, field) in cells.chunks_mut(N / fields.len()).zip(fields) {
            let mut parts = parts_of(line, field);
            for cell in group {
                *cell = Some(symbols.of(parts.next()?)).filter(|&it| it != UNKNOWN)?;
            }
            parts.next().is_none().then_some(())?;
        }
    }
    (cells[0] != UNKNOWN).then_some(cells)
}

/// The words of `field`, or its characters if it is one word.
#[inline(always)]
pub fn parts_of<'a>(line: Line<'a>, field: &Field) -> impl Iterator<Item = &'a [u8]> {
    let (mut text, mut at, has_words) = (line.content(field), 0, field.words > 1);
    iter::from_fn(move || {
        if has_words {
            next_piece(text, &mut at).map(|(_, word)| &text[word])
        } else {
            text.split_off(..character_length(text)).filter(|part| !part.is_empty())
        }
    })
}

/// A `0` beside letters, or beside another symbol for an empty cell, may be a player.
#[inline(always)]
pub fn board_of(cells: [Symbol; 9]) -> Result<Board, Problem> {
    let used = cells.iter().fold(0, |all, symbol| all | symbol);
    let has = |bits| used & bits == bits;
    if has(UNKNOWN) || has(DIGIT | LETTER) || has(ZERO | BLANK) {
        let doubt = "a digit here may be a player or not: say which, as in --symbols X,0,.";
        return Err(Problem::Ambiguous(doubt));
    }
    let marks = |player| Cells::matching(|index| cells[index] & player != 0);
    Ok(Board::new(Player::X, marks(FIRST), marks(SECOND)))
}
