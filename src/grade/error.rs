//! Why grading cannot go on, for everyone or for one submission.

use std::path::Path;
use std::{fmt, io};

use crate::text;

#[derive(Debug, thiserror::Error)]
pub enum GradeError {
    /// A fault of triqui's input or of this machine, or an interruption.
    #[error("{0}")]
    Trouble(String),
    #[error("{0}")]
    Obstacle(#[from] Obstacle),
}

impl GradeError {
    pub fn file(path: &Path, problem: impl fmt::Display) -> GradeError {
        GradeError::Trouble(format!("{}: {problem}", text::name(path)))
    }

    /// Students may read this, so it has no path.
    pub fn scratch(error: io::Error) -> GradeError {
        GradeError::Trouble(format!("cannot write in the temporary folder: {}", error.kind()))
    }
}

/// Why a submission was not marked on its output.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Obstacle {
    /// It is the student's fault, as the compiler's message shows, and the mark is 0.
    #[error("{0}")]
    BuildFailed(String),
    /// A person must decide, for this reason, and there is no mark.
    #[error("{0}")]
    NeedsReview(String),
}

impl Obstacle {
    pub fn review(reason: impl fmt::Display) -> Obstacle {
        Obstacle::NeedsReview(reason.to_string())
    }

    pub fn missing_dependency(error: &str) -> Obstacle {
        Obstacle::review(format_args!("it needs something missing or different here: {error:.300}"))
    }
}

impl From<GradeError> for Obstacle {
    fn from(error: GradeError) -> Obstacle {
        match error {
            GradeError::Obstacle(obstacle) => obstacle,
            trouble => Obstacle::review(trouble),
        }
    }
}
