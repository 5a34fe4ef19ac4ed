//! The three ways in which the judge can read a line.

use super::error::{PlaylistError, Problem};
use super::moves::{Moves, parse_line};
use crate::text::excerpt;

/// How the judge reads a playlist.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    /// Every form in docs/playlists.md.
    Any,
    /// Only the exercise's own form: `r.c` or `*`.
    Exact,
    /// Each line is a game, with or without its `*`.
    GameALine,
}

impl Syntax {
    /// Reads the moves of `line`, for the 3×3 board.
    pub fn parse(self, line: &[u8], moves: &mut Moves) -> Result<(), PlaylistError> {
        if self == Syntax::Exact {
            check_exact(line)?;
        }
        parse_line(line, 3, moves).map_err(|error| {
            if has_numbered_cells(line) {
                PlaylistError::new(1, 1, Problem::Numbered(excerpt(line)))
            } else {
                error
            }
        })?;
        if self == Syntax::GameALine {
            // `[]` is a game of no moves, where a blank line is nothing.
            moves.ends_game |= moves.is_list || !moves.squares.is_empty();
        }
        Ok(())
    }
}

/// Whether `line` starts like `5`, `5,1,9` or `519`: different digits, which make no pair.
fn has_numbered_cells(line: &[u8]) -> bool {
    let numbers = line.split(|byte| byte.is_ascii_alphabetic() || *byte == b'#').next();
    let numbers = numbers.unwrap_or_default();
    let digits: Vec<u8> = numbers.iter().copied().filter(u8::is_ascii_digit).take(10).collect();
    let are_different = (1..digits.len()).all(|index| !digits[..index].contains(&digits[index]));
    let is_a_list =
        numbers.iter().all(|byte| byte.is_ascii_digit() || b" \t,;->[]()\"'?*".contains(byte));
    let is_lone = digits.len() == 1 && !numbers.contains(&b',');
    are_different && is_a_list && (is_lone || digits.len() >= 3)
}

fn check_exact(line: &[u8]) -> Result<(), PlaylistError> {
    let offset = match line {
        [b'*'] | [b'0'..=b'9', b'.', b'0'..=b'9'] => return Ok(()),
        [b'0'..=b'9', b'.', b'0'..=b'9', ..] => 3,
        [b'0'..=b'9', b'.', ..] => 2,
        [b'0'..=b'9' | b'*', ..] => 1,
        _ => 0,
    };
    Err(PlaylistError::new(1, offset + 1, Problem::NotExact(excerpt(line))))
}
