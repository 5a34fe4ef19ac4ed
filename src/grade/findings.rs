//! What is wrong with a program, before any weight is put on it.

use std::{collections::BTreeMap, sync::Arc};

use super::{
    Case, Rule,
    compare::Flaws,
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

impl Findings {
    /// A sentence for each fault of presentation.
    pub fn notes(&self) -> Vec<String> {
        self.flaws.iter().map(|flaw| flaw.note().to_owned()).collect()
    }
}

/// Why a rule is lost.
#[derive(Clone, Copy)]
pub enum Loss {
    /// An index into the mistakes.
    Mistake(usize),
    NeverSeenToWork,
    Presentation,
}

impl Loss {
    pub fn why(self) -> String {
        match self {
            Loss::Mistake(index) => format!("mistake {}", index + 1),
            Loss::NeverSeenToWork => "never seen to work".to_owned(),
            Loss::Presentation => "presentation".to_owned(),
        }
    }
}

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

pub struct Example {
    pub case: Case,
    pub seen: Arc<Observation>,
}
