//! A teacher's own messages, from a TOML file.

use std::collections::BTreeMap;
use std::io::Read;

use toml::Spanned;

use super::{Message, Messages};
use crate::input::{TextError, read_text};
use crate::text::steers_display;

const FILE_LIMIT_MIB: usize = 1;
/// Keeps the judge's memory small, since it holds a few copies of each message.
const MESSAGE_LIMIT_CHARS: usize = 10_000;
/// The file's keys, in the order of [`Message::ALL`].
const KEYS: [&str; Message::ALL.len()] =
    ["x_wins", "o_wins", "tie", "waiting", "restart", "x_failed", "o_failed", "invalid"];

impl Messages {
    /// Replaces the texts that a TOML file gives.
    pub(crate) fn overridden_by(mut self, file: impl Read) -> Result<Messages, TextError> {
        let toml = read_text(file, FILE_LIMIT_MIB)?;
        let texts: BTreeMap<Spanned<String>, Spanned<String>> =
            toml::from_str(&toml).map_err(|error| {
                TextError::at(&toml, error.span().unwrap_or(0..0).start, error.message())
            })?;
        for (key, text) in texts {
            let Some(index) = KEYS.iter().position(|known| known == key.get_ref()) else {
                let problem = format!("unknown key: expected one of {}", KEYS.join(", "));
                return Err(TextError::at(&toml, key.span().start, &problem));
            };
            if let Some(problem) = problem_with(text.get_ref()) {
                return Err(TextError::at(
                    &toml,
                    text.span().start,
                    &format!("the message {problem}"),
                ));
            }
            self = self.with(Message::ALL[index], text.into_inner());
        }
        Ok(self)
    }
}

fn problem_with(text: &str) -> Option<String> {
    if text.trim().is_empty() {
        Some("is empty: give it a text, or leave its key out".into())
    } else if text.contains(|c| steers_display(c) && c != '\t') {
        Some("has a line break or a control character: expected one line of plain text".into())
    } else if text.chars().count() > MESSAGE_LIMIT_CHARS {
        Some(format!("is longer than the limit of {MESSAGE_LIMIT_CHARS} characters"))
    } else {
        None
    }
}
