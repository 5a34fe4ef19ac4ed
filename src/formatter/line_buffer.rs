//! Buffers whole lines of output.
//!
//! `BufWriter` calls `memcpy` for each line, which then branches on the line's length. A copy of a
//! fixed size does neither.

use std::io::{self, Write};

const SHORT_LINE: usize = 32;
const WRITE_SIZE: usize = 64 << 10;

/// A line with its end, ready to be printed many times.
pub struct Line {
    bytes: Vec<u8>,
    /// The same bytes and some filler, if they are few enough.
    padded: Option<[u8; SHORT_LINE]>,
}

impl Line {
    pub fn new(prefix: &[u8], text: &str) -> Line {
        let bytes = [prefix, text.as_bytes(), b"\n"].concat();
        let padded = std::array::from_fn(|offset| bytes.get(offset).copied().unwrap_or(0));
        Line { padded: (bytes.len() <= SHORT_LINE).then_some(padded), bytes }
    }
}

/// What it holds is lost unless it is flushed.
pub struct LineBuffer<W> {
    out: W,
    pending: Vec<u8>,
}

impl<W: Write> LineBuffer<W> {
    pub fn new(out: W) -> Self {
        LineBuffer { out, pending: Vec::new() }
    }

    #[inline(always)]
    pub fn push(&mut self, line: &Line) -> io::Result<()> {
        let end = self.pending.len() + line.bytes.len();
        match &line.padded {
            Some(padded) => self.pending.extend_from_slice(padded),
            None => self.pending.extend_from_slice(&line.bytes),
        }
        self.pending.truncate(end);
        if end < WRITE_SIZE { Ok(()) } else { self.flush() }
    }

    #[cold]
    pub fn flush(&mut self) -> io::Result<()> {
        let written = self.out.write_all(&self.pending);
        self.pending.clear();
        written.and_then(|()| self.out.flush())
    }
}
