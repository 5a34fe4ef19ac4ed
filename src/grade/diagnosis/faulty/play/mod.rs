//! One game, as a faulty referee plays it.

mod outcome;

use std::ops::ControlFlow::{self, Break, Continue};

use super::{
    Fault, Model,
    fault::{Effect, Effect::*, Moment, Say},
    habits::{Tested, Timing},
};
use crate::{
    formatter::Message,
    grade::{compare::Meaning, diagnosis::Answer},
    rules::{Cell, Cells, Outcome, Player},
};

/// Why the program did not read on to `*`.
#[derive(PartialEq, Eq)]
enum Stop {
    GoesToVerdict,
    Exits,
    Hangs,
}

type Flow = ControlFlow<Stop>;

struct Play<'a> {
    model: &'a Model<'a>,
    /// A bit for each effect of the model's faults, so that an absent effect is ruled out in one
    /// test.
    effects: u128,
    now: Moment,
    said: Vec<Meaning>,
    has_said_verdict: bool,
    skips_next: bool,
    /// The moves after the end that it has counted, and how many of them it has answered.
    restarts_due: usize,
    restarts_said: usize,
}

pub fn answer(model: &Model, moves: &[Cell]) -> Answer {
    let none = Cells::default();
    let now = Moment {
        marks: [none; 2],
        turn: Player::X,
        count: 0,
        end: None,
        cell: none,
        previous: none,
        index: 0,
        length: moves.len(),
        failures: 0,
        extras: 0,
        has_just_failed: false,
        is_at_star: false,
        line: none,
        holder: Player::X,
    };
    let mut play = Play {
        model,
        effects: model.faults.iter().fold(0, |effects, fault| effects | fault.effects),
        now,
        said: Vec::new(),
        has_said_verdict: false,
        skips_next: false,
        restarts_due: 0,
        restarts_said: 0,
    };
    if play.does(StartsWithO) {
        play.now.turn = Player::O;
    }
    let flow = match moves.iter().enumerate().try_for_each(|(index, &cell)| play.read(index, cell))
    {
        Continue(()) | Break(Stop::GoesToVerdict) => play.finish(),
        stop => stop,
    };
    if flow == Break(Stop::Hangs) { Answer::Endless } else { Answer::Says(play.said) }
}

impl<'a> Play<'a> {
    #[inline]
    fn fault_with(&self, effect: Effect) -> Option<&'a Fault> {
        if self.effects & effect.bit() == 0 {
            return None;
        }
        self.model.faults.iter().copied().find(|fault| fault.applies(effect, &self.now))
    }

    #[inline]
    fn does(&self, effect: Effect) -> bool {
        self.fault_with(effect).is_some()
    }

    fn stop_if(&self, effect: Effect, stop: Stop) -> Flow {
        if self.does(effect) { Break(stop) } else { Continue(()) }
    }

    /// Prints `usual`, or what a fault with `effect` prints instead.
    fn say(&mut self, usual: Option<Message>, effect: Effect) {
        let Moment { turn, end, cell, .. } = self.now;
        let owner = if self.now.marks_of(Player::X).covers(cell) { Player::X } else { Player::O };
        for say in self.fault_with(effect).map_or(&[Say::Usual][..], |fault| fault.says) {
            let message = match (*say, end) {
                (Say::Garbled, _) => {
                    self.said.push(Meaning::Mistaken);
                    continue;
                }
                (Say::LoserWins, Some(Outcome::Win(winner))) => Some(win(!winner)),
                (Say::Usual | Say::LoserWins, _) => usual,
                (Say::Fixed(message), _) => Some(message),
                (Say::WhileReading(message), _) => usual.is_none().then_some(message),
                (Say::LastMoverWins, _) => Some(win(!turn)),
                (Say::NextPlayerWins, _) => Some(win(turn)),
                (Say::OpponentFailed, _) => Some(Message::failed(!turn)),
                (Say::OwnerFailed, _) => Some(Message::failed(owner)),
            };
            self.said.extend(message.map(Meaning::Message));
        }
    }

    fn read(&mut self, index: usize, mut cell: Cell) -> Flow {
        (self.now.index, self.now.previous) = (index, self.now.cell);
        self.now.cell = Cells::default().with(cell);
        self.stop_if(CrashesOnMove, Stop::Exits)?;
        if std::mem::take(&mut self.skips_next) || self.does(SkipsMove) {
            return Continue(());
        }
        if let Some(fault) = self.fault_with(MisreadsCell) {
            cell = fault.cells.iter().find(|pair| pair.0 == cell).map_or(cell, |pair| pair.1);
            self.now.cell = Cells::default().with(cell);
        }
        if self.now.end.is_none() && self.does(ChecksBeforeMove) {
            self.check(!self.now.turn)?;
        }
        if self.now.end.is_some() { self.play_after_end() } else { self.play() }
    }

    fn play(&mut self) -> Flow {
        if self.now.taken().covers(self.now.cell) && !self.does(MissesTakenCell) {
            return self.fail();
        }
        let mover = self.now.turn;
        self.place();
        if !self.does(ChecksBeforeMove) {
            self.check(mover)?;
        }
        self.now.has_just_failed = false;
        self.say(None, SpeaksAfterMove);
        Continue(())
    }

    fn place(&mut self) {
        self.mark(Some(self.now.turn));
        self.now.count += 1;
        if !self.does(KeepsTurn) {
            self.now.turn = !self.now.turn;
        }
    }

    fn mark(&mut self, player: Option<Player>) {
        self.now.marks = self.now.marks.map(|marks| marks.without(self.now.cell));
        if let Some(player) = player {
            self.now.marks[player as usize] = self.now.marks_of(player) | self.now.cell;
        }
    }

    fn fail(&mut self) -> Flow {
        let mover = self.now.turn;
        self.say(Some(Message::failed(mover)), RewordsFailure);
        self.stop_if(HangsAtFailure, Stop::Hangs)?;
        self.stop_if(ExitsAtFailure, Stop::Exits)?;
        self.stop_if(StopsReadingAtFailure, Stop::GoesToVerdict)?;
        // Every condition is asked about the move as it came, before any effect changes that.
        let [overwrites, erases, clears, passes, to_x, counts, uncounts, skips] = [
            Overwrites,
            Erases,
            ClearsBoard,
            PassesTurn,
            GivesTurnToX,
            CountsFailure,
            UncountsFailure,
            SkipsNextMove,
        ]
        .map(|effect| self.does(effect));
        if overwrites || erases {
            self.mark(overwrites.then_some(mover));
        }
        if clears {
            (self.now.marks, self.now.count) = Default::default();
        }
        self.now.turn = if to_x { Player::X } else { [mover, !mover][usize::from(passes)] };
        self.now.count = (self.now.count + usize::from(counts)).saturating_sub(uncounts.into());
        self.skips_next = skips;
        self.now.failures += 1;
        self.now.has_just_failed = true;
        if self.model.habits.checks_after_a_failure { self.check(mover) } else { Continue(()) }
    }

    fn play_after_end(&mut self) -> Flow {
        let (mover, is_taken) = (self.now.turn, self.now.taken().covers(self.now.cell));
        let fails = is_taken && self.does(FailsAfterEnd);
        if !(self.does(OmitsRestart) || fails && self.does(FailureIsNoExtra)) {
            self.restarts_due += 1;
            if self.model.habits.timing == Timing::BothAtOnce || self.does(RestartsAtOnce) {
                self.say_restarts();
            }
        }
        if fails {
            self.say(Some(Message::failed(mover)), RewordsFailure);
        } else if self.does(StartsNewGame) {
            let replays = self.does(ReplaysExtra);
            self.say_verdict_once()?;
            self.say_restarts();
            (self.now.marks, self.now.count, self.now.end) = Default::default();
            (self.now.turn, self.has_said_verdict) = (Player::X, false);
            (self.restarts_due, self.restarts_said) = (0, 0);
            return if replays { self.play() } else { Continue(()) };
        } else if !is_taken && self.does(MarksAfterEnd) {
            self.place();
            if self.does(RechecksAfterEnd) {
                self.check(mover)?;
            }
        } else if self.does(ExtraPassesTurn) {
            self.now.turn = !mover;
        }
        self.now.extras += 1;
        Continue(())
    }

    /// Looks for the end of the game after a move by `mover`.
    fn check(&mut self, mover: Player) -> Flow {
        let tested = if self.does(TestsNextPlayer) { !mover } else { mover };
        let end = self.outcome(tested, self.model.habits.tested);
        let keeps_win = end == Some(Outcome::Tie) && self.now.is_won();
        if end.is_none() || keeps_win && !self.does(LateTieReplacesWin) {
            return Continue(());
        }
        self.now.end = end;
        if self.model.habits.says_verdict_at_once() {
            self.say_verdict()?;
        }
        if self.does(ForgetsEnd) {
            (self.now.end, self.has_said_verdict) = (None, false);
        }
        Continue(())
    }

    fn say_verdict(&mut self) -> Flow {
        self.stop_if(HangsAtVerdict, Stop::Hangs)?;
        let (verdict, lines) = match self.now.end {
            Some(Outcome::Win(player)) => (win(player), self.now.marks_of(player).lines().count()),
            Some(Outcome::Tie) => (Message::Tie, 1),
            None => (Message::Waiting, 1),
        };
        for _ in 0..if self.does(VerdictForEachLine) { lines.max(1) } else { 1 } {
            self.say(Some(verdict), RewordsVerdict);
        }
        self.has_said_verdict = true;
        self.stop_if(ExitsAtVerdict, Stop::Exits)
    }

    fn say_verdict_once(&mut self) -> Flow {
        if self.has_said_verdict { Continue(()) } else { self.say_verdict() }
    }

    fn say_restarts(&mut self) {
        let limit = if self.does(RestartsEachTime) { usize::MAX } else { 1 };
        while self.restarts_said < self.restarts_due.min(limit) {
            self.restarts_said += 1;
            self.say(Some(Message::Restart), RewordsRestart);
        }
    }

    /// A program that saves its failed moves for later may print them otherwise than they came.
    fn rearrange_failures(&mut self) {
        let [by_x, by_o, restart] =
            [Message::XFailed, Message::OFailed, Message::Restart].map(Meaning::Message);
        let is_failure = |said: &Meaning| [by_x, by_o].contains(said);
        for (effect, last) in [(GroupsFailuresXFirst, by_o), (GroupsFailuresOFirst, by_x)] {
            if self.does(effect) {
                self.said.sort_by_key(|said| (!is_failure(said), *said == last));
            }
        }
        if self.does(KeepsOneFailureEach) {
            let mut seen = Vec::new();
            self.said.retain(|said| {
                seen.push(*said);
                !(is_failure(said) && seen[..seen.len() - 1].contains(said))
            });
        }
        if self.does(KeepsLastFailure) {
            let failures = self.said.iter().take_while(|said| is_failure(said)).count();
            self.said.drain(..failures.saturating_sub(1));
        }
        if self.does(FailuresComeLast) {
            self.said.sort_by_key(|said| (*said == restart, is_failure(said)));
        }
    }

    fn finish(&mut self) -> Flow {
        self.now.is_at_star = true;
        if self.model.habits.timing == Timing::Recomputed && !self.does(ChecksBeforeMove) {
            let tested = match self.model.habits.tested {
                Tested::Mover => Tested::XThenO,
                both => both,
            };
            self.now.end = self.outcome(!self.now.turn, tested);
        }
        self.say_verdict_once()?;
        self.rearrange_failures();
        self.restarts_due += usize::from(self.does(StarIsAMove));
        self.restarts_due = self.restarts_due.max(self.does(RestartsNeedlessly).into());
        self.say_restarts();
        if self.does(RestartComesFirst) {
            self.said.sort_by_key(|said| *said != Meaning::Message(Message::Restart));
        }
        self.say(None, SpeaksAtStar);
        Continue(())
    }
}

fn win(player: Player) -> Message {
    match player {
        Player::X => Message::XWins,
        Player::O => Message::OWins,
    }
}
