//! The rules of the game. Nothing here does I/O.

mod board;
mod cell;
mod player;
mod referee;

pub use board::{Board, Illegal, Outcome, Status};
pub use cell::{Cell, Cells, Square};
pub use player::Player;
pub use referee::{Event, Referee};
