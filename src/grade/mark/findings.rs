//! What is wrong with a program, before any weight is put on it.

use std::collections::BTreeSet;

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
    pub fn loss(&self, rule: Rule) -> Option<Loss> {
        let mistake = self.mistakes.iter().position(|mistake| mistake.rules.contains(&rule));
        let presentation = self.inexact_rules.contains(&rule).then_some(Loss::Presentation);
        mistake.map(Loss::Mistake).or(presentation)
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

/// Why a rule is lost.
#[derive(Clone, Copy)]
pub enum Loss {
    /// An index into [`Findings::mistakes`].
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
