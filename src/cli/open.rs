use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, ErrorKind, IsTerminal, Read};

use clap::Command;
use clap::error::ContextKind;

use super::CommandError;
use super::exit::tell;
use crate::parser::{Moves, parse_line};
use crate::rules::Board;
use crate::text;

const END_OF_INPUT: &str = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };

/// Adds to a command the subcommands that a missing file's name may be a typo for.
pub type Subcommands = fn(Command) -> Command;

/// Opens `file`, or standard input for `-`. On a terminal it first prints `how_to_type`.
pub fn open(
    file: &OsStr,
    how_to_type: &str,
    subcommands: Subcommands,
) -> Result<Box<dyn Read>, CommandError> {
    if file == "-" {
        if is_typed(file) && io::stderr().is_terminal() {
            tell(format_args!("{how_to_type}; to quit, press {END_OF_INPUT}"));
        }
        return Ok(Box::new(io::stdin().lock()));
    }
    let opened = File::open(file).map_err(|error| {
        let is_missing = matches!(error.kind(), ErrorKind::NotFound | ErrorKind::InvalidFilename);
        let hint = file.to_str().filter(|_| is_missing).and_then(|name| hint(name, subcommands));
        CommandError::Trouble(format!("{}: {error}{}", text::name(file), hint.unwrap_or_default()))
    })?;
    Ok(Box::new(opened))
}

/// Whether a person types this input at a terminal.
pub fn is_typed(file: &OsStr) -> bool {
    file == "-" && io::stdin().is_terminal()
}

/// Advice for a missing file whose name looks like a grid, a move or a subcommand.
fn hint(name: &str, subcommands: Subcommands) -> Option<String> {
    if name.parse::<Board>().is_ok() {
        Some("; a grid is judged as in `triqui grid 112221211`".into())
    } else if parse_line(name.as_bytes(), 3, &mut Moves::default()).is_ok() {
        Some("; moves are read from standard input, as in `echo '1.1 2.2 *' | triqui`".into())
    } else {
        let subcommand = similar_subcommand(name, subcommands)?;
        Some(format!("; did you mean `triqui {subcommand}`, with any options after it?"))
    }
}

/// The subcommand that `word` resembles. clap suggests none where a FILE would do, so it is asked
/// about a command that has only the subcommands.
fn similar_subcommand(word: &str, subcommands: Subcommands) -> Option<String> {
    let only_subcommands = subcommands(Command::new("triqui"));
    if only_subcommands.find_subcommand(word).is_some() {
        return Some(word.to_owned());
    }
    let error = only_subcommands.try_get_matches_from(["triqui", word]).err()?;
    let suggestions = error.get(ContextKind::SuggestedSubcommand)?.to_string();
    // The best match is last. The lengths must be close, so `playlist` does not suggest `play`.
    suggestions.rsplit(", ").find(|name| name.len().abs_diff(word.len()) <= 1).map(String::from)
}
