//! Turns findings into a mark, by the policy's weights.

use super::Terms;
use super::findings::{Findings, Loss};
use crate::grade::observe::Verdict;
use crate::grade::suite::Rule;

#[derive(Clone)]
pub struct Score {
    pub parts: Vec<Part>,
    /// What presentation takes off, as a share of the whole.
    pub deduction: f64,
}

/// A rule, or one of a teacher's own cases. It is earned whole or not at all.
#[derive(Clone)]
pub struct Part {
    pub name: String,
    pub rule: Rule,
    /// Its share of the whole.
    pub worth: f64,
    pub is_earned: bool,
    pub loss: Option<Loss>,
}

impl Score {
    pub fn new(terms: &Terms, findings: &Findings) -> Score {
        let Terms { cases, policy, .. } = terms;
        let parts = if terms.rules() == [Rule::Custom] {
            let parts = cases.iter().zip(&findings.verdicts).map(|(case, &verdict)| Part {
                name: case.name.clone(),
                rule: Rule::Custom,
                worth: 1.0 / cases.len() as f64,
                is_earned: verdict == Verdict::Ok
                    || (verdict == Verdict::Format && policy.presentation.is_some()),
                loss: None,
            });
            parts.collect()
        } else {
            let total: f64 = Rule::ALL.iter().map(|&rule| policy.weight(rule)).sum();
            Vec::from(Rule::ALL.map(|rule| Part {
                name: rule.name().to_owned(),
                rule,
                worth: policy.weight(rule) / total,
                is_earned: findings.loss(rule).is_none(),
                loss: findings.loss(rule),
            }))
        };
        let points = policy.presentation.filter(|_| !findings.flaws.is_empty());
        Score { parts, deduction: points.unwrap_or(0.0) / 100.0 }
    }

    pub fn is_full(&self) -> bool {
        self.deduction == 0.0 && self.parts.iter().all(|part| part.is_earned)
    }

    pub fn passes(&self, rule: Rule) -> bool {
        self.parts.iter().all(|part| part.is_earned || part.rule != rule)
    }

    /// The mark, to one decimal, or two if `max` is under 100. It never rounds up to `max`.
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
