//! A teacher's own messages, from a TOML file.

use std::{collections::BTreeMap, io::Read};

use serde::Deserialize;
use toml::Spanned;

use super::{Message, Messages};
use crate::{
    input::{TextError, read_text},
    text::{self, steers_display},
};

const FILE_LIMIT_MIB: usize = 1;
/// Keeps the judge's memory small, since it holds a few copies of each message.
const MESSAGE_LIMIT_CHARS: usize = 10_000;

/// The file's keys, in the order of [`Message::ALL`]. They keep serde out of the library's types.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(field_identifier, rename_all = "snake_case")]
enum Key {
    XWins,
    OWins,
    Tie,
    Waiting,
    Restart,
    XFailed,
    OFailed,
    Invalid,
}

#[derive(Debug, thiserror::Error)]
pub enum MessagesError {
    #[error(" {0}")]
    Unreadable(#[from] TextError),
    #[error("{line}:{column}: {problem}")]
    Invalid { line: usize, column: usize, problem: String },
}

impl Messages {
    /// Replaces the texts that a TOML file gives.
    pub(crate) fn overridden_by(mut self, file: impl Read) -> Result<Messages, MessagesError> {
        let toml = read_text(file, FILE_LIMIT_MIB)?;
        let texts: BTreeMap<Key, Spanned<String>> = toml::from_str(&toml).map_err(|error| {
            let offset = error.span().map_or(0, |span| span.start);
            // Quoting the line shows up a no-break space or a curly quote.
            let line = toml.split('\n').nth(toml.get(..offset).unwrap_or("").matches('\n').count());
            invalid(
                &toml,
                offset,
                &format!("{}, in `{}`", error.message(), text::excerpt(line.unwrap_or(""))),
            )
        })?;
        for (key, text) in texts {
            if let Some(problem) = problem_with(text.get_ref()) {
                return Err(invalid(&toml, text.span().start, &problem));
            }
            self = self.with(Message::ALL[key as usize], text.into_inner());
        }
        Ok(self)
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
