//! The texts that the judge prints: the exercise's two wordings, or a teacher's own.

use std::{collections::BTreeMap, io::Read};

use serde::Deserialize;
use toml::Spanned;

use crate::{
    input::{TextError, read_text},
    rules::Player,
    text::{self, steers_display},
};

const FILE_LIMIT_MIB: usize = 1;
/// Keeps the judge's memory small, since it holds a few copies of each message.
const MESSAGE_LIMIT_CHARS: usize = 10_000;

/// The exercise words a failed move in two ways; its other messages are the same in both.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Wording {
    /// `Failed movement of X` and `Failed movement of O`, as in the exercise's statement.
    #[default]
    Statement,
    /// `X's failed move` and `Failed O move`, as in its second example.
    Example,
}

/// The names are the keys of a messages file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
#[serde(field_identifier, rename_all = "snake_case")]
pub enum Message {
    XWins,
    OWins,
    Tie,
    Waiting,
    Restart,
    XFailed,
    OFailed,
    Invalid,
}

impl Message {
    pub const ALL: [Message; 8] = {
        use Message::*;
        [XWins, OWins, Tie, Waiting, Restart, XFailed, OFailed, Invalid]
    };

    pub fn failed(player: Player) -> Message {
        match player {
            Player::X => Message::XFailed,
            Player::O => Message::OFailed,
        }
    }

    fn in_wording(self, wording: Wording) -> &'static str {
        match (self, wording) {
            (Message::XWins, _) => "The winner is: X",
            (Message::OWins, _) => "The winner is: O",
            (Message::Tie, _) => "Tie",
            (Message::Waiting, _) => "Waiting for play ...",
            (Message::Restart, _) => "Restart the game",
            (Message::XFailed, Wording::Statement) => "Failed movement of X",
            (Message::OFailed, Wording::Statement) => "Failed movement of O",
            (Message::XFailed, Wording::Example) => "X's failed move",
            (Message::OFailed, Wording::Example) => "Failed O move",
            (Message::Invalid, _) => "Invalid playlist",
        }
    }
}

/// A text for each [`Message`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Messages([String; Message::ALL.len()]);

#[derive(Debug, thiserror::Error)]
pub enum MessagesError {
    #[error(" {0}")]
    Unreadable(#[from] TextError),
    #[error("{line}:{column}: {problem}")]
    Invalid { line: usize, column: usize, problem: String },
}

impl Messages {
    pub fn text(&self, message: Message) -> &str {
        &self.0[message as usize]
    }

    /// Replaces the texts that a TOML file gives.
    pub fn overridden_by(mut self, file: impl Read) -> Result<Messages, MessagesError> {
        let toml = read_text(file, FILE_LIMIT_MIB)?;
        let texts: BTreeMap<Message, Spanned<String>> = toml::from_str(&toml).map_err(|error| {
            let offset = error.span().map_or(0, |span| span.start);
            // Quoting the line shows up a no-break space or a curly quote.
            let line = toml.split('\n').nth(toml.get(..offset).unwrap_or("").matches('\n').count());
            invalid(
                &toml,
                offset,
                &format!("{}, in `{}`", error.message(), text::excerpt(line.unwrap_or(""))),
            )
        })?;
        for (message, text) in texts {
            if let Some(problem) = problem_with(text.get_ref()) {
                return Err(invalid(&toml, text.span().start, &problem));
            }
            self.0[message as usize] = text.into_inner();
        }
        Ok(self)
    }
}

impl From<Wording> for Messages {
    fn from(wording: Wording) -> Messages {
        Messages(Message::ALL.map(|message| message.in_wording(wording).to_owned()))
    }
}

fn problem_with(text: &str) -> Option<String> {
    let problem = if text.trim().is_empty() {
        "is empty: give it a text, or leave its key out".to_owned()
    } else if text.contains(['\n', '\r', '\u{85}', '\u{2028}', '\u{2029}']) {
        "has a line break: each message is one line".to_owned()
    } else if text.contains(|c| steers_display(c) && c != '\t') {
        "has a control character: expected plain text".to_owned()
    } else if text.chars().count() > MESSAGE_LIMIT_CHARS {
        format!("is longer than the limit of {MESSAGE_LIMIT_CHARS} characters")
    } else {
        return None;
    };
    Some(format!("the message {problem}"))
}

fn invalid(toml: &str, offset: usize, problem: &str) -> MessagesError {
    let before = toml.get(..offset).unwrap_or(toml);
    MessagesError::Invalid {
        line: before.split('\n').count(),
        column: before.chars().rev().take_while(|&c| c != '\n').count() + 1,
        problem: text::shorten(text::printable(problem), 300),
    }
}
