//! What the referee decided, as output: the exercise's messages, JSON, or an explanation.

#[cfg(feature = "cli")]
mod explain;
mod failed_moves;
#[cfg(feature = "cli")]
mod game_rows;
mod messages;
#[cfg(feature = "cli")]
mod messages_file;
mod verdicts;

use std::{ffi::OsStr, io};

pub use failed_moves::FailedMoves;
pub use messages::{Message, Messages, Wording};
pub use verdicts::TextFormatter;
#[cfg(feature = "cli")]
pub use {explain::Explainer, game_rows::JsonFormatter, messages_file::MessagesError};

use crate::{
    parser::PlaylistError,
    rules::{Cell, Event, Tally},
};

/// Turns what the referee decided into output.
pub trait Formatter {
    /// Names the input that the next games come from.
    fn start_input(&mut self, name: &OsStr);

    /// `cell` has just been played in `game`.
    fn played(&mut self, game: &Tally, cell: Cell, event: Event) -> io::Result<()>;

    fn ended(&mut self, game: &Tally) -> io::Result<()>;

    /// `game` is invalid, and judging goes on.
    fn refused(&mut self, game: &Tally, error: &PlaylistError) -> io::Result<()>;

    fn flush(&mut self) -> io::Result<()>;
}

impl<F: Formatter> Formatter for &mut F {
    fn start_input(&mut self, name: &OsStr) {
        F::start_input(self, name);
    }

    #[inline(always)]
    fn played(&mut self, game: &Tally, cell: Cell, event: Event) -> io::Result<()> {
        F::played(self, game, cell, event)
    }

    #[inline(always)]
    fn ended(&mut self, game: &Tally) -> io::Result<()> {
        F::ended(self, game)
    }

    fn refused(&mut self, game: &Tally, error: &PlaylistError) -> io::Result<()> {
        F::refused(self, game, error)
    }

    fn flush(&mut self) -> io::Result<()> {
        F::flush(self)
    }
}
