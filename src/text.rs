//! Other people's text, made safe to show.

use std::ffi::OsStr;
use std::fmt::Write;

const EXCERPT_CHARS: usize = 40;
const ITEMS_LISTED: usize = 8;

/// `bytes` with escapes in place of whatever could steer a terminal or is not UTF-8.
pub fn printable(bytes: impl AsRef<[u8]>) -> String {
    escape(bytes.as_ref(), steers_display)
}

/// A path or an argument, as [`printable`] text.
pub fn name(name: impl AsRef<OsStr>) -> String {
    printable(name.as_ref().as_encoded_bytes())
}

/// Like [`printable`], and also spells out characters that look like a space or like nothing.
pub fn visible(bytes: impl AsRef<[u8]>) -> String {
    escape(bytes.as_ref(), |c| {
        steers_display(c)
            || (c.is_whitespace() && c != ' ')
            || matches!(c, '\u{ad}' | '\u{200b}'..='\u{200d}' | '\u{2060}' | '\u{feff}')
    })
}

/// The [`visible`] start of `bytes`, short enough to quote in a message.
pub fn excerpt(bytes: impl AsRef<[u8]>) -> String {
    let bytes = bytes.as_ref();
    let start = &bytes[..bytes.len().min(4 * (EXCERPT_CHARS + 1))];
    shorten(visible(start), EXCERPT_CHARS)
}

/// An [`excerpt`] of each of two texts, from shortly before the first place where they differ.
pub fn where_they_differ(first: &str, second: &str) -> [String; 2] {
    let alike = first.chars().zip(second.chars()).take_while(|(a, b)| a == b).count();
    let skipped = if alike < EXCERPT_CHARS * 3 / 4 { 0 } else { alike - EXCERPT_CHARS / 4 };
    let start = if skipped > 0 { "…" } else { "" };
    let rest = |text: &str| String::from_iter(text.chars().skip(skipped));
    [first, second].map(|text| format!("{start}{}", excerpt(rest(text))))
}

/// `text` cut to `chars` characters, with an ellipsis if that lost any.
pub fn shorten(mut text: String, chars: usize) -> String {
    if let Some((cut, _)) = text.char_indices().nth(chars) {
        text.replace_range(cut.., "…");
    }
    text
}

/// The column, from 1 and in characters, of the byte at `offset` in `line`.
pub fn column(line: &[u8], offset: usize) -> usize {
    let before = line.get(..offset).unwrap_or(line).utf8_chunks();
    1 + before.map(|chunk| chunk.valid().chars().count() + chunk.invalid().len()).sum::<usize>()
}

/// The length in bytes of the first character of `text`, which need not be UTF-8.
#[inline(always)]
pub fn character_length(text: &[u8]) -> usize {
    match text {
        [0xc2..0xe0, 0x80..0xc0, ..] => 2,
        [0xe0..0xf0, 0x80..0xc0, 0x80..0xc0, ..] => 3,
        [0xf0..0xf5, 0x80..0xc0, 0x80..0xc0, 0x80..0xc0, ..] => 4,
        _ => text.len().min(1),
    }
}

/// The length in bytes of the space or tab that starts `text`, if one does.
///
/// Unicode's other spaces count, and so does the no-break space of the legacy encodings.
#[inline]
pub fn space_length(text: &[u8]) -> Option<usize> {
    match text {
        [b' ' | b'\t' | 0xa0, ..] => Some(1),
        [0xc2, 0xa0, ..] => Some(2),
        [0xe2, 0x80, 0x80..=0x8a | 0xaf, ..] | [0xe3, 0x80, 0x80, ..] => Some(3),
        _ => None,
    }
}

/// Whether `text` has three letters in a row. A byte that was not UTF-8 counts as an accented one.
pub fn has_a_word(text: &str) -> bool {
    let is_letter = |c: char| c.is_alphabetic() || c == char::REPLACEMENT_CHARACTER;
    text.split(|c| !is_letter(c)).any(|letters| letters.chars().count() >= 3)
}

/// "1 move", "2 moves".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The first few `items`, made [`printable`], and a count of the rest.
pub fn listed(items: impl IntoIterator<Item = impl AsRef<[u8]>>, separator: &str) -> String {
    let mut items = items.into_iter();
    let shown: Vec<String> = items.by_ref().take(ITEMS_LISTED).map(printable).collect();
    match items.count() {
        0 => shown.join(separator),
        more => format!("{} and {more} more", shown.join(separator)),
    }
}

/// Control characters, line separators and the marks that reorder text or set its direction.
pub fn steers_display(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

fn escape(bytes: &[u8], needs_escape: impl Fn(char) -> bool) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        for c in chunk.valid().chars() {
            match c {
                _ if !needs_escape(c) => text.push(c),
                _ if c.is_ascii() => text.extend((c as u8).escape_ascii().map(char::from)),
                _ => text.extend(c.escape_unicode()),
            }
        }
        // Writing to a string cannot fail.
        let _ = write!(text, "{}", chunk.invalid().escape_ascii());
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_what_could_steer_a_terminal() {
        assert_eq!(printable(b"a\x1b[2J\t\xff"), r"a\x1b[2J\t\xff");
        assert_eq!(printable("é\u{9b}\u{202e}名"), r"é\u{9b}\u{202e}名");
        assert_eq!(printable("\u{200e}\u{200f}\u{61c}"), r"\u{200e}\u{200f}\u{61c}");
    }

    #[test]
    fn excerpts_are_short_and_show_invisible_characters() {
        assert_eq!(excerpt("1\u{200b}\u{a0}"), r"1\u{200b}\u{a0}");
        assert_eq!(excerpt("𝄞".repeat(500)), "𝄞".repeat(40) + "…");
    }

    #[test]
    fn columns_count_characters() {
        assert_eq!(column("1.1 → x".as_bytes(), 8), 7);
        assert_eq!(column(b"\xa0\xa0x", 2), 3);
    }
}
