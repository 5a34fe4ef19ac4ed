//! What is wrong with a program, and the mark that the policy's weights make of it.

use std::collections::BTreeSet;

use super::Terms;
use crate::grade::compare::{Flaw, Flaws};
use crate::grade::observe::{Example, Verdict};
use crate::grade::suite::Rule;
use crate::text::excerpt;

const SLIPS_QUOTED: usize = 8;

#[derive(Clone, Default)]
pub struct Findings {
    /// One for each case, in the suite's order.
    pub verdicts: Vec<Verdict>,
    pub mistakes: Vec<Mistake>,
    pub flaws: Flaws,
    /// Each misspelt message: as it should be, and as it was printed.
    pub slips: BTreeSet<[String; 2]>,
    /// The example of presentation: the shortest game among those with the most flaws.
    pub flawed: Option<Example>,
    /// The rules that the flaws cost, where presentation fails a case.
    pub inexact_rules: Vec<Rule>,
}

impl Findings {
    /// The mistake that costs `rule`, with its number from 1.
    pub fn mistake_in(&self, rule: Rule) -> Option<(usize, &Mistake)> {
        (1..).zip(&self.mistakes).find(|(_, mistake)| mistake.rules.contains(&rule))
    }

    /// A sentence for each fault of presentation.
    pub fn notes(&self) -> Vec<String> {
        let slips = self.slips.iter().take(SLIPS_QUOTED).map(|slip| {
            let [message, written] = slip.each_ref().map(excerpt);
            format!("A message is misspelt: it should be `{message}`, not `{written}`.")
        });
        let others = self.flaws.iter().filter(|&&flaw| flaw != Flaw::Spelling);
        others.map(|flaw| flaw.note().to_owned()).chain(slips).collect()
    }
}

#[derive(Clone)]
pub struct Mistake {
    /// Its general name, if it has one.
    pub id: Option<String>,
    /// What the program does, for the student.
    pub text: String,
    /// The program does the same whatever the playlist, so no game is to blame.
    pub is_constant: bool,
    /// The rule that the example shows, and then any other that the mistake breaks.
    pub rules: Vec<Rule>,
    pub example: Example,
}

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
            });
            parts.collect()
        } else {
            let total: f64 = Rule::ALL.iter().map(|&rule| policy.weight(rule)).sum();
            Vec::from(Rule::ALL.map(|rule| Part {
                name: rule.name().to_owned(),
                rule,
                worth: policy.weight(rule) / total,
                is_earned: findings.mistake_in(rule).is_none()
                    && !findings.inexact_rules.contains(&rule),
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
