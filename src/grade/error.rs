//! Why grading cannot go on.

use std::{io, path::Path};

use crate::{grade::mark::Obstacle, judge::JudgeError, text};

/// A failure of triqui, its input or this machine, and never of the program under test.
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
    #[error("cannot make a case: {0}")]
    Judge(#[from] JudgeError),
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
