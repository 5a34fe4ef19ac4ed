//! Marks one command or submission: chooses the program, finds its mistakes, and scores them.

mod candidate;
mod choice;
mod doubt;
mod examine;
mod grader;
mod score;

use std::collections::BTreeMap;
use std::time::Duration;

pub use grader::{Grade, Grader, Marked, Record, SOURCE_CHARS, SOURCES_SHOWN, check_file};
pub use score::{Findings, Mistake};

use crate::formatter::Messages;
use crate::grade::compare::Comparer;
use crate::grade::observe::Verdict;
use crate::grade::suite::{Case, Rule};

/// A suite, and the terms on which every program is marked.
pub struct Terms {
    pub cases: Vec<Case>,
    pub messages: Messages,
    pub comparer: Comparer,
    pub timeout: Duration,
    pub policy: Policy,
}

impl Terms {
    /// The rules that the suite tests.
    pub fn rules(&self) -> &'static [Rule] {
        match self.cases.first() {
            Some(Case { rule: Rule::Custom, .. }) => &[Rule::Custom],
            _ => &Rule::ALL,
        }
    }
}

pub struct Policy {
    /// A rule that is not here weighs 1.
    pub weights: BTreeMap<Rule, f64>,
    pub max: f64,
    /// What presentation costs, out of 100. With `None`, a flaw fails its case, as with `diff`.
    pub presentation: Option<f64>,
}

impl Policy {
    pub fn weight(&self, rule: Rule) -> f64 {
        self.weights.get(&rule).copied().unwrap_or(1.0)
    }

    /// Whether a case with this verdict counts as passed.
    pub fn passes(&self, verdict: Verdict) -> bool {
        verdict == Verdict::Ok || (verdict == Verdict::Format && self.presentation == Some(0.0))
    }
}
