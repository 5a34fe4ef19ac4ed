//! What became of one program or submission.

use super::{Terms, findings::Findings, run::Replay, score::Score};

pub struct Grade {
    /// What reports call it: the submission's path, or else the command.
    pub label: String,
    pub result: Result<Marked, Obstacle>,
}

pub struct Marked {
    pub findings: Findings,
    pub score: Score,
    pub replay: Replay,
}

/// Why a submission was not run.
#[derive(Clone)]
pub enum Obstacle {
    /// It is the student's fault, as the compiler's message shows, and the mark is 0.
    BuildFailed(String),
    /// A person must decide, for this reason, and there is no mark.
    NeedsReview(String),
}

impl Obstacle {
    pub fn review(reason: impl ToString) -> Obstacle {
        Obstacle::NeedsReview(reason.to_string())
    }
}

impl Marked {
    pub fn new(findings: Findings, replay: Replay, terms: &Terms) -> Marked {
        Marked { score: Score::new(&terms.cases, &findings, &terms.policy), findings, replay }
    }
}

impl Grade {
    pub fn status(&self) -> &'static str {
        match self.result {
            Ok(_) => "marked",
            Err(Obstacle::BuildFailed(_)) => "build-failed",
            Err(Obstacle::NeedsReview(_)) => "needs-review",
        }
    }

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
}
