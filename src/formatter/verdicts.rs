use std::{
    ffi::OsStr,
    io::{self, Write},
};

use super::{Formatter, Message, Messages};
use crate::{
    parser::PlaylistError,
    rules::{Cell, Event, Tally},
    text::printable,
};

/// The exercise's messages, one a line.
pub struct TextFormatter<W> {
    out: W,
    messages: Messages,
    with_filename: bool,
    prefix: Vec<u8>,
    /// Each message as a whole line, so that printing one is a single copy.
    lines: [Vec<u8>; Message::ALL.len()],
}

impl<W: Write> TextFormatter<W> {
    /// `with_filename` starts each line with the input's name.
    pub fn new(out: W, messages: Messages, with_filename: bool) -> Self {
        let lines = whole_lines(b"", &messages);
        TextFormatter { out, messages, with_filename, prefix: Vec::new(), lines }
    }

    /// Prints a line that is not one of the messages.
    pub(super) fn line(&mut self, text: &str) -> io::Result<()> {
        self.out.write_all(&self.prefix)?;
        writeln!(self.out, "{text}")
    }

    #[inline]
    pub(super) fn say(&mut self, message: Message) -> io::Result<()> {
        self.out.write_all(&self.lines[message as usize])
    }
}

fn whole_lines(prefix: &[u8], messages: &Messages) -> [Vec<u8>; Message::ALL.len()] {
    Message::ALL.map(|message| [prefix, messages.text(message).as_bytes(), b"\n"].concat())
}

impl<W: Write> Formatter for TextFormatter<W> {
    fn start_input(&mut self, name: &OsStr) {
        if !self.with_filename {
            return;
        }
        // A name in a legacy encoding keeps its bytes, so that a script can open the file.
        self.prefix.clear();
        for chunk in name.as_encoded_bytes().utf8_chunks() {
            self.prefix.extend(printable(chunk.valid()).bytes());
            self.prefix.extend(chunk.invalid());
        }
        self.prefix.push(b':');
        self.lines = whole_lines(&self.prefix, &self.messages);
    }

    #[inline]
    fn played(&mut self, _: &Tally, _: Cell, event: Event) -> io::Result<()> {
        match event {
            Event::Failed(player) => self.say(Message::failed(player)),
            Event::Placed(_) | Event::Extra => Ok(()),
        }
    }

    #[inline]
    fn ended(&mut self, game: &Tally) -> io::Result<()> {
        game.closing_messages().try_for_each(|message| self.say(message))
    }

    fn refused(&mut self, _: &Tally, _: &PlaylistError) -> io::Result<()> {
        self.say(Message::Invalid)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
