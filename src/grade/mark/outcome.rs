//! What became of one program or submission.

use std::{fmt, io};

use serde::Serialize;

use super::{findings::Findings, score::Score};
use crate::grade::GradeError;

pub struct Grade {
    /// What reports call it: the submission's path, or else the command.
    pub label: String,
    pub result: Result<Marked, Obstacle>,
    pub record: Record,
}

#[derive(Clone)]
pub struct Marked {
    pub findings: Findings,
    pub score: Score,
    /// What a student runs to see the same: a file's name, or a command.
    pub program: String,
}

/// Why a submission has no score.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Obstacle {
    /// It is the student's fault, as the compiler's message shows, and the mark is 0.
    #[error("{0}")]
    BuildFailed(String),
    /// A person must decide, for this reason, and there is no mark.
    #[error("{0}")]
    NeedsReview(String),
}

/// What a submission held and what was done with it. It is empty for a command.
#[derive(Default)]
pub struct Record {
    /// The names of all that was handed in.
    pub files: Vec<String>,
    /// It differs between any two submissions that differ.
    pub fingerprint: String,
    /// Each file that was tried, and what came of it.
    pub tried: Vec<(String, String)>,
    /// The file that the result is about.
    pub chosen: Option<String>,
    /// The other files that play just as it does.
    pub alike: Vec<String>,
    /// The name and the start of each source.
    pub sources: Vec<(String, String)>,
}

/// What a teacher wrote for one student. At least one of the options is there.
#[derive(Clone, Debug, Serialize)]
pub struct Decision {
    pub file: Option<String>,
    pub mark: Option<f64>,
    /// What `mark` is out of.
    pub max: f64,
    pub comment: Option<String>,
}

impl Decision {
    /// The teacher's mark. On another scale than its own, it has two decimals at most.
    pub fn out_of(&self, max: f64) -> Option<f64> {
        let rescaled = |mark: f64| (mark / self.max * max * 100.0).round() / 100.0;
        self.mark.map(|mark| if max == self.max { mark } else { rescaled(mark).min(max) })
    }
}

impl Obstacle {
    pub fn review(reason: impl fmt::Display) -> Obstacle {
        Obstacle::NeedsReview(reason.to_string())
    }

    pub fn lacking(error: &str) -> Obstacle {
        Obstacle::review(format_args!("it needs something that is missing here: {error:.300}"))
    }

    pub fn no_room(error: io::Error) -> Obstacle {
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

impl Grade {
    pub fn out_of(&self, max: f64) -> Option<f64> {
        match &self.result {
            Ok(marked) => Some(marked.score.out_of(max)),
            Err(Obstacle::BuildFailed(_)) => Some(0.0),
            Err(Obstacle::NeedsReview(_)) => None,
        }
    }

    pub fn is_full(&self) -> bool {
        self.result.as_ref().is_ok_and(|marked| marked.score.is_full())
    }

    /// The file that was marked, if there were others that could have been.
    pub fn chosen_of_several(&self) -> Option<&str> {
        let has_mark = self.out_of(1.0).is_some();
        self.record.chosen.as_deref().filter(|_| has_mark && self.record.tried.len() > 1)
    }
}
