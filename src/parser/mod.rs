//! Parses a line into moves, by the syntax in docs/playlists.md. It knows nothing of play.

mod error;
mod game_shapes;
mod heading;
mod line_shapes;
mod moves;
mod recovery;
#[cfg(test)]
mod tests;
mod token;

use std::str::FromStr;

pub use error::{PlaylistError, PlaylistErrorKind, Problem};
pub use game_shapes::GameShapes;
pub use heading::{Heading, starts_with_a_word};
pub use line_shapes::LineShapes;
pub use moves::{Moves, parse_line, parse_move};
pub use recovery::stars_in;
use token::{Token, token};

use crate::rules::Cell;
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

/// Reads one move, in any form that a playlist takes.
///
/// ```
/// use triqui::{Cell, PlaylistErrorKind};
///
/// assert_eq!("(2, 3)".parse().ok(), Cell::new(2, 3));
/// assert_eq!("4.1".parse::<Cell>().unwrap_err().kind(), PlaylistErrorKind::OffBoard);
/// assert!("1.1 2.2".parse::<Cell>().is_err());
/// ```
impl FromStr for Cell {
    type Err = PlaylistError;

    fn from_str(text: &str) -> Result<Cell, PlaylistError> {
        let square = parse_move(text.trim_end().as_bytes(), 3)?;
        Cell::at(square).ok_or(PlaylistError::new(1, 1, Problem::NotOneMove))
    }
}
