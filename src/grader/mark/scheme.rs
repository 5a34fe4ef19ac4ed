//! The terms on which every program is marked, and the arithmetic of a mark.

use std::collections::BTreeMap;
use std::time::Duration;

use itertools::Itertools;

use crate::grader::interface::{Assessment, Criterion, Exercise, Verdict};

pub struct Scheme {
    pub exercise: Box<dyn Exercise>,
    pub timeout: Duration,
    pub scoring: Scoring,
}

pub struct Scoring {
    /// By the name of a criterion. One that is not here weighs 1.
    pub weights: BTreeMap<String, f64>,
    pub max: f64,
    /// What presentation costs, out of 100. With `None`, a flaw fails its case, as with `diff`.
    pub presentation: Option<f64>,
}

/// A share of the whole, from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mark {
    share: f64,
    /// A lost rule that weighs nothing leaves the share whole, but the mark is not full.
    is_full: bool,
}

impl Mark {
    pub const ZERO: Mark = Mark { share: 0.0, is_full: false };

    #[cfg(test)]
    pub fn of_share(share: f64) -> Mark {
        Mark { share, is_full: share == 1.0 }
    }

    pub fn is_full(self) -> bool {
        self.is_full
    }

    /// To one decimal, or two if `max` is under 100. It never rounds up to `max`.
    pub fn out_of(self, max: f64) -> f64 {
        if self.is_full {
            return max;
        }
        let steps = if max < 100.0 { 100.0 } else { 10.0 };
        // The nudge keeps an exact half from rounding down after a sum of fractions.
        let rounded = (self.share * max * steps + 0.500_001) as u64;
        rounded.min((max * steps - 0.000_001) as u64) as f64 / steps
    }
}

impl Scoring {
    pub fn weight(&self, criterion: &Criterion) -> f64 {
        self.weights.get(&criterion.name).copied().unwrap_or(1.0)
    }

    /// Whether a case with this verdict counts as passed.
    pub fn passes(&self, verdict: Verdict) -> bool {
        verdict == Verdict::Ok || (verdict == Verdict::Format && self.presentation == Some(0.0))
    }
}

impl Scheme {
    pub fn criteria(&self) -> &[Criterion] {
        &self.exercise.rubric().criteria
    }

    pub fn rules(&self) -> Vec<&'static str> {
        self.criteria().iter().map(|criterion| criterion.rule).dedup().collect()
    }

    /// Each criterion, with its share of the whole and whether it was earned.
    pub fn parts<'a>(
        &'a self,
        assessment: &'a Assessment,
    ) -> impl Iterator<Item = (&'a Criterion, f64, bool)> {
        let weight = |criterion: &Criterion| self.scoring.weight(criterion);
        let total: f64 = self.criteria().iter().map(weight).sum();
        let parts = self.criteria().iter().zip(&assessment.earned);
        parts.map(move |(criterion, &is_earned)| (criterion, weight(criterion) / total, is_earned))
    }

    /// The share of the whole that presentation takes off.
    pub fn deduction(&self, assessment: &Assessment) -> f64 {
        self.scoring.presentation.filter(|_| !assessment.notes.is_empty()).unwrap_or(0.0) / 100.0
    }

    pub fn mark(&self, assessment: &Assessment) -> Mark {
        let earned = self.parts(assessment).filter(|&(_, _, is_earned)| is_earned);
        let deduction = self.deduction(assessment);
        Mark {
            share: (earned.map(|(_, worth, _)| worth).sum::<f64>() - deduction).max(0.0),
            is_full: deduction == 0.0 && !assessment.earned.contains(&false),
        }
    }
}
