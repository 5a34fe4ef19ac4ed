//! The part of Python's literal syntax that a history needs: strings, whole numbers and brackets.

use crate::input::TextError;
use crate::text::{excerpt, steers_display};

/// `text` as a Python string, on one line.
pub fn quoted(text: &str) -> String {
    let quote = if text.contains('\'') && !text.contains('"') { '"' } else { '\'' };
    let escaped = text.chars().map(|c| match c {
        _ if c == '\\' || c == quote => format!("\\{c}"),
        _ if steers_display(c) => format!("\\u{:04x}", u32::from(c)),
        _ => c.to_string(),
    });
    format!("{quote}{}{quote}", escaped.collect::<String>())
}

/// A place in a line. Spaces before any token are skipped.
#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    line_number: usize,
    line: &'a str,
    rest: &'a str,
}

impl<'a> Cursor<'a> {
    pub fn new(line_number: usize, line: &'a str) -> Self {
        Cursor { line_number, line, rest: line.trim_start() }
    }

    pub fn at_end(&self) -> bool {
        self.rest.is_empty()
    }

    pub fn error(&self, problem: &str) -> TextError {
        let column = self.line[..self.line.len() - self.rest.len()].chars().count() + 1;
        let problem = format!("{problem} (the history was left as it is)");
        TextError::Invalid { line: self.line_number, column, problem }
    }

    pub fn expected(&self, what: &str) -> TextError {
        self.error(&match self.rest {
            "" => format!("expected {what}, found the end of the line"),
            rest => format!("expected {what}, found `{}`", excerpt(rest)),
        })
    }

    /// Takes `symbol` if it comes next.
    pub fn take(&mut self, symbol: char) -> bool {
        self.rest.strip_prefix(symbol).map(|rest| self.rest = rest.trim_start()).is_some()
    }

    pub fn expect(&mut self, symbol: char) -> Result<(), TextError> {
        if self.take(symbol) { Ok(()) } else { Err(self.expected(&format!("`{symbol}`"))) }
    }

    /// Reads the items of a list or a tuple.
    pub fn sequence<T>(
        &mut self,
        item: impl FnMut(&mut Self) -> Result<T, TextError>,
    ) -> Result<Vec<T>, TextError> {
        let (open, close) = if self.rest.starts_with('(') { ('(', ')') } else { ('[', ']') };
        self.items(open, close, item)
    }

    /// Reads items between brackets, apart by commas, perhaps with a comma after the last.
    pub fn items<T>(
        &mut self,
        open: char,
        close: char,
        mut item: impl FnMut(&mut Self) -> Result<T, TextError>,
    ) -> Result<Vec<T>, TextError> {
        self.expect(open)?;
        let mut items = Vec::new();
        while !self.take(close) {
            items.push(item(self)?);
            if !self.take(',') {
                self.expect(close)?;
                break;
            }
        }
        Ok(items)
    }

    pub fn number(&mut self) -> Result<u64, TextError> {
        let rest = self.rest.trim_start_matches(|c: char| c.is_ascii_digit());
        let digits = &self.rest[..self.rest.len() - rest.len()];
        let number =
            digits.parse().map_err(|_| self.expected("a whole number from 0 to 2^64 - 1"))?;
        self.rest = rest.trim_start();
        Ok(number)
    }

    pub fn string(&mut self) -> Result<String, TextError> {
        let mut chars = self.rest.strip_prefix('u').unwrap_or(self.rest).chars();
        let quote = chars.next().filter(|c| matches!(c, '\'' | '"'));
        let quote = quote.ok_or_else(|| self.expected("a text in quotes"))?;
        // UTF-16, because `json.dumps` escapes a character as two halves.
        let mut units = Vec::new();
        loop {
            let code = match chars.next().ok_or_else(|| self.error("this quote is never closed"))? {
                c if c == quote => break,
                '\\' => {
                    unescape(&mut chars).ok_or_else(|| self.error("this text has a bad escape"))?
                }
                c => c.into(),
            };
            match char::from_u32(code) {
                Some(c) => units.extend_from_slice(c.encode_utf16(&mut [0; 2])),
                None => units.push(code as u16),
            }
        }
        let text =
            String::from_utf16(&units).map_err(|_| self.error("this text has half a character"))?;
        self.rest = chars.as_str().trim_start();
        Ok(text)
    }
}

/// The code point that follows a backslash.
fn unescape(chars: &mut std::str::Chars) -> Option<u32> {
    let text = chars.as_str();
    let (digits, radix, skipped) = match text.chars().next()? {
        'x' => (2, 16, 1),
        'u' => (4, 16, 1),
        'U' => (8, 16, 1),
        '0'..='7' => (text.chars().take(3).take_while(|c| c.is_digit(8)).count(), 8, 0),
        'N' => return None,
        letter => {
            let known =
                r#"\'"abfnrtv"#.find(letter).map(|index| b"\\'\"\x07\x08\x0c\n\r\t\x0b"[index]);
            *chars = text[usize::from(known.is_some())..].chars();
            // Python keeps a backslash that starts no escape.
            return Some(known.unwrap_or(b'\\').into());
        }
    };
    let (number, rest) = text[skipped..].split_at_checked(digits)?;
    *chars = rest.chars();
    let code =
        number.chars().try_fold(0, |code, digit| Some(code * radix + digit.to_digit(radix)?))?;
    (code <= char::MAX.into()).then_some(code)
}
