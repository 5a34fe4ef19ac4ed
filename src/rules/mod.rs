//! The rules of the game. Nothing here does I/O.

mod board;
mod cell;
pub mod perfect;
mod player;
mod referee;
mod scored;
mod square;

pub use board::{Board, Illegal, Outcome, Status};
pub use cell::{Cell, Cells};
pub use player::Player;
pub use referee::{Event, Referee};
pub use scored::ScoredBoard;
pub use square::Square;
