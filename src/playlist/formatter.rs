use std::{ffi::OsStr, io};

use super::{PlaylistError, game::Game};
use crate::rules::{Cell, Event};

/// Turns what the referee decided into output.
pub trait Formatter {
    /// Names the input that the next games come from.
    fn start_input(&mut self, name: &OsStr);

    /// `cell` has just been played in `game`.
    fn played(&mut self, game: &Game, cell: Cell, event: Event) -> io::Result<()>;

    fn ended(&mut self, game: &Game) -> io::Result<()>;

    /// `game` is invalid, and judging goes on.
    fn refused(&mut self, game: &Game, error: &PlaylistError) -> io::Result<()>;

    fn flush(&mut self) -> io::Result<()>;
}
