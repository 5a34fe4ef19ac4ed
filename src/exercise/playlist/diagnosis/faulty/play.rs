//! One game, as a faulty referee plays it.

use itertools::iproduct;

use super::fault::Effect::{self, *};
use super::fault::{Fault, Replacement};
use super::state::GameState;
use crate::exercise::playlist::compare::Meaning;
use crate::formatter::Message;
use crate::rules::{Cell, Cells, Outcome, Player};

/// Choices on which right programs differ, such as when they print the verdict. The same fault
/// gives other messages under another design.
#[derive(Clone, Copy)]
pub struct Design {
    timing: Timing,
    /// After a move, it looks for both players' lines and not only the mover's.
    tests_both: bool,
    is_full: fn(&GameState) -> bool,
    /// It looks for the end of the game after a failed move too.
    checks_failures: bool,
}

/// When the result and the restart message are printed.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Timing {
    BothAtOnce,
    ResultAtOnce,
    BothAtStar,
    /// At `*`, from a new look at the board.
    Recomputed,
}

impl Design {
    pub fn all() -> impl Iterator<Item = Design> {
        use Timing::*;
        let tests_for_full: [fn(&GameState) -> bool; 3] = [
            |state| state.count == 9,
            |state| state.count >= 9,
            |state| state.taken() == Cells::FULL,
        ];
        let timings = [BothAtOnce, ResultAtOnce, BothAtStar, Recomputed];
        let design = |(checks_failures, is_full, tests_both, timing)| Design {
            timing,
            tests_both,
            is_full,
            checks_failures,
        };
        iproduct!([false, true], tests_for_full, [false, true], timings).map(design)
    }
}

/// A faulty referee, in the middle of a playlist.
struct Play<'a> {
    design: Design,
    faults: &'a [&'a Fault],
    /// A bit for each effect that the faults have, so that `does` rejects the others quickly.
    effects: u64,
    state: GameState,
    printed: Vec<Meaning>,
    has_printed_result: bool,
    /// The moves after the end that it has counted, and how many of them it has answered.
    restarts_due: usize,
    restarts_printed: usize,
}

pub fn messages(design: Design, faults: &[&Fault], moves: &[Cell]) -> Vec<Meaning> {
    let mut play = Play::new(design, faults, moves.len());
    if play.does(StartsWithO) {
        play.state.turn = Player::O;
    }
    for (index, cell) in moves.iter().copied().map(Some).chain([None]).enumerate() {
        (play.state.index, play.state.previous, play.state.cell) = (index, play.state.cell, cell);
        match cell {
            _ if play.does(Stops) => break,
            Some(_) if play.does(SkipsMove) => play.state.has_just_failed = false,
            Some(cell) => play.read(cell),
            None => play.finish(),
        }
    }
    play.printed
}

impl<'a> Play<'a> {
    fn new(design: Design, faults: &'a [&'a Fault], length: usize) -> Play<'a> {
        let state = GameState {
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
            line_owner: Player::X,
        };
        let effects = faults.iter().flat_map(|fault| fault.variant.effects);
        Play {
            design,
            faults,
            effects: effects.fold(0, |bits, &effect| bits | 1 << effect as u32),
            state,
            printed: Vec::new(),
            has_printed_result: false,
            restarts_due: 0,
            restarts_printed: 0,
        }
    }

    fn applied(&self, effect: Effect) -> Option<&'static [Replacement]> {
        self.faults.iter().find_map(|fault| fault.applied(effect, &self.state))
    }

    #[inline]
    fn does(&self, effect: Effect) -> bool {
        self.effects & 1 << effect as u32 != 0 && self.applied(effect).is_some()
    }

    /// Prints `usual`, or what a fault with `effect` prints instead.
    fn print(&mut self, usual: Option<Message>, effect: Effect) {
        let turn = self.state.turn;
        for replacement in self.applied(effect).unwrap_or(&[Replacement::Usual]) {
            let message = match *replacement {
                Replacement::Garbled => {
                    self.printed.push(Meaning::Invalid);
                    continue;
                }
                Replacement::Usual => usual,
                Replacement::Fixed(message) => Some(message),
                Replacement::LastMoverWins => Some(win(!turn)),
                Replacement::NextPlayerWins => Some(win(turn)),
                Replacement::OwnerFailed if self.state.is_on(self.state.marks_of(turn)) => usual,
                Replacement::OwnerFailed | Replacement::OpponentFailed => {
                    Some(Message::failed(!turn))
                }
            };
            self.printed.extend(message.map(Meaning::Message));
        }
    }

    fn read(&mut self, cell: Cell) {
        let mover = self.state.turn;
        if self.state.is_unfinished() && self.does(ChecksBeforeMove) {
            self.check(!mover);
        }
        if self.state.is_over() {
            return self.read_after_end(cell);
        }
        if self.state.is_on(self.state.taken()) && !self.does(MissesTakenCell) {
            return self.fail(cell);
        }
        self.place(cell);
        if !self.does(ChecksBeforeMove) {
            self.check(mover);
        }
        self.state.has_just_failed = false;
        if self.does(SpeaksAfterMove) {
            self.print(None, SpeaksAfterMove);
        }
    }

    fn place(&mut self, cell: Cell) {
        self.mark(cell);
        self.state.count += 1;
        if !self.does(KeepsTurn) {
            self.state.turn = !self.state.turn;
        }
    }

    fn mark(&mut self, cell: Cell) {
        let turn = self.state.turn;
        let cells = if self.does(MarksWholeColumn) {
            Cells::COLUMNS[usize::from(cell.column()) - 1]
        } else {
            Cells::default().with(cell)
        };
        self.state.marks[turn as usize] = self.state.marks_of(turn) | cells;
        self.state.marks[!turn as usize] = self.state.marks_of(!turn).without(cells);
    }

    fn fail(&mut self, cell: Cell) {
        let mover = self.state.turn;
        self.print(Some(Message::failed(mover)), ReplacesFailedMove);
        // Every condition is asked about the move as it came, before any effect changes that.
        let [overwrites, passes, counts] =
            [Overwrites, PassesTurn, CountsFailure].map(|effect| self.does(effect));
        if overwrites {
            self.mark(cell);
        }
        self.state.turn = if passes { !mover } else { mover };
        self.state.count += usize::from(counts);
        self.state.failures[mover as usize] += 1;
        self.state.has_just_failed = true;
        if self.design.checks_failures {
            self.check(mover);
        }
    }

    fn read_after_end(&mut self, cell: Cell) {
        let (mover, is_taken) = (self.state.turn, self.state.is_on(self.state.taken()));
        let fails = is_taken && self.does(FailsAfterEnd);
        let is_counted = !(self.does(OmitsRestart) || fails && self.does(FailureIsNoExtra));
        self.restarts_due += usize::from(is_counted);
        if self.design.timing == Timing::BothAtOnce {
            self.print_restarts();
        }
        if fails {
            self.print(Some(Message::failed(mover)), ReplacesFailedMove);
        } else if self.does(StartsNewGame) {
            let plays_this_move = self.does(PlaysAfterEnd);
            self.print_result_once();
            self.print_restarts();
            let printed = std::mem::take(&mut self.printed);
            *self = Play { printed, ..Play::new(self.design, self.faults, self.state.length) };
            if plays_this_move {
                self.place(cell);
            }
            return;
        } else if !is_taken && self.does(PlaysAfterEnd) {
            self.place(cell);
            self.check(mover);
        } else if self.does(ExtraPassesTurn) {
            self.state.turn = !mover;
        }
        self.state.extras += 1;
    }

    /// Looks for the end of the game after a move by `mover`.
    fn check(&mut self, mover: Player) {
        let tested = if self.does(TestsNextPlayer) { !mover } else { mover };
        let Some(end) = self.outcome(tested, self.design.tests_both) else { return };
        if end == Outcome::Tie && self.state.is_won() {
            return;
        }
        self.state.end = Some(end);
        if matches!(self.design.timing, Timing::BothAtOnce | Timing::ResultAtOnce) {
            self.print_result();
        }
        if self.does(ForgetsEnd) {
            (self.state.end, self.has_printed_result) = (None, false);
        }
    }

    /// Looks for a line or a full board. It leaves the last line that it tested in the state, where
    /// the conditions of a fault read it.
    fn outcome(&mut self, mover: Player, tests_both: bool) -> Option<Outcome> {
        let players: &[Player] = if tests_both { &Player::BOTH } else { &[mover] };
        for (line, &player) in iproduct!(Cells::LINES, players) {
            (self.state.line, self.state.line_owner) = (line, player);
            let is_line = self.state.marks_of(player).covers(line);
            if is_line && !self.does(MissesLine) || self.does(ImaginesLine) {
                return Some(Outcome::Win(player));
            }
        }
        let is_full = (self.design.is_full)(&self.state);
        (is_full && !self.does(MissesTie) || self.does(TiesEarly)).then_some(Outcome::Tie)
    }

    fn print_result(&mut self) {
        let result = match self.state.end {
            Some(Outcome::Win(player)) => win(player),
            Some(Outcome::Tie) => Message::Tie,
            None => Message::Waiting,
        };
        self.print(Some(result), ReplacesResult);
        self.has_printed_result = true;
    }

    fn print_result_once(&mut self) {
        if !self.has_printed_result {
            self.print_result();
        }
    }

    fn print_restarts(&mut self) {
        let limit = if self.does(RestartsEachTime) { usize::MAX } else { 1 };
        while self.restarts_printed < self.restarts_due.min(limit) {
            self.restarts_printed += 1;
            self.printed.push(Meaning::Message(Message::Restart));
        }
    }

    fn finish(&mut self) {
        if self.design.timing == Timing::Recomputed && !self.does(ChecksBeforeMove) {
            self.state.end = self.outcome(self.state.turn, true);
        }
        self.print_result_once();
        self.print_restarts();
        self.rearrange();
        self.print(None, SpeaksAtStar);
    }

    /// Applies the effects that reorder or drop messages, as a program that stores them may.
    fn rearrange(&mut self) {
        let [by_x, by_o, restart] =
            [Message::XFailed, Message::OFailed, Message::Restart].map(Meaning::Message);
        let is_failed_move = |printed: &Meaning| [by_x, by_o].contains(printed);
        for (effect, last) in [(GroupsFailuresXFirst, by_o), (GroupsFailuresOFirst, by_x)] {
            if self.does(effect) {
                // One player's failed moves, the other's, and then the rest.
                self.printed.sort_by_key(|printed| (!is_failed_move(printed), *printed == last));
            }
        }
        if self.does(KeepsLastFailure) {
            let failures =
                self.printed.iter().take_while(|printed| is_failed_move(printed)).count();
            self.printed.drain(..failures.saturating_sub(1));
        }
        if self.does(FailuresComeLast) {
            // The result, the failed moves, the restart.
            self.printed.sort_by_key(|printed| (*printed == restart, is_failed_move(printed)));
        }
        if self.does(RestartBeforeResult) {
            // The failed moves, the restart, the result.
            self.printed.sort_by_key(|printed| (!is_failed_move(printed), *printed != restart));
        }
        if self.does(RestartComesFirst) {
            self.printed.sort_by_key(|printed| *printed != restart);
        }
    }
}

fn win(player: Player) -> Message {
    match player {
        Player::X => Message::XWins,
        Player::O => Message::OWins,
    }
}
