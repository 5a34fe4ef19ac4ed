//! A referee with faults that can be switched on, to imitate students' programs.
//!
//! - A `KnownMistake` is a row of `table`: a sentence for the feedback, and some `Variant`s.
//! - A `Variant` is one way to make that mistake: some `Effect`s on how the referee plays.
//! - A [`Fault`] is one variant, either always on or limited by one of the `conditions`.
//! - A [`Model`] is the referee with some faults. `play` plays a game with it.

mod conditions;
mod fault;
mod play;
mod state;
mod table;
mod unseen_lines;

pub use fault::Fault;
pub use play::Design;
#[cfg(test)]
pub use table::TABLE;
use unseen_lines::unseen_lines;

use super::game::Game;
use crate::exercise::playlist::suite::Rule;
use crate::rules::Cell;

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

    /// This model with one more fault. `None` if both would be conditional, or have the same text:
    /// such a pair can fit almost any program, and would misname its mistake.
    pub fn with(&self, fault: &'a Fault) -> Option<Model<'a>> {
        let clashes =
            |old: &&Fault| old.text == fault.text || old.is_conditional() && fault.is_conditional();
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
    let unconditional_faults = rows.clone().flat_map(|row| row.unconditional_faults());
    let lines = [Rule::StraightLines, Rule::Diagonals].map(|rule| unseen_lines(rule, games));
    let all = unconditional_faults
        .chain(lines.into_iter().flatten())
        .chain(rows.flat_map(|row| row.conditional_faults()));
    all.enumerate().map(|(rank, fault)| Fault { rank, ..fault }).collect()
}
