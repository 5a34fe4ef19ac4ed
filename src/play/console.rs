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
}

impl<R: Read, W: Write> Console<R, W> {
    pub fn new(input: R, output: W, screen: Screen) -> Self {
        Console { input: Lines::new(input), output, screen, help: String::new() }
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
                self.prompt(format!("{}\n{question}", self.help))?;
                continue;
            }
            match understand(line) {
                Ok(answer) => return Ok(Some(answer)),
                Err(taken @ BadAnswer::Taken(_)) => self.prompt(taken)?,
                Err(why) => self.prompt(format_args!("Sorry, {why}.\n{question}"))?,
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

    fn prompt(&mut self, question: impl Display) -> io::Result<()> {
        write!(self.output, "{question}{}", if self.screen.is_terminal { ' ' } else { '\n' })?;
        self.flush()
    }
}

pub fn is_word(line: &[u8], word: &str) -> bool {
    line.trim_ascii().eq_ignore_ascii_case(word.as_bytes())
}
