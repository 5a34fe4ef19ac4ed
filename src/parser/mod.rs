//! A line of text to moves. It knows the syntax, in docs/playlists.md, and nothing of play.

mod cell;
mod error;
mod fast_path;
mod heading;
mod moves;
mod recovery;
mod syntax;
#[cfg(test)]
mod tests;
mod token;

pub use error::{PlaylistError, PlaylistErrorKind, Problem, SyntaxError};
pub use fast_path::Shapes;
pub use heading::{Heading, Headings};
pub use moves::{Moves, parse_line};
pub use recovery::stars_in;
pub use syntax::Syntax;
pub use token::{Token, token, without_comment};
