//! Why judging stops.

use std::io;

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
