//! What the referee decided, as output: the exercise's messages, JSON, or an explanation.

#[cfg(feature = "cli")]
pub mod explain;
#[cfg(feature = "cli")]
pub mod json;
mod line_buffer;
mod messages;
#[cfg(feature = "cli")]
mod messages_file;

use std::ffi::OsStr;
use std::io::{self, Write};

use line_buffer::{Line, LineBuffer};
pub use messages::{Message, Messages, Wording};

use crate::parser::PlaylistError;
use crate::rules::{ByStatus, Cell, Event, Player, Tally};
use crate::text::printable;

/// Turns the judge's updates into output.
pub trait Formatter {
    /// If not, the judge may leave out the moves of a game in which every move was placed.
    const TELLS_PLACED_MOVES: bool = false;

    /// The judge calls this for every move, so the formatters that must be fast inline it.
    fn show(&mut self, update: Update) -> io::Result<()>;
}

/// What the judge tells a formatter.
pub enum Update<'a> {
    /// The next games come from the input of this name.
    Input(&'a OsStr),
    /// This cell has just been played.
    Played(&'a Tally, Cell, Event),
    Ended(&'a Tally),
    /// The game is invalid, and judging goes on.
    Refused(&'a Tally, &'a PlaylistError),
    /// An error for the user, after its game has been refused.
    Error(PlaylistError),
    /// All output so far must be written, as the judge is about to wait or to stop.
    Flush,
}

/// Who made each failed move of a game, run-length encoded to stay small.
#[derive(Clone, Debug, Default)]
pub struct FailedMoves(Vec<(Player, u64)>);

impl FailedMoves {
    pub fn push(&mut self, player: Player) {
        match self.0.last_mut() {
            Some((last, count)) if *last == player => *count += 1,
            _ => self.0.push((player, 1)),
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = Player> {
        self.0.iter().flat_map(|&(player, count)| (0..count).map(move |_| player))
    }
}

/// The exercise's messages, one a line.
pub struct TextFormatter<W> {
    out: LineBuffer<W>,
    messages: Messages,
    with_filename: bool,
    prefix: Vec<u8>,
    lines: ReadyLines,
}

/// The messages as whole lines, so that printing one is a single copy.
struct ReadyLines {
    by_message: [Line; Message::ALL.len()],
    verdicts: ByStatus<Line>,
}

impl<W: Write> TextFormatter<W> {
    /// `with_filename` starts each line with the input's name.
    pub fn new(out: W, messages: Messages, with_filename: bool) -> Self {
        let lines = ReadyLines::new(b"", &messages);
        TextFormatter {
            out: LineBuffer::new(out),
            messages,
            with_filename,
            prefix: Vec::new(),
            lines,
        }
    }

    /// Prints a line that is not one of the messages.
    pub(super) fn line(&mut self, text: &str) -> io::Result<()> {
        self.out.push(&Line::new(&self.prefix, text))
    }

    #[inline(always)]
    pub(super) fn say(&mut self, message: Message) -> io::Result<()> {
        self.out.push(&self.lines.by_message[message as usize])
    }

    fn name_input(&mut self, name: &[u8]) {
        // A name in a legacy encoding keeps its bytes, so that a script can open the file.
        self.prefix.clear();
        for chunk in name.utf8_chunks() {
            self.prefix.extend(printable(chunk.valid()).bytes());
            self.prefix.extend(chunk.invalid());
        }
        self.prefix.push(b':');
        self.lines = ReadyLines::new(&self.prefix, &self.messages);
    }
}

impl ReadyLines {
    fn new(prefix: &[u8], messages: &Messages) -> ReadyLines {
        let line = |message| Line::new(prefix, messages.text(message));
        let verdicts = ByStatus::new(|status| line(Message::verdict(status)));
        ReadyLines { by_message: Message::ALL.map(line), verdicts }
    }
}

impl<W: Write> Formatter for TextFormatter<W> {
    #[inline(always)]
    fn show(&mut self, update: Update) -> io::Result<()> {
        match update {
            Update::Input(name) if self.with_filename => self.name_input(name.as_encoded_bytes()),
            Update::Played(_, _, Event::Failed(player)) => self.say(Message::failed(player))?,
            Update::Ended(game) => {
                self.out.push(self.lines.verdicts.get(game.referee))?;
                if let Some(afterword) = game.afterword() {
                    self.say(afterword)?;
                }
            }
            Update::Refused(..) => self.say(Message::Invalid)?,
            Update::Flush => self.out.flush()?,
            _ => {}
        }
        Ok(())
    }
}
