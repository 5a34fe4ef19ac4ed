use std::time::Duration;

use super::Policy;
use crate::{
    formatter::Messages,
    grade::{
        observe::Comparer,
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

    /// Whether presentation fails a case, as it does with `diff`.
    pub fn is_as_diff(&self) -> bool {
        self.policy.presentation.is_none()
    }
}
