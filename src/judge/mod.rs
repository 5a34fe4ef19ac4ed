//! The batch judge: playlists in, verdicts out.

mod error;
mod games;
mod main_loop;
mod options;
#[cfg(all(test, feature = "cli"))]
mod tests;

use std::io::{BufWriter, Read, Write};

pub use error::{JudgeError, Notice, Warning};
pub use games::{Games, JudgedGame, games};
pub use main_loop::judge_input;
pub use options::Options;

use crate::formatter::{TextFormatter, Wording};

/// Judges every game in `input` and writes the exercise's messages to `output`.
///
/// It takes every form of playlist that the `triqui` command takes, drops the command's
/// warnings, and flushes `output` before it waits for more input. [`games()`] gives the
/// warnings, and takes options.
///
/// # Errors
///
/// Stops at the first invalid game or failure of I/O. What was written before it stands.
pub fn judge(input: impl Read, output: impl Write, wording: Wording) -> Result<(), JudgeError> {
    let mut formatter = TextFormatter::new(BufWriter::new(output), wording.into(), false);
    judge_input(input, Options::default(), &mut formatter, &mut drop)
}
