//! The command that the user meant, where the one they typed cannot work.

use std::{
    env,
    ffi::{OsStr, OsString},
    path::Path,
};

use clap::{CommandFactory, Parser};

use super::Cli;
use crate::{
    grid::{self, Symbols},
    parser::{Moves, parse_line},
    shell,
};

const DATA_EXTENSIONS: [&str; 6] = ["csv", "tsv", "txt", "json", "jsonl", "data"];

type Words = Vec<OsString>;

/// What to add to the error about `culprit`, an argument that is no file or no grid.
pub fn hint(culprit: &OsStr) -> String {
    let words: Words = env::args_os().skip(1).collect();
    let at = words.iter().position(|word| word == culprit);
    let command = at.and_then(|at| match words[0] == "grid" {
        true => with_file_options(&words, at),
        false => with_moves_piped(&words, at).or_else(|| with_subcommand(&words, at)),
    });
    command.map(|command| format!("; did you mean `{command}`?")).unwrap_or_default()
}

/// The command to offer for arguments that do not parse.
pub fn instead_of_usage() -> Option<String> {
    let words: Words = env::args_os().skip(1).collect();
    let is_no_file = |at: &usize| !Path::new(&words[*at]).exists();
    let is_grid = words.first().is_some_and(|first| first == "grid");
    with_double_dash(&words)
        .or_else(|| {
            (1..words.len()).filter(|_| is_grid).find_map(|at| with_file_options(&words, at))
        })
        .or_else(|| (0..words.len()).filter(is_no_file).find_map(|at| with_subcommand(&words, at)))
}

/// `triqui 1.1 2.2 '*'`. An unquoted `*` has become file names, which are dropped.
fn with_moves_piped(words: &[OsString], at: usize) -> Option<String> {
    let (mut playlist, mut moves) = (Vec::new(), Moves::default());
    for word in words[at..].iter().map_while(|word| word.to_str()) {
        if parse_line(word.as_bytes(), 3, &mut moves).is_err() {
            break;
        }
        playlist.push(word);
    }
    if !playlist.last()?.contains('*') {
        playlist.push("*");
    }
    let is_option = |word: &&OsString| !Path::new(word).exists();
    let after = words[at..].iter().skip_while(|word| !word.as_encoded_bytes().starts_with(b"-"));
    let options: Words = words[..at].iter().chain(after).filter(is_option).cloned().collect();
    let (command, line) = (working(&options)?, playlist.join(" "));
    Some(match parse_line(line.as_bytes(), 3, &mut moves) {
        Ok(()) if !options.contains(&"--strict".into()) => {
            format!("{} | {command}", shell::echo(&line))
        }
        _ => shell::with_input(&command, playlist.iter().map(|word| word.as_bytes())),
    })
}

/// A subcommand that is mistyped, missing, needless or not first.
fn with_subcommand(words: &[OsString], at: usize) -> Option<String> {
    let mut words = words.to_vec();
    if words[at] == "judge" {
        words.remove(at);
    } else if let Some(name) = nearest_subcommand(&words[at]) {
        if at == 0 && words[0] == *name {
            return None;
        }
        words.remove(at);
        words.insert(0, name.into());
    } else {
        grid::parse(words[at].as_encoded_bytes(), &Symbols::default()).ok()?;
        words.insert(0, "grid".into());
    }
    let is_grid = words.first().is_some_and(|first| first == "grid");
    let has_no_subcommand = words.first().and_then(|first| nearest_subcommand(first)).is_none();
    let mended_further = (0..words.len()).find_map(|at| match is_grid {
        true => with_file_options(&words, at),
        false => with_moves_piped(&words, at).filter(|_| has_no_subcommand),
    });
    mended_further.or_else(|| working(&words)).or_else(|| with_double_dash(&words))
}

/// `triqui grid boards.csv`
fn with_file_options(words: &[OsString], at: usize) -> Option<String> {
    let is_file = |word: &OsString| word == "-" || Path::new(word).is_file();
    let extension = Path::new(&words[at]).extension().unwrap_or_default();
    if !is_file(&words[at])
        && !DATA_EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known))
    {
        return None;
    }
    let mut mended = Words::new();
    for (index, word) in words.iter().enumerate() {
        if index > 0 && (index == at || is_file(word)) && words[index - 1] != "--file" {
            mended.push("--file".into());
        }
        mended.push(word.clone());
    }
    working(&mended)
}

/// `triqui check python3 x.py`
fn with_double_dash(words: &[OsString]) -> Option<String> {
    if words.first()? != "check" || words.iter().any(|word| word == "--") {
        return None;
    }
    let is_option = |word: &OsString| word.as_encoded_bytes().starts_with(b"-");
    // Two paths are two submissions, not a program and its argument.
    let may_be_program = |word: &OsString| {
        !is_option(word) && Path::new(word).extension().is_none_or(|_| !Path::new(word).exists())
    };
    (1..words.len())
        .filter(|&at| may_be_program(&words[at]))
        .find_map(|at| working(&[&words[..at], &["--".into()], &words[at..]].concat()))
}

/// The command line of `words`, if it parses.
fn working(words: &[OsString]) -> Option<String> {
    let words = [&["triqui".into()], words].concat();
    Cli::try_parse_from(&words).is_ok().then(|| shell::command(&words))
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
