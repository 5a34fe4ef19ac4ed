//! Questions and answers, on a terminal or over pipes.

use std::fmt::Display;
use std::io::{self, Read, Write};

use crate::input::Lines;

/// Why a dialogue stopped before its last step.
#[derive(Debug, thiserror::Error)]
pub enum Stop {
    #[error("the person typed `quit`")]
    Quit,
    #[error("the input ended")]
    EndOfInput,
    #[error("{0}")]
    Trouble(String),
    #[error(transparent)]
    Write(#[from] io::Error),
}

/// What the person sees the game on.
#[derive(Clone, Copy)]
pub struct Screen {
    /// If false, every question ends with a line break, so that a script can wait for it.
    pub is_terminal: bool,
    pub has_colour: bool,
    /// A terminal's width in characters.
    pub width: Option<usize>,
}

pub struct Console {
    input: Lines<Box<dyn Read>>,
    output: Box<dyn Write>,
    pub screen: Screen,
    /// A board that fills the screen. It is drawn again before a reply would push it off.
    pub backdrop: Option<String>,
}

impl Console {
    pub fn new(input: Box<dyn Read>, output: Box<dyn Write>, screen: Screen) -> Console {
        Console { input: Lines::new(input), output, screen, backdrop: None }
    }

    pub fn say(&mut self, line: impl Display) -> io::Result<()> {
        writeln!(self.output, "{line}")
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.output.flush()
    }

    /// Asks until `understand` takes the answer.
    pub fn ask<T>(
        &mut self,
        question: &str,
        help: &str,
        understand: impl Fn(&str) -> Result<T, String>,
    ) -> Result<T, Stop> {
        loop {
            let Some(answer) = self.ask_once(question, help)? else { continue };
            match understand(&answer) {
                Ok(understood) => return Ok(understood),
                Err(why) => self.refuse(&why)?,
            }
        }
    }

    /// The answer, trimmed. `None` if it was `help` or not UTF-8, and has been replied to.
    pub fn ask_once(&mut self, question: &str, help: &str) -> Result<Option<String>, Stop> {
        let end = if self.screen.is_terminal { ' ' } else { '\n' };
        write!(self.output, "{}{end}", self.wrapped(question))?;
        self.flush()?;
        let unreadable = |error| Stop::Trouble(format!("cannot read an answer: {error}"));
        let Some((_, line)) = self.input.next_line().map_err(unreadable)? else {
            if self.screen.is_terminal {
                self.say("")?;
            }
            return Err(Stop::EndOfInput);
        };
        match str::from_utf8(line).map(str::trim) {
            Ok(word) if word.eq_ignore_ascii_case("quit") => return Err(Stop::Quit),
            Ok(word) if word.eq_ignore_ascii_case("help") => self.reply(help)?,
            Ok(answer) => return Ok(Some(answer.to_owned())),
            Err(_) => self.refuse("the answer is not UTF-8 text")?,
        }
        Ok(None)
    }

    pub fn refuse(&mut self, why: &str) -> io::Result<()> {
        self.reply(&format!("Sorry, {why}."))
    }

    /// Says something between two questions.
    pub fn reply(&mut self, text: &str) -> io::Result<()> {
        self.redraw()?;
        self.say(self.wrapped(text))
    }

    pub fn redraw(&mut self) -> io::Result<()> {
        self.backdrop.as_ref().map_or(Ok(()), |board| writeln!(self.output, "{board}"))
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
