//! What is wrong with a program, before any weight is put on it.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use crate::{
    grade::{
        observe::{
            Observation, Verdict,
            compare::{Flaw, Flaws, Slip},
        },
        suite::{Case, Rule},
    },
    text::excerpt,
};

/// How many spelling slips are quoted.
const SLIP_LIMIT: usize = 8;

#[derive(Default)]
pub struct Findings {
    /// One for each case, in the suite's order.
    pub verdicts: Vec<Verdict>,
    pub mistakes: Vec<Mistake>,
    pub losses: BTreeMap<Rule, Loss>,
    pub flaws: Flaws,
    pub slips: BTreeSet<Slip>,
    /// The example for the notes on presentation: the shortest game among those with the most flaws.
    pub flawed: Option<Example>,
}

impl Findings {
    /// A sentence for each fault of presentation.
    pub fn notes(&self) -> Vec<String> {
        let slips = self.slips.iter().take(SLIP_LIMIT).map(|Slip { message, written }| {
            let [message, written] = [message, written].map(excerpt);
            format!("A message is misspelt: it should be `{message}`, not `{written}`.")
        });
        let is_quoted = |flaw: Flaw| flaw == Flaw::Spelling && !self.slips.is_empty();
        let others = self.flaws.iter().filter(|&&flaw| !is_quoted(flaw));
        others.map(|flaw| flaw.note().to_owned()).chain(slips).collect()
    }
}

/// Why a rule is lost.
#[derive(Clone, Copy)]
pub enum Loss {
    /// An index into the mistakes.
    Mistake(usize),
    Presentation,
}

impl Loss {
    pub fn why(self) -> String {
        match self {
            Loss::Mistake(index) => format!("mistake {}", index + 1),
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
