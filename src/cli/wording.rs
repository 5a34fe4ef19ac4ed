use std::fs::File;
use std::path::{Path, PathBuf};

use super::CommandError;
use crate::formatter::{Messages, Wording};
use crate::input::TextError;
use crate::text;

#[derive(Default, clap::Args)]
#[group(skip)]
pub struct Args {
    /// Which of the exercise's two wordings of a failed move to use
    #[arg(long, value_enum)]
    wording: Option<WordingName>,
    /// Replace messages with those in a TOML file
    ///
    /// Its keys are x_wins, o_wins, tie, waiting, restart, x_failed, o_failed and invalid.
    /// A missing key keeps the wording's text.
    #[arg(long, value_name = "FILE")]
    messages: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum WordingName {
    /// Failed movement of X, Failed movement of O (the default)
    Statement,
    /// X's failed move, Failed O move
    Example,
}

impl Args {
    pub fn is_chosen(&self) -> bool {
        self.wording.is_some() || self.messages.is_some()
    }

    pub fn describe(&self) -> String {
        let wording = match self.wording {
            None | Some(WordingName::Statement) => "the statement wording",
            Some(WordingName::Example) => "the example wording",
        };
        match &self.messages {
            Some(file) => format!("{wording} with the messages of {}", text::name(file)),
            None => wording.to_owned(),
        }
    }

    pub fn messages(&self) -> Result<Messages, CommandError> {
        let messages = Messages::from(match self.wording {
            None | Some(WordingName::Statement) => Wording::Statement,
            Some(WordingName::Example) => Wording::Example,
        });
        match &self.messages {
            Some(path) => overridden(messages, path),
            None => Ok(messages),
        }
    }
}

/// `messages`, with the texts that a file gives.
pub fn overridden(messages: Messages, path: &Path) -> Result<Messages, CommandError> {
    let read =
        File::open(path).map_err(TextError::Io).and_then(|file| messages.overridden_by(file));
    read.map_err(|error| CommandError::Trouble(error.in_file(path)))
}
