//! The batch judge: playlists in, verdicts out.

mod error;
mod games;
mod main_loop;
mod options;
mod preamble;
#[cfg(all(test, feature = "cli"))]
mod tests;
mod whole_games;

use std::io::{Read, Write};

pub use error::JudgeError;
pub use games::{Games, JudgedGame, games};
pub use main_loop::judge_input;
pub use options::Options;

use crate::formatter::{TextFormatter, Wording};

/// Judges every game in `input` and writes the exercise's messages to `output`.
///
/// It takes every form of playlist that the `triqui` command takes, and flushes `output` before it
/// waits for more input. [`games()`] takes options.
///
/// # Errors
///
/// Stops at the first invalid game or failure of I/O. What was written before it stands.
pub fn judge(input: impl Read, output: impl Write, wording: Wording) -> Result<(), JudgeError> {
    let mut formatter = TextFormatter::new(output, wording.into(), false);
    judge_input(input, Options::default(), &mut formatter, &mut drop)
}
