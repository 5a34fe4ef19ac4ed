//! Why grading cannot go on, for everyone or for one program.

use std::path::Path;
use std::{fmt, io};

use crate::text;

/// A fault of triqui's input or of this machine, or an interruption.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct GradeError(String);

impl GradeError {
    pub fn new(problem: impl fmt::Display) -> GradeError {
        GradeError(problem.to_string())
    }

    pub fn file(path: &Path, problem: impl fmt::Display) -> GradeError {
        GradeError(format!("{}: {problem}", text::name(path)))
    }

    /// Students may read this, so it has no path.
    pub fn scratch(error: io::Error) -> GradeError {
        GradeError(format!("cannot write in the temporary folder: {}", error.kind()))
    }
}

/// Why a program could not be assessed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RunError {
    /// It does not compile. The text is the compiler's message.
    #[error("{0}")]
    BuildFailed(String),
    /// It gave two different answers to one input. The text quotes both.
    #[error("{0}")]
    Nondeterministic(String),
    /// The machine or triqui's own input is at fault, and not the program.
    #[error("{0}")]
    System(#[from] GradeError),
}
