//! A referee with faults that can be switched on, to imitate students' programs.
//!
//! `table` lists the known mistakes, `fault` and `conditions` have what they are made of, and
//! `play` plays a game with some of them switched on.

mod conditions;
mod fault;
mod play;
mod table;

pub use fault::Fault;
use itertools::Itertools;
pub use play::Design;
#[cfg(test)]
pub use table::TABLE;

use super::describe::in_words;
use super::game::Game;
use crate::exercise::playlist::suite::Rule;
use crate::rules::{Cell, Cells, Player};

/// A referee with this design and these faults.
#[derive(Clone)]
pub struct Model<'a> {
    pub design: Design,
    pub faults: Vec<&'a Fault>,
}

impl<'a> Model<'a> {
    pub fn play(&self, moves: &[Cell]) -> Game {
        Game {
            moves: moves.to_vec(),
            printed: play::messages(self.design, &self.faults, moves),
            bad_end: None,
        }
    }

    pub fn fits(&self, game: &Game) -> bool {
        play::messages(self.design, &self.faults, &game.moves) == game.printed
    }

    /// This model with one more fault. `None` if both would have a condition, or have the same
    /// text: such a pair can fit almost any program, and would misname its mistake.
    pub fn with(&self, fault: &'a Fault) -> Option<Model<'a>> {
        let clashes = |old: &&Fault| old.text == fault.text || old.is_narrow() && fault.is_narrow();
        (!self.faults.iter().any(clashes))
            .then(|| Model { faults: [&self.faults[..], &[fault]].concat(), ..*self })
    }

    pub fn without(&self, index: usize) -> Model<'a> {
        let mut mended = self.clone();
        mended.faults.remove(index);
        mended
    }

    pub fn is_named_like(&self, other: &Model) -> bool {
        self.faults.iter().all(|own| other.faults.iter().any(|fault| fault.text == own.text))
    }
}

/// Every fault to try: the table's, and one for each kind of line whose wins `games` never show.
/// Where two faults behave alike, the earlier one gives the name.
pub fn faults(games: &[&Game]) -> Vec<Fault> {
    let rows = table::TABLE.iter().flat_map(|section| section.iter());
    let whole = rows.clone().flat_map(|row| row.whole());
    let lines = [Rule::StraightLines, Rule::Diagonals].map(|rule| unseen_lines(rule, games));
    let all = whole.chain(lines.into_iter().flatten()).chain(rows.flat_map(|row| row.narrowed()));
    all.enumerate().map(|(rank, fault)| Fault { rank, ..fault }).collect()
}

/// The fault of never seeing some lines of `rule`. `None` unless those lines are the same for both
/// players, or are all one player's.
fn unseen_lines(rule: Rule, games: &[&Game]) -> Option<Fault> {
    let unseen = Player::BOTH.map(|player| -> Vec<Cells> {
        let seen = games.iter().filter(|game| {
            game.board().winner() == Ok(Some(player))
                && game.rule() == rule
                && game.has(game.verdict())
        });
        let seen = seen.map(|game| game.board().winning_cells()).collect_vec();
        let lines = Cells::LINES.into_iter();
        lines.filter(|line| Rule::of_shape(*line) == rule && !seen.contains(line)).collect()
    });
    let (whose, lines) = match &unseen {
        [x, o] if x == o => ("", x),
        [x, o] if o.is_empty() => (" for X", x),
        [x, o] if x.is_empty() => (" for O", o),
        _ => return None,
    };
    let kinds: [(&[Cells], _); 3] =
        [(&Cells::ROWS, "a row"), (&Cells::COLUMNS, "a column"), (&Cells::DIAGONALS, "a diagonal")];
    let words = kinds.into_iter().flat_map(|(kind, any)| {
        let missed =
            kind.iter().copied().filter(|line| lines.contains(line)).map(in_words).collect_vec();
        if missed.len() == kind.len() { vec![any.to_owned()] } else { missed }
    });
    let words = words.reduce(|before, next| format!("{before} or on {next}"))?;
    let text = format!("The program never sees a win{whose} on {words}");
    Some(Fault::never_seeing(unseen, &text))
}
