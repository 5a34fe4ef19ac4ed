//! What a person may answer at each prompt. Each error says what is wrong.

use std::{ops::RangeInclusive, str::FromStr};

use crate::{
    parser::{Moves, parse_line},
    rules::{Player, Square},
    text::excerpt,
};

const NAME_LIMIT_CHARS: usize = 100;
const SIZES: RangeInclusive<u8> = 3..=20;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadAnswer {
    #[error("the name is empty")]
    EmptyName,
    #[error("the name has a control character")]
    ControlInName,
    #[error("the name is longer than the limit of {NAME_LIMIT_CHARS} characters")]
    LongName,
    #[error("the answer is not UTF-8 text")]
    NotUtf8,
    #[error("expected the letter x or o, found {}", found(.0))]
    Letter(String),
    #[error("expected a size like 3x3, found {}", found(.0))]
    Size(String),
    #[error("the board must be square, like 4x4")]
    NotSquare,
    #[error("the size must be from {} to {}", SIZES.start(), SIZES.end())]
    SizeRange,
    #[error("the command line has already set the {0}")]
    AlreadySet(&'static str),
    #[error("{0}")]
    Move(String),
    #[error("expected one move, like 2,3")]
    NotOneMove,
    /// A whole question, which is asked in place of the usual one.
    #[error(
        "Unfortunately, the ({},{}) move you have entered is already used, please enter a new move:",
        .0.row, .0.column
    )]
    Taken(Square),
    #[error("expected yes or no, found {}", found(.0))]
    YesOrNo(String),
}

fn found(text: &str) -> String {
    if text.is_empty() { "nothing".to_owned() } else { format!("`{}`", excerpt(text)) }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Name(String);

impl Name {
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl FromStr for Name {
    type Err = BadAnswer;

    fn from_str(text: &str) -> Result<Name, BadAnswer> {
        match text.trim() {
            "" => Err(BadAnswer::EmptyName),
            name if name.contains(char::is_control) => Err(BadAnswer::ControlInName),
            name if name.chars().count() > NAME_LIMIT_CHARS => Err(BadAnswer::LongName),
            name => Ok(Name(name.to_owned())),
        }
    }
}

/// The length of a board's side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size(pub(super) u8);

impl FromStr for Size {
    type Err = BadAnswer;

    fn from_str(text: &str) -> Result<Size, BadAnswer> {
        let side = |side: &str| match side.trim() {
            digits if !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()) => {
                digits.parse().ok().filter(|side| SIZES.contains(side)).ok_or(BadAnswer::SizeRange)
            }
            _ => Err(BadAnswer::Size(text.to_owned())),
        };
        let (rows, columns) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        match (side(rows)?, side(columns)?) {
            (rows, columns) if rows == columns => Ok(Size(rows)),
            _ => Err(BadAnswer::NotSquare),
        }
    }
}

pub fn letter(text: &str) -> Result<Player, BadAnswer> {
    match text {
        "x" | "X" => Ok(Player::X),
        "o" | "O" => Ok(Player::O),
        _ => Err(BadAnswer::Letter(text.to_owned())),
    }
}

/// A letter, and perhaps a size.
pub type Setup = (Player, Option<Size>);

/// The letter may be left out if one is `known`.
pub fn setup(text: &str, known: Option<Player>) -> Result<Setup, BadAnswer> {
    let is_gap = |c: char| c.is_whitespace() || matches!(c, ',' | ';');
    let (first, rest) =
        text.split_at(text.find(|c: char| !c.is_alphabetic()).unwrap_or(text.len()));
    let letter = match known {
        Some(letter) if first.is_empty() => letter,
        _ => letter(if first.is_empty() { text } else { first })?,
    };
    match rest.trim_start_matches(is_gap) {
        "" if known.is_none() => Ok((letter, None)),
        size => Ok((letter, Some(size.parse()?))),
    }
}

pub fn square(line: &[u8], size: u8) -> Result<Square, BadAnswer> {
    use crate::parser::Problem::{AfterStar, Stray};
    let mut moves = Moves::default();
    parse_line(line, size, &mut moves).map_err(|error| match error.problem {
        // Their texts speak of `*` and comments, which belong to playlists.
        Stray(_) | AfterStar(_) => BadAnswer::NotOneMove,
        problem => BadAnswer::Move(problem.to_string()),
    })?;
    match moves.squares[..] {
        [square] if !moves.ends_game => Ok(square),
        _ => Err(BadAnswer::NotOneMove),
    }
}

pub fn another_round(text: &str) -> Result<bool, BadAnswer> {
    match text.to_ascii_lowercase().as_str() {
        "y" | "yes" => Ok(true),
        "n" | "no" | "end" | "quit" => Ok(false),
        _ => Err(BadAnswer::YesOrNo(text.to_owned())),
    }
}

/// An answer as trimmed text.
pub fn text(line: &[u8]) -> Result<&str, BadAnswer> {
    str::from_utf8(line).map(str::trim).map_err(|_| BadAnswer::NotUtf8)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_letter_and_a_size() {
        for text in ["o 4x4", "O 4", "o,4X4", "o, 4 × 4", "o4"] {
            assert_eq!(setup(text, None), Ok((Player::O, Some(Size(4)))), "{text}");
        }
        let faults = [
            ("", BadAnswer::Letter(String::new())),
            ("0 3x3", BadAnswer::Letter("0 3x3".into())),
            ("xo 3", BadAnswer::Letter("xo".into())),
            ("x 3x3x3", BadAnswer::Size("3x3x3".into())),
            ("x 3x4", BadAnswer::NotSquare),
            ("x 2", BadAnswer::SizeRange),
            ("x 21x21", BadAnswer::SizeRange),
            ("x 99999999999999999999", BadAnswer::SizeRange),
        ];
        for (text, fault) in faults {
            assert_eq!(setup(text, None), Err(fault), "{text}");
        }
    }

    #[test]
    fn the_letter_may_come_first_and_the_size_after() {
        assert_eq!(setup("o", None), Ok((Player::O, None)));
        assert_eq!(setup("20x20", Some(Player::O)), Ok((Player::O, Some(Size(20)))));
        assert_eq!(setup("x 20", Some(Player::O)), Ok((Player::X, Some(Size(20)))));
        assert_eq!(setup("", Some(Player::O)), Err(BadAnswer::Size(String::new())));
    }

    #[test]
    fn names_are_trimmed_and_limited_in_characters() {
        assert_eq!(format!(" {} ", "é".repeat(100)).parse(), Ok(Name("é".repeat(100))));
        assert_eq!("é".repeat(101).parse::<Name>(), Err(BadAnswer::LongName));
        assert_eq!("a\u{9b}b".parse::<Name>(), Err(BadAnswer::ControlInName));
    }
}
