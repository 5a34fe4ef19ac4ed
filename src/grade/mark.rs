//! A program's results, and the mark they earn.

use std::{collections::BTreeMap, time::Duration};

use super::{
    Case, Program,
    attempt::{Attempt, Verdict},
    rule::Rule,
    shrink::Shrinking,
};

pub struct Grade<'a> {
    pub(super) program: Program,
    pub(super) results: Vec<(&'a Case, Verdict)>,
    pub(super) lenient: bool,
    pub(super) timeout: Duration,
    /// The failure to show, if there is any.
    pub(super) shortest: Option<Failure<'a>>,
}

pub struct Failure<'a> {
    /// The suite's case that `case` was shrunk from.
    pub origin: &'a Case,
    pub case: Case,
    pub attempt: Attempt,
    pub shrinking: Shrinking,
}

/// Some cases that stand or fall together.
pub struct Tally<'a> {
    pub name: &'a str,
    pub rule: Rule,
    pub total: usize,
    pub failures: Vec<(&'a Case, Verdict)>,
}

impl Tally<'_> {
    pub fn passes(&self) -> bool {
        self.failures.is_empty()
    }

    pub fn passed(&self) -> usize {
        self.total - self.failures.len()
    }
}

impl<'a> Grade<'a> {
    pub fn passes(&self) -> bool {
        self.passed() == self.results.len()
    }

    pub(super) fn passed(&self) -> usize {
        self.results.iter().filter(|(_, verdict)| verdict.passes(self.lenient)).count()
    }

    /// From 0 to 100, to one decimal place. Rounding never hides a failure.
    pub(super) fn mark(&self) -> f64 {
        let parts = self.parts();
        let passed = parts.iter().filter(|part| part.passes()).count();
        let tenths = (1000 * passed + parts.len() / 2) / parts.len().max(1);
        tenths.min(if self.passes() { 1000 } else { 999 }) as f64 / 10.0
    }

    pub(super) fn by_rule(&self) -> Vec<Tally<'a>> {
        self.tallies(|case| case.rule.name())
    }

    /// What the mark weighs equally: each rule, and each of a teacher's own cases.
    pub(super) fn parts(&self) -> Vec<Tally<'a>> {
        self.tallies(|case| if case.rule == Rule::Custom { &case.name } else { case.rule.name() })
    }

    fn tallies(&self, name_of: impl Fn(&'a Case) -> &'a str) -> Vec<Tally<'a>> {
        let mut tallies = BTreeMap::new();
        for &(case, verdict) in &self.results {
            let (name, rule) = (name_of(case), case.rule);
            let tally = tallies.entry((rule, name)).or_insert(Tally {
                name,
                rule,
                total: 0,
                failures: Vec::new(),
            });
            tally.total += 1;
            tally.failures.extend((!verdict.passes(self.lenient)).then_some((case, verdict)));
        }
        tallies.into_values().collect()
    }
}
