//! One game, as a faulty referee plays it.

use itertools::iproduct;

use super::conditions::Moment;
use super::fault::Effect::{self, *};
use super::fault::{Fault, Say};
use crate::exercise::playlist::compare::Meaning;
use crate::formatter::Message;
use crate::rules::{Cell, Cells, Outcome, Player};

/// Choices on which right programs differ. They decide how a mistake shows in the output.
#[derive(Clone, Copy)]
pub struct Habits {
    timing: Timing,
    /// After a move, it looks for both players' lines and not only the mover's.
    tests_both: bool,
    is_full: fn(&Moment) -> bool,
    /// It looks for the end of the game after a failed move too.
    checks_failures: bool,
}

/// When the verdict and the restart message are printed.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Timing {
    BothAtOnce,
    VerdictAtOnce,
    BothAtStar,
    /// At `*`, from a new look at the board.
    Recomputed,
}

impl Habits {
    pub fn all() -> impl Iterator<Item = Habits> {
        use Timing::*;
        let tests_for_full: [fn(&Moment) -> bool; 3] =
            [|now| now.count == 9, |now| now.count >= 9, |now| now.taken() == Cells::FULL];
        let timings = [BothAtOnce, VerdictAtOnce, BothAtStar, Recomputed];
        let habits = |(checks_failures, is_full, tests_both, timing)| Habits {
            timing,
            tests_both,
            is_full,
            checks_failures,
        };
        iproduct!([false, true], tests_for_full, [false, true], timings).map(habits)
    }
}

/// A faulty referee, in the middle of a playlist.
struct Play<'a> {
    habits: Habits,
    faults: &'a [&'a Fault],
    /// A bit for each effect that the faults have, so that `does` rejects the others quickly.
    effects: u64,
    now: Moment,
    said: Vec<Meaning>,
    has_said_verdict: bool,
    /// The moves after the end that it has counted, and how many of them it has answered.
    restarts_due: usize,
    restarts_said: usize,
}

pub fn messages(habits: Habits, faults: &[&Fault], moves: &[Cell]) -> Vec<Meaning> {
    let mut play = Play::new(habits, faults, moves.len());
    if play.does(StartsWithO) {
        play.now.turn = Player::O;
    }
    for (index, cell) in moves.iter().copied().map(Some).chain([None]).enumerate() {
        (play.now.index, play.now.previous, play.now.cell) = (index, play.now.cell, cell);
        match cell {
            _ if play.does(Stops) => break,
            Some(_) if play.does(SkipsMove) => play.now.has_just_failed = false,
            Some(cell) => play.read(cell),
            None => play.finish(),
        }
    }
    play.said
}

impl<'a> Play<'a> {
    fn new(habits: Habits, faults: &'a [&'a Fault], length: usize) -> Play<'a> {
        let now = Moment {
            marks: Default::default(),
            turn: Player::X,
            count: 0,
            end: None,
            cell: None,
            previous: None,
            index: 0,
            length,
            failures: [0, 0],
            extras: 0,
            has_just_failed: false,
            line: Cells::default(),
            holder: Player::X,
        };
        let effects = faults.iter().flat_map(|fault| fault.way.effects);
        Play {
            habits,
            faults,
            effects: effects.fold(0, |bits, &effect| bits | 1 << effect as u32),
            now,
            said: Vec::new(),
            has_said_verdict: false,
            restarts_due: 0,
            restarts_said: 0,
        }
    }

    fn applied(&self, effect: Effect) -> Option<&'static [Say]> {
        self.faults.iter().find_map(|fault| fault.applied(effect, &self.now))
    }

    #[inline]
    fn does(&self, effect: Effect) -> bool {
        self.effects & 1 << effect as u32 != 0 && self.applied(effect).is_some()
    }

    /// Prints `usual`, or what a fault with `effect` prints instead.
    fn say(&mut self, usual: Option<Message>, effect: Effect) {
        let turn = self.now.turn;
        for say in self.applied(effect).unwrap_or(&[Say::Usual]) {
            let message = match *say {
                Say::Garbled => {
                    self.said.push(Meaning::Mistaken);
                    continue;
                }
                Say::Usual => usual,
                Say::Fixed(message) => Some(message),
                Say::LastMoverWins => Some(win(!turn)),
                Say::NextPlayerWins => Some(win(turn)),
                Say::OwnerFailed if self.now.is_on(self.now.marks_of(turn)) => usual,
                Say::OwnerFailed | Say::OpponentFailed => Some(Message::failed(!turn)),
            };
            self.said.extend(message.map(Meaning::Message));
        }
    }

    fn read(&mut self, cell: Cell) {
        let mover = self.now.turn;
        if self.now.is_unfinished() && self.does(ChecksBeforeMove) {
            self.check(!mover);
        }
        if self.now.is_over() {
            return self.read_after_end(cell);
        }
        if self.now.is_on(self.now.taken()) && !self.does(MissesTakenCell) {
            return self.fail(cell);
        }
        self.place(cell);
        if !self.does(ChecksBeforeMove) {
            self.check(mover);
        }
        self.now.has_just_failed = false;
        if self.does(SpeaksAfterMove) {
            self.say(None, SpeaksAfterMove);
        }
    }

    fn place(&mut self, cell: Cell) {
        self.mark(cell);
        self.now.count += 1;
        if !self.does(KeepsTurn) {
            self.now.turn = !self.now.turn;
        }
    }

    fn mark(&mut self, cell: Cell) {
        let turn = self.now.turn;
        let cells = match self.does(MarksWholeColumn) {
            true => Cells::COLUMNS[usize::from(cell.column()) - 1],
            false => Cells::default().with(cell),
        };
        self.now.marks[turn as usize] = self.now.marks_of(turn) | cells;
        self.now.marks[!turn as usize] = self.now.marks_of(!turn).without(cells);
    }

    fn fail(&mut self, cell: Cell) {
        let mover = self.now.turn;
        self.say(Some(Message::failed(mover)), RewordsFailure);
        // Every condition is asked about the move as it came, before any effect changes that.
        let [overwrites, passes, counts] =
            [Overwrites, PassesTurn, CountsFailure].map(|effect| self.does(effect));
        if overwrites {
            self.mark(cell);
        }
        self.now.turn = if passes { !mover } else { mover };
        self.now.count += usize::from(counts);
        self.now.failures[mover as usize] += 1;
        self.now.has_just_failed = true;
        if self.habits.checks_failures {
            self.check(mover);
        }
    }

    fn read_after_end(&mut self, cell: Cell) {
        let (mover, is_taken) = (self.now.turn, self.now.is_on(self.now.taken()));
        let fails = is_taken && self.does(FailsAfterEnd);
        let is_counted = !(self.does(OmitsRestart) || fails && self.does(FailureIsNoExtra));
        self.restarts_due += usize::from(is_counted);
        if self.habits.timing == Timing::BothAtOnce {
            self.say_restarts();
        }
        if fails {
            self.say(Some(Message::failed(mover)), RewordsFailure);
        } else if self.does(StartsNewGame) {
            let plays_this_move = self.does(PlaysAfterEnd);
            self.say_verdict_once();
            self.say_restarts();
            let said = std::mem::take(&mut self.said);
            *self = Play { said, ..Play::new(self.habits, self.faults, self.now.length) };
            if plays_this_move {
                self.place(cell);
            }
            return;
        } else if !is_taken && self.does(PlaysAfterEnd) {
            self.place(cell);
            self.check(mover);
        } else if self.does(ExtraPassesTurn) {
            self.now.turn = !mover;
        }
        self.now.extras += 1;
    }

    /// Looks for the end of the game after a move by `mover`.
    fn check(&mut self, mover: Player) {
        let tested = if self.does(TestsNextPlayer) { !mover } else { mover };
        let Some(end) = self.outcome(tested, self.habits.tests_both) else { return };
        if end == Outcome::Tie && self.now.is_won() {
            return;
        }
        self.now.end = Some(end);
        if matches!(self.habits.timing, Timing::BothAtOnce | Timing::VerdictAtOnce) {
            self.say_verdict();
        }
        if self.does(ForgetsEnd) {
            (self.now.end, self.has_said_verdict) = (None, false);
        }
    }

    fn outcome(&mut self, mover: Player, tests_both: bool) -> Option<Outcome> {
        let players: &[Player] = if tests_both { &Player::BOTH } else { &[mover] };
        for (line, &player) in iproduct!(Cells::LINES, players) {
            (self.now.line, self.now.holder) = (line, player);
            let is_line = self.now.marks_of(player).covers(line);
            if is_line && !self.does(MissesLine) || self.does(ImaginesLine) {
                return Some(Outcome::Win(player));
            }
        }
        let is_full = (self.habits.is_full)(&self.now);
        (is_full && !self.does(MissesTie) || self.does(TiesEarly)).then_some(Outcome::Tie)
    }

    fn say_verdict(&mut self) {
        let verdict = match self.now.end {
            Some(Outcome::Win(player)) => win(player),
            Some(Outcome::Tie) => Message::Tie,
            None => Message::Waiting,
        };
        self.say(Some(verdict), RewordsVerdict);
        self.has_said_verdict = true;
    }

    fn say_verdict_once(&mut self) {
        if !self.has_said_verdict {
            self.say_verdict();
        }
    }

    fn say_restarts(&mut self) {
        let limit = if self.does(RestartsEachTime) { usize::MAX } else { 1 };
        while self.restarts_said < self.restarts_due.min(limit) {
            self.restarts_said += 1;
            self.said.push(Meaning::Message(Message::Restart));
        }
    }

    fn finish(&mut self) {
        if self.habits.timing == Timing::Recomputed && !self.does(ChecksBeforeMove) {
            self.now.end = self.outcome(self.now.turn, true);
        }
        self.say_verdict_once();
        self.say_restarts();
        self.rearrange();
        self.say(None, SpeaksAtStar);
    }

    /// Applies the effects that reorder or drop messages, as a program that stores them may.
    fn rearrange(&mut self) {
        let [by_x, by_o, restart] =
            [Message::XFailed, Message::OFailed, Message::Restart].map(Meaning::Message);
        let is_failure = |said: &Meaning| [by_x, by_o].contains(said);
        for (effect, last) in [(GroupsFailuresXFirst, by_o), (GroupsFailuresOFirst, by_x)] {
            if self.does(effect) {
                self.said.sort_by_key(|said| (!is_failure(said), *said == last));
            }
        }
        if self.does(KeepsLastFailure) {
            let failures = self.said.iter().take_while(|said| is_failure(said)).count();
            self.said.drain(..failures.saturating_sub(1));
        }
        if self.does(FailuresComeLast) {
            self.said.sort_by_key(|said| (*said == restart, is_failure(said)));
        }
        if self.does(RestartBeforeVerdict) {
            self.said.sort_by_key(|said| (!is_failure(said), *said != restart));
        }
        if self.does(RestartComesFirst) {
            self.said.sort_by_key(|said| *said != restart);
        }
    }
}

fn win(player: Player) -> Message {
    match player {
        Player::X => Message::XWins,
        Player::O => Message::OWins,
    }
}
