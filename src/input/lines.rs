use std::io::{self, ErrorKind, Read};

use super::{decoder::Decoder, strip_boms};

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
    /// Takes the bytes as they are: no UTF-16, no byte-order marks, and no lone CR as a line end.
    exact: bool,
    buffer: Vec<u8>,
    /// `buffer[start..end]` is unread, and `buffer[start..scanned]` holds no line end.
    start: usize,
    scanned: usize,
    end: usize,
    /// The last line ended in a CR whose LF may still arrive.
    after_cr: bool,
    exhausted: bool,
    count: u64,
}

impl<R: Read> Lines<R> {
    pub fn new(source: R) -> Self {
        Lines::exact_if(source, false)
    }

    pub fn exact_if(source: R, exact: bool) -> Self {
        Lines {
            source: Decoder::new(source, !exact),
            exact,
            buffer: vec![0; READ_SIZE],
            start: 0,
            scanned: 0,
            end: 0,
            after_cr: false,
            exhausted: false,
            count: 0,
        }
    }

    /// How many lines have been taken.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// Whether the next line needs a read, which may block: the moment to flush output.
    pub fn would_wait(&mut self) -> bool {
        !self.scan() && !self.exhausted
    }

    /// The next line and its number, from 1.
    pub fn next_line(&mut self) -> Result<Option<(u64, &[u8])>, LineError> {
        // One byte of grace, for the CR of a CRLF.
        while self.would_wait() && self.end - self.start <= LINE_LIMIT + 1 {
            self.fill()?;
        }
        let mut line = &self.buffer[self.start..self.scanned];
        let end_len = match self.buffer[self.scanned..self.end] {
            [] if line.is_empty() => return Ok(None),
            [] => 0,
            [b'\r', b'\n', ..] => 2,
            [b'\n', ..] => {
                line = line.strip_suffix(b"\r").unwrap_or(line);
                1
            }
            [_, ref rest @ ..] => {
                self.after_cr = rest.is_empty();
                1
            }
        };
        if line.len() > LINE_LIMIT {
            return Err(LineError::TooLong);
        }
        self.scanned += end_len;
        self.start = self.scanned;
        self.count += 1;
        Ok(Some((self.count, if self.exact { line } else { strip_boms(line) })))
    }

    /// What has been read and not yet taken. It is cut short, so it never holds an overlong line.
    pub fn buffered(&self) -> &[u8] {
        &self.buffer[self.start..self.end.min(self.start + LINE_LIMIT)]
    }

    /// Takes whole lines from the start of [`Lines::buffered`].
    pub fn skip(&mut self, bytes: usize, lines: u64) {
        self.start += bytes;
        self.scanned = self.scanned.max(self.start);
        self.count += lines;
    }

    /// Moves `scanned` to the next line end, and says whether there is one.
    fn scan(&mut self) -> bool {
        let unscanned = &self.buffer[self.scanned..self.end];
        let found = match unscanned {
            [b'\n', ..] => Some(0),
            _ if self.exact => memchr::memchr(b'\n', unscanned),
            _ => memchr::memchr2(b'\n', b'\r', unscanned),
        };
        self.scanned += found.unwrap_or(unscanned.len());
        found.is_some()
    }

    fn fill(&mut self) -> io::Result<()> {
        if self.start > 0 {
            self.buffer.copy_within(self.start..self.end, 0);
            self.scanned -= self.start;
            self.end -= self.start;
            self.start = 0;
        }
        if self.end == self.buffer.len() {
            self.buffer.resize(self.end + READ_SIZE, 0);
        }
        let count = match self.source.read(&mut self.buffer[self.end..]) {
            Err(error) if error.kind() == ErrorKind::Interrupted => return Ok(()),
            result => result?,
        };
        self.end += count;
        self.exhausted = count == 0;
        if std::mem::take(&mut self.after_cr) && self.buffered().starts_with(b"\n") {
            self.skip(1, 0);
        }
        Ok(())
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
