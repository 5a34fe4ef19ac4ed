//! The batch judge: playlists in, verdicts out.

mod games;
mod main_loop;
mod preamble;
#[cfg(all(test, feature = "cli"))]
mod tests;
mod whole_games;

use std::io::{self, Read, Write};

pub use games::{Games, JudgedGame, games};
pub use main_loop::judge_input;

use crate::formatter::{TextFormatter, Wording};
use crate::parser::{PlaylistError, Syntax};

/// Judges every game in `input` and writes the exercise's messages to `output`.
///
/// It takes every form of playlist that the `triqui` command takes, and flushes `output` before it
/// waits for more input. [`games()`] takes options.
///
/// # Errors
///
/// Stops at the first invalid game or failure of I/O. What was written before it stands.
pub fn judge(input: impl Read, output: impl Write, wording: Wording) -> Result<(), JudgeError> {
    let mut formatter = TextFormatter::new(output, wording.into(), false);
    judge_input(input, Options::default(), &mut formatter, &mut drop)
}

/// Why judging stopped. Its `source()` is the error that it holds.
///
/// ```
/// use std::error::Error;
///
/// let error = triqui::judge("4.4".as_bytes(), Vec::new(), Default::default()).unwrap_err();
/// assert!(matches!(error, triqui::JudgeError::Invalid(_)));
/// assert!(error.source().unwrap().is::<triqui::PlaylistError>());
/// ```
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum JudgeError {
    /// The playlist is at fault.
    #[error("{0}")]
    Invalid(#[source] PlaylistError),
    /// The input could not be read.
    #[error("cannot read the playlist: {0}")]
    Read(#[source] io::Error),
    /// The output could not be written.
    #[error("cannot write the verdict: {0}")]
    Write(#[source] io::Error),
}

/// The judge's options, as the command has them. All are off by default.
///
/// ```
/// let strict = triqui::Options::default().strict(true);
/// assert!(triqui::games("1,1\n*\n".as_bytes(), strict).next().unwrap().is_err());
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options {
    first: bool,
    strict: bool,
    lines: bool,
    keep_going: bool,
    typed: bool,
}

impl Options {
    /// Stops after the first game.
    #[must_use]
    pub fn first(self, first: bool) -> Options {
        Options { first, ..self }
    }

    /// Takes only the exercise's own form. It overrides [`Options::lines`].
    #[must_use]
    pub fn strict(self, strict: bool) -> Options {
        Options { strict, ..self }
    }

    /// Takes each line as one game, with or without its `*`.
    #[must_use]
    pub fn lines(self, lines: bool) -> Options {
        Options { lines, ..self }
    }

    /// Reports an invalid game and goes on with the next.
    #[must_use]
    pub fn keep_going(self, keep_going: bool) -> Options {
        Options { keep_going, ..self }
    }

    /// A person is typing, so a bad line is not held in case it is a title.
    pub(crate) fn typed(self, typed: bool) -> Options {
        Options { typed, ..self }
    }

    fn syntax(self) -> Syntax {
        match self {
            Options { strict: true, .. } => Syntax::Exact,
            Options { lines: true, .. } => Syntax::GameALine,
            _ => Syntax::Any,
        }
    }
}
