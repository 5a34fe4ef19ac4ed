use std::io::{self, ErrorKind, Read};
use std::mem::take;

use super::decoder::{Decoder, strip_boms};

const LINE_LIMIT: usize = 1 << 20;
const READ_SIZE: usize = 64 << 10;

#[derive(Debug, thiserror::Error)]
pub enum LineError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("the line is longer than the limit of 1 MiB")]
    TooLong,
}

/// The lines of a stream, without their ends, in bounded memory.
pub struct Lines<R> {
    source: Decoder<R>,
    /// The last read filled this up to `filled`, and lines have been taken up to `taken`.
    buffer: Vec<u8>,
    filled: usize,
    taken: usize,
    /// Takes the bytes as they are: no UTF-16, no byte-order marks, and no lone CR as a line end.
    exact: bool,
    /// A line that did not arrive in one read.
    joined: Vec<u8>,
    count: u64,
    /// The last read ended in a CR, whose LF may still arrive.
    awaits_lf: bool,
    has_ended: bool,
}

impl<R: Read> Lines<R> {
    pub fn new(source: R) -> Self {
        Lines::exact_if(source, false)
    }

    pub fn exact_if(source: R, exact: bool) -> Self {
        Lines {
            source: Decoder::new(source, !exact),
            buffer: vec![0; READ_SIZE],
            filled: 0,
            taken: 0,
            exact,
            joined: Vec::new(),
            count: 0,
            awaits_lf: false,
            has_ended: false,
        }
    }

    /// How many lines have been taken.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// The next line and its number, if it has already been read whole.
    #[inline(always)]
    pub fn ready_line(&mut self) -> Option<(u64, &[u8])> {
        let start = self.taken;
        let length = self.take_to_line_end()?;
        self.count += 1;
        let line = &self.buffer[start..start + length];
        Some((self.count, if self.exact { without_cr(line) } else { strip_boms(line) }))
    }

    /// The next line and its number, from 1. This may wait for input, so flush output first.
    pub fn next_line(&mut self) -> Result<Option<(u64, &[u8])>, LineError> {
        self.joined.clear();
        let has_an_end = loop {
            let start = self.taken;
            let length = self.take_to_line_end();
            let part = &self.buffer[start..self.filled];
            self.joined.extend_from_slice(&part[..length.unwrap_or(part.len())]);
            // The limit leaves room for the CR of a CRLF.
            if length.is_some() || self.has_ended || self.joined.len() > LINE_LIMIT + 1 {
                break length.is_some();
            }
            self.read_more()?;
        };
        if self.joined.is_empty() && !has_an_end {
            return Ok(None);
        }
        let line = if has_an_end { without_cr(&self.joined) } else { &self.joined };
        if line.len() > LINE_LIMIT {
            return Err(LineError::TooLong);
        }
        self.count += 1;
        Ok(Some((self.count, if self.exact { line } else { strip_boms(line) })))
    }

    /// What has been read and not yet taken. It is too short to hold an overlong line.
    #[inline(always)]
    pub fn buffered(&self) -> &[u8] {
        &self.buffer[self.taken..self.filled]
    }

    /// Takes whole lines from the start of [`Lines::buffered`].
    pub fn skip(&mut self, bytes: usize, lines: u64) {
        self.taken += bytes;
        self.count += lines;
    }

    /// Takes the buffer up to and with its first line end. Returns the length before that end.
    #[inline(always)]
    fn take_to_line_end(&mut self) -> Option<usize> {
        let other_end = if self.exact { b'\n' } else { b'\r' };
        let length = memchr::memchr2(b'\n', other_end, self.buffered())?;
        let end = &self.buffered()[length..];
        let end_length = if end.starts_with(b"\r\n") { 2 } else { 1 };
        self.awaits_lf = end == b"\r";
        self.taken += length + end_length;
        Some(length)
    }

    /// Drops all that is buffered, and reads once.
    fn read_more(&mut self) -> io::Result<()> {
        (self.filled, self.taken) = (0, 0);
        match self.source.read(&mut self.buffer) {
            Err(error) if error.kind() == ErrorKind::Interrupted => return Ok(()),
            read => self.filled = read?,
        }
        self.has_ended = self.filled == 0;
        let awaited_lf = take(&mut self.awaits_lf);
        if awaited_lf && self.buffered().starts_with(b"\n") {
            self.taken = 1;
        }
        // With no LF about, each CR but a last one is a whole line end, and is read like an LF.
        if !self.exact && !self.buffered().contains(&b'\n') {
            for byte in &mut self.buffer[..self.filled.saturating_sub(1)] {
                *byte = if *byte == b'\r' { b'\n' } else { *byte };
            }
        }
        Ok(())
    }
}

/// An exact line runs to its LF, so it still has the CR of a CRLF.
fn without_cr(line: &[u8]) -> &[u8] {
    line.strip_suffix(b"\r").unwrap_or(line)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{Chunked, seeded};

    fn all(mut lines: Lines<impl Read>) -> Result<Vec<String>, LineError> {
        let mut all = Vec::new();
        while let Some((_, line)) = lines.next_line()? {
            all.push(String::from_utf8_lossy(line).into_owned());
        }
        Ok(all)
    }

    #[test]
    fn the_limit_is_exact_whatever_the_line_end() {
        for end in ["", "\n", "\r\n"] {
            for exact in [false, true] {
                let read = |len| all(Lines::exact_if(("x".repeat(len) + end).as_bytes(), exact));
                assert_eq!(read(LINE_LIMIT).unwrap()[0].len(), LINE_LIMIT);
                assert!(matches!(read(LINE_LIMIT + 1), Err(LineError::TooLong)));
            }
        }
    }

    #[test]
    fn an_endless_line_is_refused() {
        assert!(matches!(all(Lines::new(io::repeat(0))), Err(LineError::TooLong)));
    }

    #[test]
    fn broken_utf16_is_marked_not_dropped() {
        for bytes in [&b"\xff\xfe1\0*"[..], b"\xff\xfe1\0\x00\xd8", b"\xff\xfe1\0\x00\xdc"] {
            assert_eq!(all(Lines::new(bytes)).unwrap(), ["1\u{fffd}"]);
        }
    }

    proptest! {
        #![proptest_config(seeded(512))]

        #[test]
        fn encodings_line_ends_and_chunks_change_nothing(
            lines in prop::collection::vec("[a*é→𝄞 ]{0,5}", 1..8),
            end in prop::sample::select(&["\n", "\r\n", "\r", "\n\u{feff}"][..]),
            encoding in 0..3,
            chunk in 1..9usize,
        ) {
            let text = format!("\u{feff}{}\r", lines.join(end));
            let bytes: Vec<u8> = match encoding {
                0 => text.into_bytes(),
                1 => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
                _ => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            };
            prop_assert_eq!(all(Lines::new(Chunked::new(&bytes, &[chunk]))).unwrap(), lines);
        }
    }
}
