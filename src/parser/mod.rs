//! A line of text to moves. It knows the syntax, in docs/playlists.md, and nothing of play.

mod error;
mod heading;
mod moves;
pub mod plain;
#[cfg(test)]
mod tests;
mod token;

pub use error::{Problem, SyntaxError};
pub use heading::Headings;
pub use moves::{Moves, parse_exact, parse_line};
pub use token::ends_in_star;
