//! What triqui finds of one submission or command by itself, before any decision of the teacher's.

use super::status::MarkStatus;
use crate::grader::interface::Assessment;

pub struct AutomaticResult {
    /// What reports call it: the submission's path, or else the command.
    pub label: String,
    /// What a student runs to see the same: a file's name, or a command.
    pub program: String,
    pub status: MarkStatus,
    /// `None` where the program could not be tried.
    pub findings: Option<Findings>,
    pub details: FileDetails,
}

#[derive(Clone)]
pub enum Findings {
    Assessed(Box<Assessment>),
    /// With the compiler's message.
    BuildFailed(String),
}

/// The files of a submission, and which of them was marked. It is empty for a command.
#[derive(Default)]
pub struct FileDetails {
    /// The names of all that was handed in.
    pub files: Vec<String>,
    /// The file that was marked.
    pub chosen: Option<String>,
    /// What came of each other file that was tried, as a sentence.
    pub others: Vec<String>,
    /// A program did not build and some source is not in UTF-8, so converting it is worth a try.
    pub may_build_as_utf8: bool,
    /// The reason for the status quotes an input and two outputs, which may give a hidden case
    /// away.
    pub quotes_two_answers: bool,
    pub sources: Vec<SourceExcerpt>,
}

/// The start of a source file, for the teacher to read.
pub struct SourceExcerpt {
    pub name: String,
    pub text: String,
}

impl AutomaticResult {
    pub fn not_tried(label: String, reason: impl ToString) -> AutomaticResult {
        AutomaticResult {
            label,
            program: String::new(),
            status: MarkStatus::NeedsDecision(reason.to_string()),
            findings: None,
            details: FileDetails::default(),
        }
    }

    pub fn assessment(&self) -> Option<&Assessment> {
        self.findings.as_ref()?.assessment()
    }
}

impl Findings {
    pub fn assessment(&self) -> Option<&Assessment> {
        match self {
            Findings::Assessed(assessment) => Some(assessment),
            Findings::BuildFailed(_) => None,
        }
    }
}
