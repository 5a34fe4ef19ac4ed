use std::{
    collections::VecDeque,
    io::{self, Read},
};

/// Turns UTF-16 with a byte-order mark into UTF-8, and passes anything else through.
///
/// It never waits for a byte that it can do without, so `*\n` in an open pipe gets through.
pub struct Decoder<R> {
    source: R,
    encoding: Encoding,
    undecoded: Vec<u8>,
    decoded: VecDeque<u8>,
}

#[derive(Clone, Copy)]
enum Encoding {
    Undecided,
    Bytes,
    Utf16(fn([u8; 2]) -> u16),
}

impl<R: Read> Decoder<R> {
    pub fn new(source: R) -> Self {
        let (undecoded, decoded) = Default::default();
        Decoder { source, encoding: Encoding::Undecided, undecoded, decoded }
    }

    /// Passes UTF-16 through as well.
    pub fn disabled(source: R) -> Self {
        Decoder { encoding: Encoding::Bytes, ..Decoder::new(source) }
    }

    fn decode(&mut self, at_end: bool) {
        if let Encoding::Undecided = self.encoding {
            self.encoding = match self.undecoded[..] {
                [0xff | 0xfe] if !at_end => return,
                [0xff, 0xfe, ..] => Encoding::Utf16(u16::from_le_bytes),
                [0xfe, 0xff, ..] => Encoding::Utf16(u16::from_be_bytes),
                _ => Encoding::Bytes,
            };
        }
        let Encoding::Utf16(unit) = self.encoding else {
            self.decoded = std::mem::take(&mut self.undecoded).into();
            return;
        };
        let pairs = match self.undecoded.as_chunks().0 {
            // The other half of a surrogate pair is still to come.
            [whole @ .., last] if (0xd800..0xdc00).contains(&unit(*last)) => whole,
            whole => whole,
        };
        let mut text: String = char::decode_utf16(pairs.iter().map(|&pair| unit(pair)))
            .map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER))
            .collect();
        self.undecoded.drain(..2 * pairs.len());
        if at_end && !std::mem::take(&mut self.undecoded).is_empty() {
            text.push(char::REPLACEMENT_CHARACTER);
        }
        self.decoded = text.into_bytes().into();
    }
}

impl<R: Read> Read for Decoder<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.decoded.is_empty() {
            let count = self.source.read(buffer)?;
            if let Encoding::Bytes = self.encoding {
                return Ok(count);
            }
            self.undecoded.extend_from_slice(&buffer[..count]);
            self.decode(count == 0);
            if count == 0 {
                break;
            }
        }
        self.decoded.read(buffer)
    }
}
