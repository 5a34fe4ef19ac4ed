//! Questions and answers, on a terminal or over pipes.

use std::{
    fmt::Display,
    io::{self, Read, Write},
};

use super::{PlayError, answer::BadAnswer};
use crate::input::Lines;

/// What the person sees the game on.
#[derive(Clone, Copy)]
pub struct Screen {
    /// Over pipes every question is a whole line, so that a script can wait for it.
    pub is_terminal: bool,
    pub has_colour: bool,
    /// A terminal's width in characters.
    pub width: Option<usize>,
}

pub struct Console<R, W> {
    input: Lines<R>,
    output: W,
    pub screen: Screen,
    /// The reply to `help`.
    pub help: String,
    /// A board that fills the screen. It is drawn again before a reply would push it off.
    pub backdrop: Option<String>,
}

impl<R: Read, W: Write> Console<R, W> {
    pub fn new(input: R, output: W, screen: Screen) -> Self {
        Console { input: Lines::new(input), output, screen, help: String::new(), backdrop: None }
    }

    pub fn say(&mut self, line: impl Display) -> io::Result<()> {
        writeln!(self.output, "{line}")
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.output.flush()
    }

    /// Asks until `understand` takes the answer. `None` at the end of the input.
    pub fn ask<T>(
        &mut self,
        question: &str,
        understand: impl Fn(&[u8]) -> Result<T, BadAnswer>,
    ) -> Result<Option<T>, PlayError> {
        self.prompt(question)?;
        loop {
            let Some((_, line)) = self.input.next_line().map_err(PlayError::Read)? else {
                if self.screen.is_terminal {
                    self.say("")?;
                }
                return Ok(None);
            };
            if is_word(line, "help") {
                self.reply(&self.help.clone())?;
                self.prompt(question)?;
                continue;
            }
            match understand(line) {
                Ok(answer) => return Ok(Some(answer)),
                Err(taken @ BadAnswer::Taken(_)) => {
                    self.redraw()?;
                    self.prompt(&taken.to_string())?;
                }
                Err(why) => {
                    self.reply(&format!("Sorry, {why}."))?;
                    self.prompt(question)?;
                }
            }
        }
    }

    /// Like [`Console::ask`], and `None` for the answer `quit` too.
    pub fn ask_or_quit<T>(
        &mut self,
        question: &str,
        understand: impl Fn(&[u8]) -> Result<T, BadAnswer>,
    ) -> Result<Option<T>, PlayError> {
        let answer = self.ask(question, |line| match is_word(line, "quit") {
            true => Ok(None),
            false => understand(line).map(Some),
        });
        answer.map(Option::flatten)
    }

    /// Says something between two questions.
    pub fn reply(&mut self, text: &str) -> io::Result<()> {
        self.redraw()?;
        self.say(self.wrapped(text))
    }

    fn redraw(&mut self) -> io::Result<()> {
        self.backdrop.as_ref().map_or(Ok(()), |board| writeln!(self.output, "{board}"))
    }

    fn prompt(&mut self, question: &str) -> io::Result<()> {
        let end = if self.screen.is_terminal { ' ' } else { '\n' };
        write!(self.output, "{}{end}", self.wrapped(question))?;
        self.flush()
    }

    /// `text` with a line break before the word that would cross a terminal's edge.
    fn wrapped(&self, text: &str) -> String {
        let edge = self.screen.width.filter(|&width| !text.contains('\n') && text.len() >= width);
        match edge.and_then(|width| text.get(..width)?.rfind(' ')) {
            Some(space) => format!("{}\n{}", &text[..space], &text[space + 1..]),
            None => text.to_owned(),
        }
    }
}

pub fn is_word(line: &[u8], word: &str) -> bool {
    line.trim_ascii().eq_ignore_ascii_case(word.as_bytes())
}
