//! What the referee decided, as output: the exercise's messages, JSON, or an explanation.

#[cfg(feature = "cli")]
pub mod explain;
#[cfg(feature = "cli")]
pub mod json;
mod messages;
#[cfg(feature = "cli")]
mod messages_file;
mod verdicts;

use std::ffi::OsStr;
use std::io;

pub use messages::{Message, Messages, Wording};
pub use verdicts::TextFormatter;

use crate::parser::{Notice, PlaylistError};
use crate::rules::{Cell, Event, Player, Tally};

/// Turns the judge's updates into output.
pub trait Formatter {
    /// The judge calls this for every move, so the formatters that must be fast inline it.
    fn show(&mut self, update: Update) -> io::Result<()>;
}

/// What the judge tells a formatter.
pub enum Update<'a> {
    /// The next games come from the input of this name.
    Input(&'a OsStr),
    /// This cell has just been played.
    Played(&'a Tally, Cell, Event),
    Ended(&'a Tally),
    /// The game is invalid, and judging goes on. Its error follows as a notice.
    Refused(&'a Tally, &'a PlaylistError),
    Notice(Notice),
    /// All output so far must be written, as the judge is about to wait or to stop.
    Flush,
}

/// Who made each failed move of a game, run-length encoded to stay small.
#[derive(Clone, Debug, Default)]
pub struct FailedMoves(Vec<(Player, u64)>);

impl FailedMoves {
    pub fn push(&mut self, player: Player) {
        match self.0.last_mut() {
            Some((last, count)) if *last == player => *count += 1,
            _ => self.0.push((player, 1)),
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = Player> {
        self.0.iter().flat_map(|&(player, count)| (0..count).map(move |_| player))
    }
}
