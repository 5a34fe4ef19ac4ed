use std::io::{self, BufRead, BufReader, ErrorKind, Read};

use super::decoder::Decoder;
use super::strip_boms;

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
    source: BufReader<Decoder<R>>,
    /// Takes the bytes as they are: no UTF-16, no byte-order marks, and no lone CR as a line end.
    exact: bool,
    line: Vec<u8>,
    count: u64,
    /// The last line ended in a CR, whose LF may still arrive.
    awaits_lf: bool,
    has_ended: bool,
}

impl<R: Read> Lines<R> {
    pub fn new(source: R) -> Self {
        Lines::exact_if(source, false)
    }

    pub fn exact_if(source: R, exact: bool) -> Self {
        let source = BufReader::with_capacity(READ_SIZE, Decoder::new(source, !exact));
        Lines { source, exact, line: Vec::new(), count: 0, awaits_lf: false, has_ended: false }
    }

    /// How many lines have been taken.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// Whether the next line needs a read, which may block: the moment to flush output.
    pub fn would_wait(&self) -> bool {
        self.line_end().is_none() && !self.has_ended
    }

    /// The next line and its number, from 1.
    pub fn next_line(&mut self) -> Result<Option<(u64, &[u8])>, LineError> {
        self.line.clear();
        let mut end = None;
        // The limit leaves room for the CR of a CRLF.
        while end.is_none() && !self.has_ended && self.line.len() <= LINE_LIMIT + 1 {
            self.fill()?;
            end = self.line_end();
            let buffered = self.source.buffer();
            let part = &buffered[..end.map_or(buffered.len(), |end| end + 1)];
            self.line.extend_from_slice(part);
            self.source.consume(part.len());
        }
        if self.line.is_empty() {
            return Ok(None);
        }
        if end.is_some() {
            self.awaits_lf = self.line.pop() == Some(b'\r');
            self.skip_awaited_lf();
            // An exact line runs to its LF, so it still has the CR of a CRLF.
            self.line.pop_if(|last| *last == b'\r');
        }
        if self.line.len() > LINE_LIMIT {
            return Err(LineError::TooLong);
        }
        self.count += 1;
        Ok(Some((self.count, if self.exact { &self.line } else { strip_boms(&self.line) })))
    }

    /// What has been read and not yet taken. It is too short to hold an overlong line.
    pub fn buffered(&self) -> &[u8] {
        self.source.buffer()
    }

    /// Takes whole lines from the start of [`Lines::buffered`].
    pub fn skip(&mut self, bytes: usize, lines: u64) {
        self.source.consume(bytes);
        self.count += lines;
    }

    fn line_end(&self) -> Option<usize> {
        memchr::memchr2(b'\n', if self.exact { b'\n' } else { b'\r' }, self.buffered())
    }

    /// Reads more, if nothing is buffered.
    fn fill(&mut self) -> io::Result<()> {
        match self.source.fill_buf() {
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            read => self.has_ended = read?.is_empty(),
        }
        self.skip_awaited_lf();
        Ok(())
    }

    fn skip_awaited_lf(&mut self) {
        if let (true, Some(&next)) = (self.awaits_lf, self.buffered().first()) {
            self.source.consume(usize::from(next == b'\n'));
            self.awaits_lf = false;
        }
    }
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
