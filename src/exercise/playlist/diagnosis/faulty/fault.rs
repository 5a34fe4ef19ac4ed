//! What a fault is made of: some effects, and the moments at which they apply.

use super::conditions::{Condition, Moment, When};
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
    RewordsFailure,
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
    RewordsVerdict,
    SpeaksAfterMove,
    SpeaksAtStar,
    RestartBeforeVerdict,
    RestartComesFirst,
    FailuresComeLast,
    GroupsFailuresXFirst,
    GroupsFailuresOFirst,
    KeepsLastFailure,
}

/// A message that a fault prints in place of the usual one.
#[derive(Clone, Copy)]
pub enum Say {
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
pub struct Way {
    pub effects: &'static [Effect],
    says: &'static [Say],
    when: When,
}

pub const fn does(effects: &'static [Effect]) -> Way {
    Way { effects, says: &[], when: |_| true }
}

impl Way {
    pub const fn saying(self, says: &'static [Say]) -> Way {
        Way { says, ..self }
    }

    pub const fn when(self, when: When) -> Way {
        Way { when, ..self }
    }
}

/// A named mistake: its id, its sentence, and the ways in which a program can make it.
pub struct KnownMistake {
    id: &'static str,
    text: &'static str,
    ways: &'static [Way],
    /// Each gives one more fault: the first way, applied only under that condition.
    conditions: &'static [Condition],
}

pub const fn known(id: &'static str, text: &'static str, ways: &'static [Way]) -> KnownMistake {
    KnownMistake { id, text, ways, conditions: &[] }
}

impl KnownMistake {
    pub const fn or_only(self, conditions: &'static [Condition]) -> KnownMistake {
        KnownMistake { conditions, ..self }
    }

    pub fn whole(&self) -> impl Iterator<Item = Fault> {
        self.ways.iter().map(|&way| Fault::new(self.id, self.text, way))
    }

    pub fn narrowed(&self) -> impl Iterator<Item = Fault> {
        self.conditions.iter().map(|&Condition(id, words, when)| {
            let (id, text) = (format!("{}/{id}", self.id), format!("{} when {words}", self.text));
            Fault { only: Some(when), ..Fault::new(&id, &text, self.ways[0]) }
        })
    }
}

#[derive(Clone)]
pub struct Fault {
    pub id: String,
    pub text: String,
    /// Its place among all the faults. The lower, the likelier.
    pub rank: usize,
    pub way: Way,
    /// The condition to which it is narrowed, if any.
    pub only: Option<When>,
    /// If set, it applies only to these lines of X and of O.
    pub lines: Option<[Vec<Cells>; 2]>,
}

impl Fault {
    fn new(id: &str, text: &str, way: Way) -> Fault {
        Fault { id: id.to_owned(), text: format!("{text}."), rank: 0, way, only: None, lines: None }
    }

    pub fn never_seeing(lines: [Vec<Cells>; 2], text: &str) -> Fault {
        Fault { lines: Some(lines), ..Fault::new("unseen-line", text, does(&[Effect::MissesLine])) }
    }

    pub fn is_narrow(&self) -> bool {
        self.only.is_some()
    }

    /// This fault without its first effect, which is the one that its sentence describes.
    pub fn side_effects_alone(&self) -> Fault {
        Fault { way: Way { effects: &self.way.effects[1..], ..self.way }, ..self.clone() }
    }

    /// What it prints for `effect`, if it has that effect now.
    pub fn applied(&self, effect: Effect, now: &Moment) -> Option<&'static [Say]> {
        let applies = self.way.effects.contains(&effect)
            && (self.way.when)(now)
            && self.only.is_none_or(|only| only(now))
            && self.lines.as_ref().is_none_or(|of| of[now.holder as usize].contains(&now.line));
        applies.then_some(self.way.says)
    }
}
