//! The rules of the game. Nothing here does I/O.

mod board;
mod cell;
#[cfg(feature = "cli")]
pub mod perfect;
mod referee;
#[cfg(feature = "play")]
pub mod scored;

pub use board::{Board, Illegal, Outcome, Player, Status};
pub use cell::{Cell, Cells, Square};
pub use referee::{ByStatus, Event, LastMoves, Referee, Tally};
