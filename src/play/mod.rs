//! A person against the computer, with a saved history.

mod answer;
mod computer;
mod console;
mod dialogue;
mod history;
mod position;
mod round;
mod search;

use std::io;

pub use answer::{Name, Size, letter};
pub use computer::Level;
pub use console::Screen;
pub use dialogue::{Settings, play};
pub use history::{HistoryError, HistoryFile, Score};

#[derive(Debug, thiserror::Error)]
pub enum PlayError {
    #[error(transparent)]
    History(#[from] HistoryError),
    #[error("the result was not saved (you {}, computer {}): {error}", score.player, score.computer)]
    NotSaved { score: Score, error: HistoryError },
    #[error("cannot read an answer: {0}")]
    Read(crate::input::LineError),
    #[error(transparent)]
    Write(#[from] io::Error),
}
