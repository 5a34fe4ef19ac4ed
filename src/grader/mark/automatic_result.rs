//! All that the grader found of one command or hand-in.

use super::status::MarkStatus;
use crate::grader::interface::Assessment;

pub struct AutomaticResult {
    /// What reports call it: the hand-in's path, or else the command.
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

/// What a hand-in held, and what was done with it. It is empty for a command.
#[derive(Default)]
pub struct FileDetails {
    /// The names of all that was handed in.
    pub files: Vec<String>,
    /// The file that the findings are about.
    pub chosen: Option<String>,
    /// What came of each other file that was tried, as a sentence.
    pub others: Vec<String>,
    /// A program did not build, and some code is in another encoding.
    pub may_build_as_utf8: bool,
    /// A program gave two answers to one input, and the reasons quote them.
    pub quotes_two_answers: bool,
    /// The name and the start of each source.
    pub sources: Vec<(String, String)>,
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
