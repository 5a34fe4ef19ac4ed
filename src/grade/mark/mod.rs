//! Marks one command or submission: chooses the program, finds its mistakes, and scores them.

mod candidate;
mod choice;
mod doubt;
mod examine;
pub mod findings;
pub mod grader;
mod mistakes;
pub mod outcome;
pub mod score;

use std::{collections::BTreeMap, time::Duration};

pub use grader::{Grader, check_file};
pub use outcome::{Grade, Obstacle};

use crate::{
    formatter::Messages,
    grade::{
        compare::Comparer,
        observe::Verdict,
        suite::{Case, Rule},
    },
};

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
    /// The points of 100 that presentation costs. Without them it fails a case, as with `diff`.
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
