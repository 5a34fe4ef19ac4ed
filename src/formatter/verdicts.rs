use std::io::{self, Write};

use super::{Formatter, Message, Messages, Update};
use crate::rules::Event;
use crate::text::printable;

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

    fn name_input(&mut self, name: &[u8]) {
        // A name in a legacy encoding keeps its bytes, so that a script can open the file.
        self.prefix.clear();
        for chunk in name.utf8_chunks() {
            self.prefix.extend(printable(chunk.valid()).bytes());
            self.prefix.extend(chunk.invalid());
        }
        self.prefix.push(b':');
        self.lines = whole_lines(&self.prefix, &self.messages);
    }
}

fn whole_lines(prefix: &[u8], messages: &Messages) -> [Vec<u8>; Message::ALL.len()] {
    Message::ALL.map(|message| [prefix, messages.text(message).as_bytes(), b"\n"].concat())
}

impl<W: Write> Formatter for TextFormatter<W> {
    #[inline(always)]
    fn show(&mut self, update: Update) -> io::Result<()> {
        match update {
            Update::Input(name) if self.with_filename => self.name_input(name.as_encoded_bytes()),
            Update::Played(_, _, Event::Failed(player)) => self.say(Message::failed(player))?,
            Update::Ended(game) => game.closing_messages().try_for_each(|said| self.say(said))?,
            Update::Refused(..) => self.say(Message::Invalid)?,
            Update::Flush => self.out.flush()?,
            _ => {}
        }
        Ok(())
    }
}
