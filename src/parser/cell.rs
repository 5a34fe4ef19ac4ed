//! One move on its own, for the library's users.

use std::str::FromStr;

use super::{Moves, PlaylistError, Problem, parse_line};
use crate::rules::Cell;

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
        let mut moves = Moves::default();
        parse_line(text.trim_end().as_bytes(), 3, &mut moves)
            .map_err(|error| PlaylistError::new(1, error.column, error.problem))?;
        let cell = match moves.squares[..] {
            [square] if !moves.ends_game => Cell::at(square),
            _ => None,
        };
        cell.ok_or(PlaylistError::new(1, 1, Problem::NotOneMove))
    }
}
