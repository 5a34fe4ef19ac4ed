//! What became of one program or submission.

use super::findings::Findings;
use super::score::Score;
use crate::grade::Obstacle;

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

/// What a submission held and what was done with it. It is empty for a command.
#[derive(Default)]
pub struct Record {
    /// The names of all that was handed in.
    pub files: Vec<String>,
    /// A hash of the files' names and contents.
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
