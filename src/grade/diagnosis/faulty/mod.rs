//! A model of students: a referee with faults that can be switched on.

mod catalogue;
mod conditions;
mod fault;
mod habits;
mod lines;
mod play;

pub use catalogue::catalogue;
pub use fault::Fault;
pub use habits::Habits;
pub use lines::{FalseWin, LineFaults};

use super::Answer;
use crate::rules::Cell;

#[derive(Clone, Default)]
pub struct Model<'a> {
    pub habits: Habits,
    pub faults: Vec<&'a Fault>,
    pub lines: LineFaults,
}

impl Model<'_> {
    pub fn answer(&self, moves: &[Cell]) -> Answer {
        play::answer(self, moves)
    }
}
