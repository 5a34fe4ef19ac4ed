//! Hints to add to the error about an argument that was given in the wrong place.

use std::{ffi::OsStr, path::Path};

use clap::{Subcommand, error::ContextKind};

use super::Command;
use crate::{
    parser::{Moves, parse_line},
    rules::Board,
};

/// For an argument of `grid` that is no grid.
pub fn hint(argument: &OsStr) -> &'static str {
    let is_file = argument == "-" || Path::new(argument).is_file();
    if is_file { "; to read a file, put --file before its name" } else { "" }
}

/// For the name of a file that does not exist.
pub fn for_missing_file(name: &str) -> Option<String> {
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
