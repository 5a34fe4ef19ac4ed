//! A person against the computer, with a saved history.

pub mod answer;
mod computer;
mod console;
mod dialogue;
pub mod history;
mod round;
mod search;

pub use computer::Level;
pub use console::{Console, Screen, Stop};
pub use dialogue::{Settings, play};
