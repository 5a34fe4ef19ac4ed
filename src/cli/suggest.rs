//! A mistyped subcommand parses as a file name, so clap cannot suggest the right one.

use std::{ffi::OsStr, path::Path};

use clap::CommandFactory;

use super::Cli;

/// What the user may have meant by `word`, which is not a file.
pub fn instead_of_file(word: &OsStr) -> Option<String> {
    match crate::grid::parse(word.as_encoded_bytes()) {
        Ok(board) => Some(format!("grid {board}")),
        Err(_) => nearest_subcommand(word),
    }
}

/// The subcommand that `word` resembles, unless `word` is right as it is.
pub fn mistyped_subcommand(word: &OsStr) -> Option<String> {
    nearest_subcommand(word).filter(|name| word != name.as_str() && !Path::new(word).exists())
}

fn nearest_subcommand(word: &OsStr) -> Option<String> {
    let word = word.to_str().filter(|word| word.chars().all(char::is_alphanumeric))?.to_lowercase();
    let mut cli = Cli::command();
    cli.build();
    cli.get_subcommands()
        .map(|command| (strsim::osa_distance(&word, command.get_name()), command.get_name()))
        .filter(|&(distance, name)| distance <= name.len() / 3)
        .min()
        .map(|(_, name)| name.to_owned())
}
