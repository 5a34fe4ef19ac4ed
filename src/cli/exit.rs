//! Diagnostics and the exit code.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

const WARNING_LIMIT: u64 = 10;

#[derive(Debug, thiserror::Error)]
pub enum CommandError {
    /// The thing judged is at fault: exit 1.
    #[error("{0}")]
    Invalid(String),
    /// triqui could not do its job: exit 2.
    #[error("{0}")]
    Trouble(String),
    #[error("cannot write to standard output: {0}")]
    Output(io::Error),
}

impl CommandError {
    pub fn trouble(error: impl Display) -> CommandError {
        CommandError::Trouble(error.to_string())
    }
}

#[cfg(feature = "grade")]
impl From<crate::grader::GradeError> for CommandError {
    fn from(error: crate::grader::GradeError) -> CommandError {
        CommandError::trouble(error)
    }
}

/// The exit code so far, which only rises, and the count of warnings.
#[derive(Default)]
pub struct Exit {
    code: u8,
    warnings: u64,
}

impl Exit {
    pub fn at_fault(&mut self) {
        self.code = self.code.max(1);
    }

    pub fn trouble(&mut self) {
        self.code = 2;
    }

    pub fn report(&mut self, failure: CommandError) {
        match &failure {
            // A closed pipe, as after `head`, is no error.
            CommandError::Output(error) if error.kind() == ErrorKind::BrokenPipe => return,
            CommandError::Invalid(_) => self.at_fault(),
            CommandError::Trouble(_) | CommandError::Output(_) => self.trouble(),
        }
        tell(failure);
    }

    pub fn warn(&mut self, place: impl Display, warning: impl Display) {
        self.warnings += 1;
        if self.warnings <= WARNING_LIMIT {
            tell(format_args!("{place}: warning: {warning}"));
        }
    }

    pub fn code(self) -> ExitCode {
        match self.warnings.saturating_sub(WARNING_LIMIT) {
            0 => {}
            1 => tell("1 more warning not shown"),
            hidden => tell(format_args!("{hidden} more warnings not shown")),
        }
        ExitCode::from(self.code)
    }
}

/// Writes one line to standard error. If that fails, there is nowhere left to say so.
pub fn tell(message: impl Display) {
    let _ = io::stderr().write_all(format!("triqui: {message}\n").as_bytes());
}
