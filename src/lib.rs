//! A tic-tac-toe referee.
//!
//! [`judge`] turns a playlist into the exercise's exact messages:
//!
//! ```
//! use triqui::{Wording, judge};
//!
//! let mut output = Vec::new();
//! judge("1.1\n1.1\n*\n".as_bytes(), &mut output, Wording::Statement)?;
//! assert_eq!(output, b"Failed movement of O\nWaiting for play ...\n");
//! # Ok::<(), triqui::JudgeError>(())
//! ```
//!
//! A [`Referee`] applies the rules one move at a time, with no I/O:
//!
//! ```
//! use triqui::{Cell, Event, Player, Referee, Status};
//!
//! let centre = Cell::new(2, 2).expect("2.2 is on the board");
//! let mut referee = Referee::new();
//! assert_eq!(referee.play(centre), Event::Placed(Player::X));
//! assert_eq!(referee.play(centre), Event::Failed(Player::O));
//! assert_eq!(referee.status(), Status::ToMove(Player::O));
//! ```
//!
//! A [`Board`] is read from nine cells, and judged with or without its history:
//!
//! ```
//! use triqui::{Board, Illegal, Player};
//!
//! let board: Board = "112221211".parse()?;
//! assert_eq!(board.winner(), Ok(Some(Player::O)));
//! assert_eq!(board.status(), Err(Illegal::PlayAfterWin));
//! # Ok::<(), triqui::GridError>(())
//! ```
//!
//! Code written against these items keeps working in later releases. Enums marked
//! `#[non_exhaustive]` may gain cases, and the text of an error may change.

#![deny(missing_docs)]

mod cli;
mod grade;
mod grid;
mod input;
mod json;
mod parser;
mod play;
mod playlist;
mod random;
mod render;
mod rules;
mod shell;
#[cfg(test)]
mod testing;
mod text;

#[doc(hidden)]
pub use cli::run as run_cli;
pub use grid::GridError;
pub use playlist::{JudgeError, PlaylistError, Wording, judge};
pub use rules::{Board, Cell, Event, Illegal, Outcome, Player, Referee, Status};
