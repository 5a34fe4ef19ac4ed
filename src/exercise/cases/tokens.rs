//! The numbers and words of a text, without colours, letter case or accents.

use std::iter;
use std::ops::Range;

use unicode_normalization::char::{canonical_combining_class, decompose_compatible};

use super::numbers::Tolerance;

/// Each of these ends a question or a label, such as `Mark 1:`.
const LABEL_ENDS: [char; 3] = [':', '>', '?'];

/// A text in lower case, without accents or colour codes.
pub struct Folded<'a> {
    original: &'a str,
    text: String,
}

#[derive(Clone, Copy)]
pub struct Token<'a> {
    /// A number has no zeros at the end of its fraction, so `3.50` is `3.5`.
    pub value: &'a str,
    /// As it stands in the folded text, and its offset there.
    pub written: &'a str,
    pub start: usize,
    pub is_number: bool,
    pub is_in_a_label: bool,
}

impl Token<'_> {
    /// `.5` is the same as `0.5`.
    pub fn has_value_of(&self, other: &Token) -> bool {
        let lacks_zero = |number: &str| number.trim_start_matches('-').starts_with('.');
        let is_short_for =
            |short: &str, long: &str| lacks_zero(short) && short.replace('.', "0.") == long;
        self.value == other.value
            || is_short_for(self.value, other.value)
            || is_short_for(other.value, self.value)
    }
}

impl<'a> Folded<'a> {
    pub fn new(original: &'a str) -> Folded<'a> {
        let mut text = String::with_capacity(original.len());
        for_each_folded(original, |_, letter| text.push(letter));
        Folded { original, text }
    }

    pub fn length(&self) -> usize {
        self.text.len()
    }

    pub fn tokens(&self, tolerance: Tolerance) -> impl Iterator<Item = Token<'_>> {
        let mut start = 0;
        let parts = self.text.split_inclusive(|it| it == '\n' || LABEL_ENDS.contains(&it));
        parts.flat_map(move |part| {
            start += part.len();
            tokens_of(part, start - part.len(), tolerance)
        })
    }

    /// Where `token` stands in the original text.
    pub fn place_of(&self, token: Token) -> Range<usize> {
        let (mut place, mut offset) = (0..0, 0);
        for_each_folded(self.original, |original, letter| {
            if offset == token.start {
                place.start = original.start;
            }
            if offset < token.start + token.written.len() {
                place.end = original.end;
            }
            offset += letter.len_utf8();
        });
        place
    }
}

/// `part` runs to the end of a line or of a label, and starts at `offset`.
fn tokens_of(part: &str, offset: usize, tolerance: Tolerance) -> impl Iterator<Item = Token<'_>> {
    let first = part.chars().find(|&it| it.is_alphanumeric() || it == '_');
    let is_in_a_label = part.ends_with(LABEL_ENDS) && first.is_some_and(char::is_alphabetic);
    let (mut at, mut before) = (0, None);
    iter::from_fn(move || {
        loop {
            let (start, rest) = (offset + at, &part[at..]);
            let first = rest.chars().next()?;
            let number = tolerance.number_length(before, rest);
            let word = rest.find(|it: char| !it.is_alphabetic()).unwrap_or(rest.len());
            let written = &rest[..number.max(word).max(first.len_utf8())];
            at += written.len();
            before = written.chars().next_back();
            if number > 0 || word > 0 {
                let value = if number > 0 { plain_number(written) } else { written };
                return Some(Token { value, written, start, is_number: number > 0, is_in_a_label });
            }
        }
    })
}

fn plain_number(number: &str) -> &str {
    let has_a_fraction = number.contains('.') && !number.contains('e');
    let trimmed = number.trim_end_matches('0').trim_end_matches('.');
    match if has_a_fraction { trimmed } else { number } {
        "" | "-" | "-0" => "0",
        plain => plain,
    }
}

/// Gives `take` each character of the folded text, with the place that it comes from.
fn for_each_folded(text: &str, mut take: impl FnMut(Range<usize>, char)) {
    let mut start = 0;
    while let Some(letter) = text[start..].chars().next() {
        let escape = escape_length(&text[start..]);
        let place = start..start + escape.unwrap_or(letter.len_utf8());
        start = place.end;
        match letter {
            _ if escape.is_some() => {}
            _ if letter.is_ascii() => take(place, letter.to_ascii_lowercase()),
            '\u{2212}' => take(place, '-'),
            _ => decompose_compatible(letter, |part| {
                if canonical_combining_class(part) == 0 {
                    // By way of upper case, `ß` becomes `ss`.
                    let lower = part.to_uppercase().flat_map(char::to_lowercase);
                    lower.for_each(|lower| take(place.clone(), lower));
                }
            }),
        }
    }
}

/// The length of the terminal's code, as for a colour, that starts `text`.
fn escape_length(text: &str) -> Option<usize> {
    let rest = text.strip_prefix("\x1b[")?;
    let rest = rest.trim_start_matches(|it: char| it.is_ascii_digit() || it == ';');
    rest.starts_with(|it: char| it.is_ascii_alphabetic()).then(|| text.len() - rest.len() + 1)
}
