//! What a person may answer at each prompt. Each error says what is wrong.

use std::ops::RangeInclusive;

use crate::parser::{PlaylistErrorKind, parse_move};
use crate::rules::{Player, Square};
use crate::text::excerpt;

const NAME_LIMIT_CHARS: usize = 100;
const SIZES: RangeInclusive<u8> = 3..=20;

fn expected(what: &str, found: &str) -> String {
    match found {
        "" => format!("expected {what}, found nothing"),
        _ => format!("expected {what}, found `{}`", excerpt(found)),
    }
}

pub fn name(text: &str) -> Result<String, String> {
    match text.trim() {
        "" => Err("the name is empty".into()),
        name if name.contains(char::is_control) => Err("the name has a control character".into()),
        name if name.chars().count() > NAME_LIMIT_CHARS => {
            Err(format!("the name is longer than the limit of {NAME_LIMIT_CHARS} characters"))
        }
        name => Ok(name.to_owned()),
    }
}

pub fn letter(text: &str) -> Result<Player, String> {
    match text {
        "x" | "X" => Ok(Player::X),
        "o" | "O" => Ok(Player::O),
        _ => Err(expected("the letter x or o", text)),
    }
}

/// The length of a board's side, from `6` or `6x6`.
pub fn size(text: &str) -> Result<u8, String> {
    let side = |digits: &str| {
        if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(expected("a size like 3x3", text));
        }
        let side = digits.parse().ok().filter(|side| SIZES.contains(side));
        side.ok_or(format!("the size must be from {} to {}", SIZES.start(), SIZES.end()))
    };
    let (rows, columns) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let (rows, columns) = (side(rows.trim())?, side(columns.trim())?);
    if rows == columns { Ok(rows) } else { Err("the board must be square, like 4x4".into()) }
}

/// A letter, and perhaps a size. If a letter is `known`, the size is needed and the letter is not.
pub fn setup(text: &str, known: Option<Player>) -> Result<(Player, Option<u8>), String> {
    let (word, rest) = text.split_at(text.find(|c: char| !c.is_alphabetic()).unwrap_or(text.len()));
    let letter = match (word, known) {
        ("", Some(known)) => known,
        ("", None) => letter(text)?,
        _ => letter(word)?,
    };
    match rest.trim_start_matches(|c: char| c.is_whitespace() || matches!(c, ',' | ';')) {
        "" if known.is_none() => Ok((letter, None)),
        rest => Ok((letter, Some(size(rest)?))),
    }
}

pub fn square(text: &str, size: u8) -> Result<Square, String> {
    parse_move(text.as_bytes(), size).map_err(|error| match error.kind() {
        PlaylistErrorKind::OffBoard => error.message(),
        // The parser's other texts are about playlists, with their `2.3`, `*` and comments.
        _ => "expected one move, like 2,3".into(),
    })
}

pub fn another_round(text: &str) -> Result<bool, String> {
    match text.to_ascii_lowercase().as_str() {
        "y" | "yes" => Ok(true),
        "n" | "no" | "end" => Ok(false),
        _ => Err(expected("yes or no", text)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_letter_and_a_size() {
        for text in ["o 4x4", "O 4", "o,4X4", "o, 4 × 4", "o4"] {
            assert_eq!(setup(text, None), Ok((Player::O, Some(4))), "{text}");
        }
        let faults = [
            ("", "x or o, found nothing"),
            ("0 3x3", "x or o, found `0 3x3`"),
            ("xo 3", "x or o, found `xo`"),
            ("x 3x3x3", "like 3x3, found `3x3x3`"),
            ("x 3x4", "must be square"),
            ("x 2", "from 3 to 20"),
            ("x 21x21", "from 3 to 20"),
            ("x 99999999999999999999", "from 3 to 20"),
        ];
        for (text, fault) in faults {
            assert!(setup(text, None).unwrap_err().contains(fault), "{text}");
        }
    }

    #[test]
    fn the_letter_may_come_first_and_the_size_after() {
        assert_eq!(setup("o", None), Ok((Player::O, None)));
        assert_eq!(setup("20x20", Some(Player::O)), Ok((Player::O, Some(20))));
        assert_eq!(setup("x 20", Some(Player::O)), Ok((Player::X, Some(20))));
        assert_eq!(setup("", Some(Player::O)), Err(expected("a size like 3x3", "")));
    }

    #[test]
    fn names_are_trimmed_and_limited_in_characters() {
        assert_eq!(name(&format!(" {} ", "é".repeat(100))), Ok("é".repeat(100)));
        assert!(name(&"é".repeat(101)).unwrap_err().contains("longer"));
        assert!(name("a\u{9b}b").unwrap_err().contains("control"));
    }
}
