//! JSON Lines that are safe to show on a terminal.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::Serializer;
use serde_json::ser::Formatter;

use crate::text::steers_display;

/// `value` as one line of JSON, with its line end.
pub fn line(value: &impl Serialize) -> Vec<u8> {
    let mut line = Vec::new();
    // Writing to memory cannot fail.
    let _ = value.serialize(&mut Serializer::with_formatter(&mut line, TerminalSafe));
    line.push(b'\n');
    line
}

/// `text` as a JSON string.
pub fn quoted(text: &str) -> Vec<u8> {
    let mut json = line(&text);
    json.pop();
    json
}

/// Builds a JSON object by hand, for rows that come by the million. serde scans every key for
/// characters to escape, which takes longer than judging the game.
#[derive(Default)]
pub struct Object(Vec<u8>);

impl Object {
    /// Adds a value that is JSON already.
    #[inline(always)]
    pub fn json(&mut self, key: &str, value: &[u8]) -> &mut Object {
        self.0.push(if self.0.is_empty() { b'{' } else { b',' });
        self.0.push(b'"');
        self.0.extend_from_slice(key.as_bytes());
        self.0.extend_from_slice(b"\":");
        self.0.extend_from_slice(value);
        self
    }

    /// Adds a string that needs no escapes.
    #[inline(always)]
    pub fn word(&mut self, key: &str, word: &[u8]) -> &mut Object {
        self.json(key, b"\"").0.extend_from_slice(word);
        self.0.push(b'"');
        self
    }

    #[inline(always)]
    pub fn number(&mut self, key: &str, number: u64) -> &mut Object {
        match u8::try_from(number) {
            Ok(digit @ 0..=9) => self.json(key, &[b'0' + digit]),
            _ => self.json(key, itoa::Buffer::new().format(number).as_bytes()),
        }
    }

    /// Adds `error`, as the judge and `grid` both give it.
    pub fn error(&mut self, line: u64, column: usize, message: &str) -> &mut Object {
        let mut error = Object::default();
        error.number("line", line).number("column", column as u64);
        error.json("message", &quoted(message)).0.push(b'}');
        self.json("error", &error.0)
    }

    /// Writes the object, and empties it for the next.
    #[inline]
    pub fn write_line(&mut self, out: &mut impl Write) -> io::Result<()> {
        self.0.extend_from_slice(b"}\n");
        let written = out.write_all(&self.0);
        self.0.clear();
        written
    }
}

/// JSON itself escapes only the first 32 control characters; terminals obey more.
struct TerminalSafe;

impl Formatter for TerminalSafe {
    fn write_string_fragment<W>(&mut self, out: &mut W, fragment: &str) -> io::Result<()>
    where
        W: Write + ?Sized,
    {
        if fragment.bytes().all(|byte| byte < 0x7f) {
            return out.write_all(fragment.as_bytes());
        }
        fragment.chars().try_for_each(|c| {
            if steers_display(c) {
                write!(out, "\\u{:04x}", u32::from(c))
            } else {
                write!(out, "{c}")
            }
        })
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_control_character_is_escaped() {
        let out = super::line(&"é\x1b\x7f\u{9b}\"");
        assert_eq!(String::from_utf8(out).unwrap(), "\"é\\u001b\\u007f\\u009b\\\"\"\n");
    }
}
