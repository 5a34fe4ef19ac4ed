//! Which playlists are not worth waiting for, once others have timed out.

use std::collections::{HashMap, HashSet};

use crate::grade::suite::{Case, Rule};
use crate::rules::Tally;

/// A playlist is skipped once the rules that it needs have had enough timeouts.
#[derive(Default)]
pub struct Hangs {
    /// The rule of each playlist that timed out.
    timed_out: HashMap<Vec<u8>, Rule>,
    ended: HashSet<Vec<u8>>,
}

impl Hangs {
    pub fn note(&mut self, case: &Case, has_timed_out: bool) {
        if has_timed_out {
            self.timed_out.insert(case.input.clone(), case.rule);
            return;
        }
        // Timeouts before the first run that ends may come from a slow first start.
        if self.ended.is_empty() {
            self.timed_out.clear();
        }
        self.ended.insert(case.input.clone());
    }

    pub fn has_any_run_ended(&self) -> bool {
        !self.ended.is_empty()
    }

    pub fn should_skip(&self, case: &Case) -> bool {
        // One timeout loses a rule, but each of a teacher's cases counts alone.
        let allowed = match case.rule {
            _ if self.ended.is_empty() => 2,
            Rule::Custom => 3,
            _ => 1,
        };
        self.timeouts(case) >= allowed
            && !self.ended.contains(&case.input)
            && !self.timed_out.contains_key(&case.input)
    }

    /// How many timeouts count against the rules that `case` needs. Until some run has ended, they
    /// count against every rule.
    pub fn timeouts(&self, case: &Case) -> usize {
        let is_needed = |rule: &&Rule| match &case.moves {
            _ if self.ended.is_empty() => true,
            Some(moves) if case.rule != Rule::Custom => Rule::needed_by(moves).contains(rule),
            _ => **rule == Rule::Custom,
        };
        self.timed_out.values().filter(is_needed).count()
    }
}

/// The sort key of cases, which tries each rule first with no other in the way. Core cases come
/// first, so that no added case can get one skipped. A teacher's own keep their order.
pub fn run_order(case: &Case) -> impl Ord + use<> {
    let marks = case.moves.as_ref().map(|moves| Tally::of(moves).referee.board().taken().count());
    let key = (!case.is_core, case.rule.max(Rule::Waiting), marks, case.input.len());
    (case.rule != Rule::Custom).then_some(key)
}
