//! The playlist exercise: moves in, the judge's messages out.
//!
//! ```text
//! suite ─▶ observer ─▶ compare ─▶ diagnosis ─▶ assessment
//! ```

mod by_rule;
mod compare;
mod diagnosis;
mod findings;
mod own;
mod playlist_result;
mod runner;
mod suite;
#[cfg(test)]
mod tests;

pub use by_rule::Playlists;
pub use compare::MessageComparer;
pub use own::{OwnPlaylists, disagreement, is_one_plain_game};
pub use suite::Suite;
