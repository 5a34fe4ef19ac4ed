//! The rules of the game. Nothing here does I/O.

mod board;
mod cell;
#[cfg(feature = "cli")]
pub mod perfect;
mod player;
mod referee;
#[cfg(feature = "play")]
mod scored;
mod square;
mod tally;

pub use board::{Board, Illegal, Outcome, Status};
pub use cell::{Cell, Cells};
pub use player::Player;
pub use referee::{Event, Referee};
#[cfg(feature = "play")]
pub use scored::ScoredBoard;
pub use square::Square;
pub use tally::Tally;
