//! Parses a line into moves, by the syntax in docs/playlists.md. It knows nothing of play.

mod error;
mod game_shapes;
mod heading;
mod line_shapes;
mod moves;
mod recovery;
mod syntax;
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
pub use syntax::Syntax;
use token::{Token, token};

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
        let square = parse_move(text.trim_end().as_bytes(), 3)?;
        Cell::at(square).ok_or(PlaylistError::new(1, 1, Problem::NotOneMove))
    }
}
