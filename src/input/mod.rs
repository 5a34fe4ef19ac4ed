//! Text however it was saved: encodings, line ends and size limits, for every reader.

mod decoder;
mod lines;
mod whole;

pub use lines::{LineError, Lines};
pub use whole::{TextError, decode_lines, read_lines, read_text};

const BOM: &[u8] = "\u{feff}".as_bytes();

/// `text` without the byte-order marks that start a file, or a line where files were joined.
fn strip_boms(mut text: &[u8]) -> &[u8] {
    while let Some(rest) = text.strip_prefix(BOM) {
        text = rest;
    }
    text
}

/// The length in bytes of the space or tab that starts `text`, if one does.
///
/// Unicode's other spaces count, and so does the no-break space of the legacy encodings.
#[inline]
pub fn space_len(text: &[u8]) -> Option<usize> {
    match text {
        [b' ' | b'\t' | 0xa0, ..] => Some(1),
        [0xc2, 0xa0, ..] => Some(2),
        [0xe2, 0x80, 0x80..=0x8a | 0xaf, ..] | [0xe3, 0x80, 0x80, ..] => Some(3),
        _ => None,
    }
}
