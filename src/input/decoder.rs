use std::collections::VecDeque;
use std::io::{self, Read};
use std::mem::take;

/// Turns UTF-16 with a byte-order mark into UTF-8.
///
/// Other input passes as it is. Its readers need the bytes that are not UTF-8, such as the no-break
/// space of Windows-1252, and decoding UTF-8 would slow the judge.
pub struct Decoder<R> {
    source: R,
    awaits_bom: bool,
    decoder: Option<encoding_rs::Decoder>,
    decoded: VecDeque<u8>,
}

impl<R> Decoder<R> {
    /// Without `takes_utf16`, everything passes as it is.
    pub fn new(source: R, takes_utf16: bool) -> Self {
        Decoder { source, awaits_bom: takes_utf16, decoder: None, decoded: VecDeque::new() }
    }
}

impl<R: Read> Read for Decoder<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.decoded.is_empty() {
            let count = self.source.read(buffer)?;
            // Only the first byte is tested, so that a `*` in an open pipe need not wait. The
            // decoder switches to UTF-16 on a whole mark, and otherwise reads Windows-1252.
            if take(&mut self.awaits_bom) && matches!(buffer[..count], [0xfe | 0xff, ..]) {
                self.decoder = Some(encoding_rs::WINDOWS_1252.new_decoder());
            }
            let Some(decoder) = &mut self.decoder else { return Ok(count) };
            let room = decoder.max_utf8_buffer_length(count).unwrap_or_default();
            let mut text = String::with_capacity(room);
            let _ = decoder.decode_to_string(&buffer[..count], &mut text, count == 0);
            self.decoded = text.into_bytes().into();
            if count == 0 {
                // A decoder must not be used after the end of its input.
                self.decoder = None;
                break;
            }
        }
        self.decoded.read(buffer)
    }
}

/// `text` without the byte-order marks that start a file, or a line where files were joined.
pub fn strip_boms(mut text: &[u8]) -> &[u8] {
    while let Some(rest) = text.strip_prefix("\u{feff}".as_bytes()) {
        text = rest;
    }
    text
}
