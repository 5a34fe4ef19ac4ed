//! The grader's kit: suites of cases, and marks for the programs that run them.

mod attempt;
mod case;
mod compare;
mod grader;
mod layout;
mod mark;
pub mod report;
mod rule;
mod run;
mod schedule;
mod shrink;
pub mod suite;

use std::{io, path::Path};

pub use case::Case;
pub use compare::Comparer;
pub use grader::Grader;
pub use layout::Layout;
pub use mark::Grade;
pub use run::{PLACEHOLDER, Program, end_all_programs};

use crate::{playlist::JudgeError, text};

/// A failure of the kit itself, never of the program under test.
#[derive(Debug, thiserror::Error)]
pub enum GradeError {
    #[error("{path}: {problem}")]
    File { path: String, problem: String },
    #[error("cannot run {program}: {error}")]
    Run { program: String, error: io::Error },
    #[error("cannot make a case: {0}")]
    Judge(#[from] JudgeError),
    #[error("VPL would read the message `{0}` as one of its own keys: reword it")]
    VplKey(String),
}

impl GradeError {
    fn file(path: &Path, problem: impl ToString) -> GradeError {
        GradeError::File { path: text::name(path), problem: problem.to_string() }
    }
}
