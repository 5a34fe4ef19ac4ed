//! A tic-tac-toe referee.
//!
//! [`judge()`] turns a playlist into the exercise's exact messages:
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
//! use triqui::{Board, GridErrorKind, Illegal, Player};
//!
//! let board: Board = "112221211".parse()?;
//! assert_eq!(board.winner(), Ok(Some(Player::O)));
//! assert_eq!(board.status(), Err(Illegal::PlayAfterWin));
//! assert_eq!("1122".parse::<Board>().unwrap_err().kind(), GridErrorKind::Size);
//! # Ok::<(), triqui::GridError>(())
//! ```
//!
//! [`games()`] gives each game's result as a value, with the command's [`Options`].
//!
//! Enums marked `#[non_exhaustive]` may gain cases, and the text of an error may change. Any other
//! change that code must follow is in `docs/changelog.md`.
//!
//! All of this needs no Cargo feature. The default ones, `cli`, `grade` and `play`, build only the
//! command, so a library's user can turn them off with `default-features = false`.

#![deny(missing_docs)]
// Some core items are used only by optional features. The full build still finds dead code.
#![cfg_attr(not(all(feature = "grade", feature = "play")), allow(dead_code, unused_imports))]

/// A regular expression that is compiled when it is first used.
#[cfg(feature = "grade")]
macro_rules! regex {
    ($pattern:literal) => {{
        static REGEX: std::sync::LazyLock<regex_lite::Regex> =
            std::sync::LazyLock::new(|| regex_lite::Regex::new($pattern).expect("it is valid"));
        &*REGEX
    }};
}

#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "grade")]
mod encoding;
#[cfg(feature = "grade")]
mod exercise;
mod formatter;
#[cfg(feature = "grade")]
mod grader;
mod grid;
mod input;
#[cfg(feature = "cli")]
mod json;
mod judge;
mod parser;
#[cfg(feature = "play")]
mod play;
#[cfg(feature = "cli")]
mod render;
#[cfg(any(feature = "grade", feature = "play"))]
mod replace;
mod rules;
#[cfg(feature = "cli")]
mod shell;
#[cfg(test)]
mod testing;
mod text;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::run as run_cli;
pub use formatter::{Message, Messages, Wording};
pub use grid::{GridError, GridErrorKind};
pub use judge::{Games, JudgeError, JudgedGame, Options, games, judge};
pub use parser::{PlaylistError, PlaylistErrorKind};
pub use rules::{Board, Cell, Event, Illegal, Outcome, Player, Referee, Status};
