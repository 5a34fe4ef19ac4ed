//! The batch judge: playlists in, verdicts out.

mod error;
mod explain;
mod formatter;
mod game;
mod json;
mod judge;
mod messages;
#[cfg(test)]
mod tests;
mod text;

use std::io::{BufWriter, Read, Write};

pub use error::{JudgeError, Notice, PlaylistError};
pub use explain::Explainer;
pub use formatter::Formatter;
pub use game::Game;
pub use json::JsonFormatter;
pub use judge::{Options, judge_input};
pub use messages::{Message, Messages, MessagesError, Wording};
pub use text::TextFormatter;

/// Judges every game in `input` and writes the exercise's messages to `output`.
///
/// It takes every form of playlist that the `triqui` command takes, drops the command's
/// warnings, and flushes `output` before it waits for more input.
///
/// # Errors
///
/// Stops at the first invalid game or failure of I/O. What was written before it stands.
pub fn judge(input: impl Read, output: impl Write, wording: Wording) -> Result<(), JudgeError> {
    let mut formatter = TextFormatter::new(BufWriter::new(output), wording.into(), false);
    judge_input(input, Options::default(), &mut formatter, &mut drop)
}
