//! Which cases are not worth waiting for, once others have timed out.

use crate::{
    grade::{Case, Rule},
    rules::Tally,
};

const CUSTOM_TIMEOUT_LIMIT: usize = 3;

/// The rule and the number of marks of each case that timed out.
#[derive(Default)]
pub struct Hangs(Vec<(Rule, usize)>);

impl Hangs {
    pub fn note(&mut self, case: &Case) {
        self.0.push((case.rule, marks(case)));
    }

    /// Whether `case` needs a rule on which a game no longer than its own has timed out.
    pub fn rule_out(&self, case: &Case) -> bool {
        match &case.moves {
            _ if self.0.is_empty() => false,
            Some(moves) if case.rule != Rule::Custom => {
                let (needed, length) = (Rule::needed_by(moves), marks(case));
                self.0.iter().any(|(rule, marks)| needed.contains(rule) && *marks <= length)
            }
            _ => self.0.len() >= CUSTOM_TIMEOUT_LIMIT,
        }
    }
}

/// The indices of `cases`, so that each rule first runs with no other rule in the way.
pub fn simplest_first(cases: &[Case]) -> Vec<usize> {
    let mut order: Vec<usize> = (0..cases.len()).collect();
    order.sort_by_cached_key(|&index| match &cases[index] {
        Case { rule: Rule::Custom, .. } => None,
        case => Some((case.rule.max(Rule::Waiting), marks(case), case.input.len())),
    });
    order
}

fn marks(case: &Case) -> usize {
    case.moves.as_deref().map_or(0, |moves| Tally::of(moves).referee.board().taken().count())
}
