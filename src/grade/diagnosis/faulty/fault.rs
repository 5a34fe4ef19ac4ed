//! What a fault is made of: some effects, and the moments at which they apply.

use crate::{
    formatter::Message,
    grade::{Rule, diagnosis::Name},
    rules::{Cell, Cells, Outcome, Player},
};

/// One departure from the rules. `play/` has the exact meaning of each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    // Reading a move.
    SkipsMove,
    CrashesOnMove,
    MisreadsCell,
    StartsWithO,
    KeepsTurn,
    // A move on a taken cell.
    MissesTakenCell,
    RewordsFailure,
    FailuresComeLast,
    GroupsFailuresXFirst,
    GroupsFailuresOFirst,
    KeepsLastFailure,
    KeepsOneFailureEach,
    Overwrites,
    Erases,
    ClearsBoard,
    PassesTurn,
    GivesTurnToX,
    CountsFailure,
    UncountsFailure,
    SkipsNextMove,
    StopsReadingAtFailure,
    ExitsAtFailure,
    HangsAtFailure,
    // Looking for the end.
    MissesLine,
    TestsNextPlayer,
    ChecksBeforeMove,
    EmptyLineEndsSearch,
    EmptyLineWins,
    FullLineWins,
    LastCellDecides,
    LastCellWins,
    CountRunsOn,
    FirstTwoWin,
    LastTwoWin,
    MixedPairWinsForX,
    NamesOtherCell,
    MissesTie,
    TiesEarly,
    TieBeatsWin,
    ForgetsEnd,
    // The verdict.
    RewordsVerdict,
    VerdictForEachLine,
    SpeaksAfterMove,
    SpeaksAtStar,
    ExitsAtVerdict,
    HangsAtVerdict,
    // Moves after the end.
    OmitsRestart,
    RewordsRestart,
    RestartsEachTime,
    RestartsAtOnce,
    RestartComesFirst,
    RestartsNeedlessly,
    StarIsAMove,
    FailsAfterEnd,
    FailureIsNoExtra,
    MarksAfterEnd,
    RechecksAfterEnd,
    LateTieReplacesWin,
    ExtraPassesTurn,
    StartsNewGame,
    ReplaysExtra,
}

/// A message that a fault prints in place of the usual one.
#[derive(Clone, Copy, Debug)]
pub enum Say {
    Usual,
    Fixed(Message),
    /// This message after a move, and nothing in place of the verdict.
    WhileReading(Message),
    /// Something like a message that is none, such as `The winner is: None`.
    Garbled,
    LoserWins,
    LastMoverWins,
    NextPlayerWins,
    OpponentFailed,
    OwnerFailed,
}

/// The state of a faulty referee's game, as conditions see it.
#[derive(Clone, Copy)]
pub struct Moment {
    pub marks: [Cells; 2],
    pub turn: Player,
    /// The program's own count of the marks.
    pub count: usize,
    pub end: Option<Outcome>,
    /// The move in hand, the one before it, its place from 0, and the playlist's length.
    pub cell: Cells,
    pub previous: Cells,
    pub index: usize,
    pub length: usize,
    /// Failed moves and moves after the end, not counting the move in hand.
    pub failures: usize,
    pub extras: usize,
    pub has_just_failed: bool,
    pub is_at_star: bool,
    /// The line being tested, or the one that won, and whose it is.
    pub line: Cells,
    pub holder: Player,
}

impl Moment {
    pub fn marks_of(&self, player: Player) -> Cells {
        self.marks[player as usize]
    }

    pub fn taken(&self) -> Cells {
        self.marks[0] | self.marks[1]
    }

    pub fn is_won(&self) -> bool {
        matches!(self.end, Some(Outcome::Win(_)))
    }

    pub fn is_tied(&self) -> bool {
        self.end == Some(Outcome::Tie)
    }
}

pub type When = fn(&Moment) -> bool;

/// A mistake that beginners make. Faults that share a name are variants that students would
/// describe in the same words.
#[derive(Clone)]
pub struct Fault {
    pub name: Name,
    pub rules: &'static [Rule],
    /// Whether a condition narrows it, as to the moves of O.
    pub is_partial: bool,
    /// A bit for each [`Effect`].
    pub(super) effects: u128,
    pub(super) says: &'static [Say],
    /// It applies at the moments that meet both of these.
    pub(super) when: [When; 2],
    /// If there are any, it applies only to moves on the first cell of a pair. The second cell is
    /// what [`Effect::MisreadsCell`] plays instead.
    pub(super) cells: Vec<(Cell, Cell)>,
    /// For [`Effect::NamesOtherCell`]: lines, and the cell whose mark is taken for each one's winner.
    pub(super) namers: Vec<(Cells, Cell)>,
}

impl Effect {
    pub const fn bit(self) -> u128 {
        1 << self as u32
    }
}

impl Fault {
    /// Whether the order in which lines are tested can change what it does.
    pub fn depends_on_line_order(&self) -> bool {
        use Effect::*;
        let effects = [EmptyLineEndsSearch, EmptyLineWins, FullLineWins, RechecksAfterEnd];
        effects.iter().any(|effect| self.effects & effect.bit() != 0)
    }

    pub(super) fn applies(&self, effect: Effect, now: &Moment) -> bool {
        self.effects & effect.bit() != 0
            && self.when.iter().all(|when| when(now))
            && (self.cells.is_empty() || self.cells.iter().any(|pair| now.cell.contains(pair.0)))
    }
}
