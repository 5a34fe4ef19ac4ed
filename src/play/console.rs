use std::{
    fmt::Display,
    io::{self, Read, Write},
};

use super::{PlayError, answer::BadAnswer};
use crate::input::Lines;

/// Questions and answers, a line at a time.
pub struct Console<R, W> {
    input: Lines<R>,
    output: W,
}

impl<R: Read, W: Write> Console<R, W> {
    pub fn new(input: R, output: W) -> Self {
        Console { input: Lines::new(input), output }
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
        self.say(question)?;
        loop {
            self.flush()?;
            let Some((_, line)) = self.input.next_line().map_err(PlayError::Read)? else {
                return Ok(None);
            };
            match understand(line) {
                Ok(answer) => return Ok(Some(answer)),
                Err(taken @ BadAnswer::Taken(_)) => self.say(taken)?,
                Err(why) => self.say(format_args!("Sorry, {why}.\n{question}"))?,
            }
        }
    }

    /// Like [`Console::ask`], and `None` for the answer `quit` too.
    pub fn ask_or_quit<T>(
        &mut self,
        question: &str,
        understand: impl Fn(&[u8]) -> Result<T, BadAnswer>,
    ) -> Result<Option<T>, PlayError> {
        let answer =
            self.ask(question, |line| match line.trim_ascii().eq_ignore_ascii_case(b"quit") {
                true => Ok(None),
                false => understand(line).map(Some),
            });
        answer.map(Option::flatten)
    }
}
