//! The fast path: the commonest lines, recognised straight from the read buffer.
//!
//! Whatever is recognised here means the same to [`super::parse_line`].

use crate::rules::Cell;

/// A line that holds one move like `2.3` or `2,3`, and what follows it.
#[inline(always)]
pub fn move_line(text: &[u8]) -> Option<(Cell, &[u8])> {
    let (&word, rest) = text.split_first_chunk()?;
    // A comma differs from a dot in one bit, so setting that bit reads both.
    let word = u32::from_le_bytes(word) | u32::from(b'.' ^ b',') << 8;
    match cell_before(b'\n', word) {
        Some(cell) => Some((cell, rest)),
        None => Some((cell_before(b'\r', word)?, rest.strip_prefix(b"\n")?)),
    }
}

/// A line that ends a game, like `*`, `1.1 -> 2.2 -> *` or `1.1, 2.2, *`. Puts its moves in
/// `cells` and returns what follows it.
#[inline(always)]
pub fn star_line<'a>(mut text: &'a [u8], cells: &mut Vec<Cell>) -> Option<&'a [u8]> {
    cells.clear();
    loop {
        let (word, rest) = match *text {
            [b'*', b'\n', ref rest @ ..] | [b'*', b'\r', b'\n', ref rest @ ..] => {
                return Some(rest);
            }
            _ => text.split_first_chunk().map(|(&word, rest)| (u32::from_le_bytes(word), rest))?,
        };
        let (cell, padding) = match cell_before(b' ', word) {
            Some(cell) => (cell, rest.strip_prefix(b"-> ")),
            None => (cell_before(b',', word)?, rest.strip_prefix(b" ")),
        };
        cells.push(cell);
        text = padding.unwrap_or(rest);
    }
}

/// The cell, if the four bytes of `word` are `r.c` and then `end`.
#[inline(always)]
fn cell_before(end: u8, word: u32) -> Option<Cell> {
    /// By the two low bits of the row's digit, then of the column's.
    static CELLS: [[Option<Cell>; 4]; 4] = {
        const fn row(row: u8) -> [Option<Cell>; 4] {
            [None, Cell::new(row, 1), Cell::new(row, 2), Cell::new(row, 3)]
        }
        [[None; 4], row(1), row(2), row(3)]
    };
    let digits = word ^ u32::from_le_bytes([b'0', b'.', b'0', end]);
    if digits & !0x0003_0003 != 0 {
        return None;
    }
    CELLS[digits as usize % 4][(digits >> 16) as usize % 4]
}
