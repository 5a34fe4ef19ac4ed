//! The fast path: the commonest lines, recognised straight from the read buffer.
//!
//! Whatever is recognised here means the same to [`super::parse_line`].

use crate::rules::Cell;

/// A line that holds one move like `2.3` or `2,3`, and what follows it.
#[inline(always)]
pub fn move_line(text: &[u8]) -> Option<(Cell, &[u8])> {
    let (row, column, rest) = match *text {
        [row, b'.' | b',', column, b'\n', ref rest @ ..] => (row, column, rest),
        [row, b'.' | b',', column, b'\r', b'\n', ref rest @ ..] => (row, column, rest),
        _ => return None,
    };
    Some((Cell::new(row.wrapping_sub(b'0'), column.wrapping_sub(b'0'))?, rest))
}

/// What follows a line that holds only `*`.
#[inline(always)]
pub fn star_line(text: &[u8]) -> Option<&[u8]> {
    text.strip_prefix(b"*\n").or_else(|| text.strip_prefix(b"*\r\n"))
}
