//! The marking scheme, which is the same for every student, and the arithmetic of a mark.

use std::collections::BTreeMap;
use std::time::Duration;

use itertools::Itertools;

use crate::grader::interface::{Assessment, Criterion, Exercise, Verdict};

/// A sum of fractions can be off by this much, which must not make an exact half round down.
const ROUNDING_ERROR: f64 = 0.000_001;

pub struct Scheme {
    pub exercise: Box<dyn Exercise>,
    pub timeout: Duration,
    pub scoring: Scoring,
}

pub struct Scoring {
    /// By the name of a criterion. One that is not here weighs 1.
    pub weights: BTreeMap<String, f64>,
    pub max: f64,
    /// What faults of presentation cost, out of 100. With `None`, such a fault fails its case.
    pub presentation: Option<f64>,
}

/// A share of the whole, from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mark {
    share: f64,
    /// Nothing was lost. A program that fails a rule of weight 0 has the whole share, and still
    /// gets a little less than the maximum, such as 99.9.
    is_full: bool,
}

/// How a program did on one criterion.
pub struct CriterionScore<'a> {
    pub criterion: &'a Criterion,
    /// The criterion's share of the whole mark, from 0 to 1.
    pub share: f64,
    pub is_earned: bool,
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
        let steps_per_point = if max < 100.0 { 100.0 } else { 10.0 };
        let rounded = (self.share * max * steps_per_point + 0.5 + ROUNDING_ERROR) as u64;
        let last_below_max = (max * steps_per_point - ROUNDING_ERROR) as u64;
        rounded.min(last_below_max) as f64 / steps_per_point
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

    pub fn scores<'a>(
        &'a self,
        assessment: &'a Assessment,
    ) -> impl Iterator<Item = CriterionScore<'a>> {
        let weight = |criterion: &Criterion| self.scoring.weight(criterion);
        let total: f64 = self.criteria().iter().map(weight).sum();
        self.criteria().iter().zip(&assessment.earned).map(move |(criterion, &is_earned)| {
            CriterionScore { criterion, share: weight(criterion) / total, is_earned }
        })
    }

    /// The share of the whole that presentation takes off.
    pub fn deduction(&self, assessment: &Assessment) -> f64 {
        self.scoring.presentation.filter(|_| !assessment.notes.is_empty()).unwrap_or(0.0) / 100.0
    }

    pub fn mark(&self, assessment: &Assessment) -> Mark {
        let earned = self.scores(assessment).filter(|score| score.is_earned);
        let deduction = self.deduction(assessment);
        Mark {
            share: (earned.map(|score| score.share).sum::<f64>() - deduction).max(0.0),
            is_full: deduction == 0.0 && !assessment.earned.contains(&false),
        }
    }
}
