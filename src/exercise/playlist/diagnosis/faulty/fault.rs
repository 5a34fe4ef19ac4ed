//! What a fault is made of: some effects, and the states of the game in which they apply.

use super::conditions::{Condition, Predicate};
use super::state::GameState;
use crate::formatter::Message;
use crate::rules::Cells;

/// One departure from the rules. `play.rs` has the exact meaning of each.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effect {
    // Reading a move.
    SkipsMove,
    Stops,
    StartsWithO,
    KeepsTurn,
    MarksWholeColumn,
    // A move on a taken cell.
    MissesTakenCell,
    ReplacesFailedMove,
    Overwrites,
    PassesTurn,
    CountsFailure,
    // Looking for the end.
    MissesLine,
    ImaginesLine,
    TestsNextPlayer,
    ChecksBeforeMove,
    MissesTie,
    TiesEarly,
    ForgetsEnd,
    // Moves after the end.
    OmitsRestart,
    RestartsEachTime,
    FailsAfterEnd,
    FailureIsNoExtra,
    ExtraPassesTurn,
    PlaysAfterEnd,
    StartsNewGame,
    // Printing.
    ReplacesResult,
    SpeaksAfterMove,
    SpeaksAtStar,
    RestartBeforeResult,
    RestartComesFirst,
    FailuresComeLast,
    GroupsFailuresXFirst,
    GroupsFailuresOFirst,
    KeepsLastFailure,
}

/// A message that a fault prints in place of the usual one.
#[derive(Clone, Copy)]
pub enum Replacement {
    Usual,
    Fixed(Message),
    /// Something like a message that is none, such as `The winner is: None`.
    Garbled,
    LastMoverWins,
    NextPlayerWins,
    OpponentFailed,
    OwnerFailed,
}

/// One way to make a mistake. The mistake's sentence describes the first effect.
#[derive(Clone, Copy)]
pub struct Variant {
    pub effects: &'static [Effect],
    replacements: &'static [Replacement],
    when: Predicate,
}

pub const NOTHING: &[Replacement] = &[];

pub const fn does(effects: &'static [Effect]) -> Variant {
    Variant { effects, replacements: &[], when: |_| true }
}

impl Variant {
    pub const fn printing(self, replacements: &'static [Replacement]) -> Variant {
        Variant { replacements, ..self }
    }

    pub const fn when(self, when: Predicate) -> Variant {
        Variant { when, ..self }
    }
}

/// A named mistake: its id, its sentence, and its variants.
pub struct KnownMistake {
    id: &'static str,
    text: &'static str,
    variants: &'static [Variant],
    /// Each gives one more fault: the first variant, applied only under that condition.
    conditions: &'static [Condition],
}

pub const fn known(
    id: &'static str,
    text: &'static str,
    variants: &'static [Variant],
) -> KnownMistake {
    KnownMistake { id, text, variants, conditions: &[] }
}

impl KnownMistake {
    pub const fn also_only_when(self, conditions: &'static [Condition]) -> KnownMistake {
        KnownMistake { conditions, ..self }
    }

    pub fn unconditional_faults(&self) -> impl Iterator<Item = Fault> {
        self.variants.iter().map(|&variant| Fault::new(self.id, self.text, variant))
    }

    pub fn conditional_faults(&self) -> impl Iterator<Item = Fault> {
        self.conditions.iter().map(|&Condition { id, words, holds }| {
            let (id, text) = (format!("{}/{id}", self.id), format!("{} when {words}", self.text));
            Fault { only: Some(holds), ..Fault::new(&id, &text, self.variants[0]) }
        })
    }
}

#[derive(Clone)]
pub struct Fault {
    pub id: String,
    pub text: String,
    /// Its place among all the faults. The lower, the likelier.
    pub rank: usize,
    pub variant: Variant,
    /// The condition that limits it, if any, on top of its variant's own `when`.
    pub only: Option<Predicate>,
    /// If set, it applies only to these lines of X and of O.
    pub lines: Option<[Vec<Cells>; 2]>,
}

impl Fault {
    fn new(id: &str, text: &str, variant: Variant) -> Fault {
        Fault {
            id: id.to_owned(),
            text: format!("{text}."),
            rank: 0,
            variant,
            only: None,
            lines: None,
        }
    }

    pub fn never_seeing(lines: [Vec<Cells>; 2], text: &str) -> Fault {
        Fault { lines: Some(lines), ..Fault::new("unseen-line", text, does(&[Effect::MissesLine])) }
    }

    pub fn is_conditional(&self) -> bool {
        self.only.is_some()
    }

    /// This fault without its first effect, which is the one that its sentence describes.
    pub fn side_effects_alone(&self) -> Fault {
        Fault {
            variant: Variant { effects: &self.variant.effects[1..], ..self.variant },
            ..self.clone()
        }
    }

    /// What it prints for `effect`, if it has that effect now.
    pub fn applied(&self, effect: Effect, state: &GameState) -> Option<&'static [Replacement]> {
        let applies = self.variant.effects.contains(&effect)
            && (self.variant.when)(state)
            && self.only.is_none_or(|only| only(state))
            && self
                .lines
                .as_ref()
                .is_none_or(|of| of[state.line_owner as usize].contains(&state.line));
        applies.then_some(self.variant.replacements)
    }
}
