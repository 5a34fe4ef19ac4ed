//! Why grading cannot go on, for everyone or for one submission.

use std::path::Path;
use std::{fmt, io};

use crate::text;

/// Why grading stopped. All but `Obstacle` are faults of triqui, its input or this machine.
#[derive(Debug, thiserror::Error)]
pub enum GradeError {
    #[error("{path}: {problem}")]
    File { path: String, problem: String },
    #[error("cannot run {program}: {problem}")]
    Run { program: String, problem: String },
    #[error("cannot write in the temporary folder: {}", .0.kind())]
    Scratch(io::Error),
    /// Why one submission could not be run.
    #[error("{0}")]
    Obstacle(#[from] Obstacle),
    #[error("VPL would read the message `{0}` as one of its own keys: reword it")]
    VplKey(String),
    /// Why a class was not marked to the end, and what became of its results.
    #[error("{0}")]
    Unfinished(String),
    #[error("interrupted")]
    Interrupted,
}

impl GradeError {
    pub fn file(path: &Path, problem: impl ToString) -> GradeError {
        GradeError::File { path: text::name(path), problem: problem.to_string() }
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
        Obstacle::review(format_args!("it needs something that is missing here: {error:.300}"))
    }

    pub fn scratch_error(error: io::Error) -> Obstacle {
        GradeError::Scratch(error).into()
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
