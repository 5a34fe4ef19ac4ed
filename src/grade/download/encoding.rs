//! Text that may have been saved or printed in a legacy encoding.

use encoding_rs::{Encoding, WINDOWS_1252};

/// The text of a file, which may also be in UTF-16 with a byte-order mark.
pub fn file_text(bytes: &[u8]) -> String {
    match Encoding::for_bom(bytes) {
        Some((encoding, _)) => encoding.decode(bytes).0.into_owned(),
        None => utf8_or_windows_1252(bytes),
    }
}

/// `bytes` as UTF-8, with whatever is not UTF-8 read as Windows-1252.
pub fn utf8_or_windows_1252(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text += chunk.valid();
        text += &WINDOWS_1252.decode_without_bom_handling(chunk.invalid()).0;
    }
    text
}
