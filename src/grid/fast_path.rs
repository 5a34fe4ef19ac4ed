//! Lines like `112221211` and `7,x,o,,x,o,,x,,,won`, read straight from the buffer.

use super::cells::board_of;
use super::options::Options;
use super::symbols::{BLANK, UNKNOWN};
use super::table::Table;
use crate::rules::Board;

/// The board on the first line of `text`, and that line's length, if it is the next row of `table`.
pub fn read(mut text: &[u8], table: &Table, options: &Options) -> Option<(Board, usize)> {
    let symbol = |byte| if byte == b' ' { UNKNOWN } else { options.symbols.of(&[byte]) };
    let (length, mut cells) = (text.len(), [BLANK; 9]);
    match &table.columns {
        None if table.width == 1 => cells = text.split_off(..9)?.first_chunk()?.map(symbol),
        Some(columns) if columns.len() == 9 && table.width >= columns.end => {
            for column in 0..table.width {
                if column > 0 && !matches!(text.split_off_first()?, b',' | b';' | b'\t') {
                    return None;
                }
                if columns.contains(&column) {
                    let cell = symbol(*text.first()?);
                    cells[column - columns.start] = if cell == UNKNOWN { BLANK } else { cell };
                    text = &text[usize::from(cell != UNKNOWN)..];
                } else {
                    let is_plain = |it: &&u8| it.is_ascii_alphanumeric() || b" -_.".contains(it);
                    text = &text[text.iter().take_while(is_plain).count()..];
                }
            }
        }
        _ => return None,
    }
    let rest = text.strip_prefix(b"\n").or_else(|| text.strip_prefix(b"\r\n"))?;
    // An empty board may be a blank row.
    let board = board_of(cells).ok().filter(|&board| board != Board::default())?;
    Some((board, length - rest.len()))
}
