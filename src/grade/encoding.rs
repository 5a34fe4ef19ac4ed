//! Text that may have been saved or printed in a legacy encoding.

use encoding_rs::WINDOWS_1252;

/// `bytes` as UTF-8, with whatever is not UTF-8 read as Windows-1252.
pub fn utf8_or_windows_1252(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text += chunk.valid();
        text += &WINDOWS_1252.decode_without_bom_handling(chunk.invalid()).0;
    }
    text
}
