use std::io;

use crate::{input::LineError, parser::Problem};

/// Why judging stopped.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum JudgeError {
    /// The playlist is at fault.
    #[error(transparent)]
    Invalid(PlaylistError),
    /// The input could not be read.
    #[error("cannot read the playlist: {0}")]
    Read(io::Error),
    /// The output could not be written.
    #[error("cannot write the verdict: {0}")]
    Write(io::Error),
}

/// What is wrong with a playlist, and where. It displays as `LINE:COLUMN: message`.
#[derive(Debug, thiserror::Error)]
#[error("{line}:{column}: {fault}")]
pub struct PlaylistError {
    line: u64,
    column: usize,
    fault: Fault,
}

impl PlaylistError {
    pub(super) fn new(line: u64, column: usize, fault: Fault) -> PlaylistError {
        PlaylistError { line, column, fault }
    }

    /// The line, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The column, from 1, in characters.
    pub fn column(&self) -> usize {
        self.column
    }

    /// What is wrong and what was expected. The wording may change between releases.
    pub fn message(&self) -> String {
        self.fault.to_string()
    }
}

#[derive(Debug, thiserror::Error)]
pub(super) enum Fault {
    #[error(transparent)]
    Syntax(Problem),
    #[error("{}: expected a playlist, with a move on each line", LineError::TooLong)]
    LineTooLong,
    #[error("no playlist: expected moves like 2.3, one a line, ended by `*`")]
    NoPlaylist,
    #[error("the game that starts on line {0} has no end: expected `*` (was the input cut short?)")]
    Unended(u64),
    #[error("a game starts after a `*` on this line: expected each game to start on a new line")]
    SharesALine,
}

/// Something to tell the user while judging goes on.
#[derive(Debug)]
pub enum Notice {
    Warning {
        line: u64,
        message: String,
    },
    /// Only under [`super::Options::keep_going`].
    Invalid(PlaylistError),
}
