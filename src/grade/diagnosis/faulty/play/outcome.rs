//! How a faulty referee looks for a win or a tie.

use super::Play;
use crate::{
    grade::diagnosis::faulty::{
        fault::{Effect::*, Moment},
        habits::{Fullness, Tested},
    },
    rules::{Cells, Outcome, Player},
};

impl Play<'_> {
    pub(super) fn outcome(&mut self, mover: Player, tested: Tested) -> Option<Outcome> {
        let winner = match tested {
            Tested::Mover => self.winner_among(&[mover], mover),
            Tested::BothOnEachLine => self.winner_among(&Player::BOTH, mover),
            Tested::XThenO => Player::BOTH.into_iter().find_map(|p| self.winner_among(&[p], mover)),
        };
        let is_full = match self.model.habits.fullness {
            Fullness::CountIsNine => self.now.count == 9,
            Fullness::CountReachesNine => self.now.count >= 9,
            Fullness::NoFreeCell => self.now.taken() == Cells::FULL,
        };
        let is_tie = is_full && !self.does(MissesTie) || self.does(TiesEarly);
        match winner {
            Some(winner) if !(is_tie && self.does(TieBeatsWin)) => Some(Outcome::Win(winner)),
            _ => is_tie.then_some(Outcome::Tie),
        }
    }

    fn winner_among(&mut self, players: &[Player], mover: Player) -> Option<Player> {
        for line in self.model.habits.lines() {
            self.now.line = line;
            if self.now.taken().without(line) == self.now.taken() {
                if self.does(EmptyLineEndsSearch) {
                    return None;
                } else if self.does(EmptyLineWins) {
                    return Some(mover);
                }
            }
            for &player in players {
                self.now.holder = player;
                if self.wins_on_line() {
                    return self.named_for_line();
                }
            }
        }
        let mut false_wins = self.model.lines.false_wins.iter();
        let held = false_wins.find(|win| {
            players.contains(&win.winner)
                && self.now.marks_of(win.winner).covers(win.own)
                && self.now.marks_of(!win.winner).covers(win.others)
        });
        held.map(|win| win.winner)
    }

    fn named_for_line(&self) -> Option<Player> {
        let mut namers =
            self.fault_with(NamesOtherCell).into_iter().flat_map(|fault| &fault.namers);
        let Some(&(_, cell)) = namers.find(|(line, _)| *line == self.now.line) else {
            return Some(self.now.holder);
        };
        Player::BOTH.into_iter().find(|&player| self.now.marks_of(player).contains(cell))
    }

    fn wins_on_line(&self) -> bool {
        let Moment { line, holder, .. } = self.now;
        let (own, others) = (self.now.marks_of(holder), self.now.marks_of(!holder));
        if self.does(CountRunsOn) {
            let kind = Cells::LINES.chunks(3).find(|kind| kind.contains(&line)).unwrap_or_default();
            let earlier = kind.iter().take_while(|&&other| other != line);
            let counted = earlier.fold(line, |cells, &other| cells | other);
            return own.count() - own.without(counted).count() == 3;
        }
        if own.covers(line) {
            return !self.does(MissesLine) && !self.model.lines.unseen.contains(&(holder, line));
        }
        let holds = |place| line.iter().nth(place).is_some_and(|cell| own.contains(cell));
        let has_one = |marks| line.without(marks).count() == 2;
        let is_full = (own | others).covers(line);
        is_full
            && self.does(FullLineWins)
            && (self.model.habits.tested == Tested::Mover || holds(0))
            || is_full && self.does(LastCellDecides) && holds(2)
            || self.does(LastCellWins) && holds(2)
            || self.does(FirstTwoWin) && holds(0) && holds(1)
            || self.does(LastTwoWin) && holds(1) && holds(2)
            || self.does(MixedPairWinsForX)
                && holder == Player::X
                && has_one(own)
                && has_one(others)
    }
}
