//! What is wrong with a program, before any weight is put on it.

use std::{collections::BTreeMap, sync::Arc};

use super::{
    Case, Rule,
    compare::Flaws,
    diagnosis::Name,
    observe::{Observation, Verdict},
};

#[derive(Default)]
pub struct Findings {
    /// One for each case, in the suite's order.
    pub verdicts: Vec<Verdict>,
    pub mistakes: Vec<Mistake>,
    pub losses: BTreeMap<Rule, Loss>,
    pub flaws: Flaws,
    /// The example for the notes on presentation: the shortest of the cases with the most flaws.
    pub flawed: Option<Example>,
}

/// Why a rule is lost.
#[derive(Clone, Copy)]
pub enum Loss {
    /// An index into the mistakes.
    Mistake(usize),
    NeverSeenToWork,
    Presentation,
}

pub struct Mistake {
    pub kind: Kind,
    /// The rule that the example shows, and then any other that the mistake breaks.
    pub rules: Vec<Rule>,
    pub example: Example,
}

pub enum Kind {
    Named(Name),
    Unnamed,
    /// The program does the same whatever the playlist, so no game is to blame.
    Constant,
}

pub struct Example {
    pub case: Case,
    pub seen: Arc<Observation>,
}
