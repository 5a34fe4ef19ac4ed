//! Findings and a policy, to a number.

use std::collections::BTreeMap;

use super::findings::{Findings, Loss};
use crate::grade::{
    observe::Verdict,
    suite::{Case, Rule},
};

pub struct Policy {
    /// A rule that is not here weighs 1.
    pub weights: BTreeMap<Rule, f64>,
    pub max: f64,
    /// The points of 100 that presentation costs. Without them, it fails a case.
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

pub struct Score {
    pub parts: Vec<Part>,
    /// What presentation takes off, as a share of the whole.
    pub deduction: f64,
}

/// A rule, or one of a teacher's own cases. It is earned whole or not at all.
pub struct Part {
    pub name: String,
    pub rule: Rule,
    /// Its share of the whole.
    pub worth: f64,
    pub is_earned: bool,
    pub loss: Option<Loss>,
}

impl Score {
    pub fn new(cases: &[Case], findings: &Findings, policy: &Policy) -> Score {
        let own_cases =
            cases.iter().zip(&findings.verdicts).filter(|(case, _)| case.rule == Rule::Custom);
        let mut parts: Vec<Part> = own_cases
            .map(|(case, &verdict)| Part {
                name: case.name.clone(),
                rule: Rule::Custom,
                worth: 1.0,
                is_earned: verdict == Verdict::Ok
                    || (verdict == Verdict::Format && policy.presentation.is_some()),
                loss: None,
            })
            .collect();
        if parts.is_empty() {
            parts.extend(Rule::ALL.map(|rule| Part {
                name: rule.name().to_owned(),
                rule,
                worth: policy.weight(rule),
                is_earned: !findings.losses.contains_key(&rule),
                loss: findings.losses.get(&rule).copied(),
            }));
        }
        let total: f64 = parts.iter().map(|part| part.worth).sum();
        parts.iter_mut().for_each(|part| part.worth /= total);
        let points = policy.presentation.filter(|_| !findings.flaws.is_empty());
        Score { parts, deduction: points.unwrap_or(0.0) / 100.0 }
    }

    pub fn is_full(&self) -> bool {
        self.deduction == 0.0 && self.parts.iter().all(|part| part.is_earned)
    }

    pub fn passes(&self, rule: Rule) -> bool {
        self.parts.iter().all(|part| part.is_earned || part.rule != rule)
    }

    /// The mark: to one decimal place, or two if `max` is under 100. Rounding never hides a fault.
    pub fn out_of(&self, max: f64) -> f64 {
        if self.is_full() {
            return max;
        }
        let earned: f64 =
            self.parts.iter().filter(|part| part.is_earned).map(|part| part.worth).sum();
        let steps = if max < 100.0 { 100.0 } else { 10.0 };
        // The nudge keeps an exact half from rounding down after the sums above.
        let rounded = ((earned - self.deduction) * max * steps + 0.500_001) as u64;
        rounded.min((max * steps - 0.000_001) as u64) as f64 / steps
    }
}
