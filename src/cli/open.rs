//! Opens a file that the user named, or standard input.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, ErrorKind, IsTerminal, Read};

use clap::Subcommand;
use clap::error::ContextKind;

use super::exit::tell;
use super::{Command, CommandError};
use crate::parser::{Moves, parse_line};
use crate::rules::Board;
use crate::text;

const END_OF_INPUT: &str = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };

/// `-` is standard input. If that is a terminal, the user is told `how_to_type`.
pub fn open(file: &OsStr, how_to_type: &str) -> Result<Box<dyn Read>, CommandError> {
    if file == "-" {
        if io::stdin().is_terminal() {
            tell(format_args!("{how_to_type}; to quit, press {END_OF_INPUT}"));
        }
        return Ok(Box::new(io::stdin().lock()));
    }
    let opened = File::open(file).map_err(|error| {
        let may_be_no_name =
            matches!(error.kind(), ErrorKind::NotFound | ErrorKind::InvalidFilename);
        let hint = file.to_str().filter(|_| may_be_no_name).and_then(hint);
        CommandError::Trouble(format!("{}: {error}{}", text::name(file), hint.unwrap_or_default()))
    })?;
    Ok(Box::new(opened))
}

/// What the user may have meant by a name that is no file's.
fn hint(name: &str) -> Option<String> {
    if name.parse::<Board>().is_ok() {
        Some("; a grid is judged as in `triqui grid 112221211`".into())
    } else if parse_line(name.as_bytes(), 3, &mut Moves::default()).is_ok() {
        Some("; moves are read from standard input, as in `echo '1.1 2.2 *' | triqui`".into())
    } else {
        let subcommand = similar_subcommand(name)?;
        Some(format!("; did you mean `triqui {subcommand}`, with any options after it?"))
    }
}

/// clap suggests a subcommand only where a word cannot be a file, so it is asked without the files.
fn similar_subcommand(word: &str) -> Option<String> {
    if Command::has_subcommand(word) {
        return Some(word.to_owned());
    }
    let only_subcommands = Command::augment_subcommands(clap::Command::new("triqui"));
    let error = only_subcommands.try_get_matches_from(["triqui", word]).err()?;
    let suggestions = error.get(ContextKind::SuggestedSubcommand)?.to_string();
    // The best comes last. A word of another length, such as `playlist`, is no slip of the finger.
    suggestions.rsplit(", ").find(|name| name.len().abs_diff(word.len()) <= 1).map(String::from)
}
