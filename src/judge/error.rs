use std::{fmt, io};

use crate::parser::PlaylistError;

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

/// Something odd that did not stop the judge. It displays as `LINE: message`.
///
/// ```
/// let game = triqui::games("1.1".as_bytes(), Default::default()).next().unwrap()?;
/// assert!(game.warnings()[0].to_string().starts_with("1: no `*`"));
/// # Ok::<(), triqui::JudgeError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    pub(super) line: u64,
    pub(super) message: String,
}

impl Warning {
    /// The line, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// What was odd. The wording may change between releases.
    pub fn message(&self) -> &str {
        &self.message
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.line, self.message)
    }
}

/// Something to tell the user while judging goes on.
#[derive(Debug)]
pub enum Notice {
    Warning(Warning),
    /// Only under [`super::Options::keep_going`].
    Invalid(PlaylistError),
}
