//! The playlist exercise: moves in, the judge's messages out.
//!
//! ```text
//! suite ─▶ observer ─▶ compare ─▶ diagnosis ─▶ assessment
//! ```

mod by_rule;
mod compare;
mod diagnosis;
mod findings;
mod observation;
mod observer;
mod own;
mod suite;
#[cfg(test)]
mod tests;

pub use by_rule::Playlists;
pub use compare::Comparer;
pub use own::{OwnPlaylists, is_one_plain_game, objection};
pub use suite::Suite;
