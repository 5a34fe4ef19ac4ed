//! The manual page, made from the same definitions as `--help`.

use std::io::{self, Write};

use clap::{Arg, Command, CommandFactory};

use super::{Cli, CommandError};

/// The day of this version.
const DATE: &str = "2026-12-25";
/// mandoc wants the source's lines no longer than this.
const LINE_BYTES: usize = 78;

const ENVIRONMENT: [(&str, &str); 5] = [
    ("TRIQUI_HISTORY", "The history file of play and scores, unless --history names one."),
    ("XDG_DATA_HOME", "The folder that holds the default history."),
    ("NO_COLOR", "If set, there is no colour."),
    ("PATH", "Where check and grade find compilers and interpreters."),
    ("TMPDIR", "Where submissions are unpacked, built and run."),
];
const FILES: [(&str, &str); 2] = [
    ("~/.local/share/triqui/history.txt", "The default history."),
    ("history.txt.lock", "Stays beside a history, so that games save in turn."),
];

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  triqui man | man -l -
  triqui man > ~/.local/share/man/man1/triqui.1")]
pub struct Args;

pub fn run() -> Result<(), CommandError> {
    io::stdout().write_all(page().as_bytes()).map_err(CommandError::Output)
}

fn page() -> String {
    let mut cli = Cli::command().disable_help_subcommand(true);
    cli.build();
    let version = env!("CARGO_PKG_VERSION");
    let mut page = format!(".TH TRIQUI 1 {DATE} \"triqui {version}\"\n");
    page += ".SH NAME\ntriqui \\- a tic\\-tac\\-toe referee\n";
    page += &sections(&mut cli, ".SH");
    for command in cli.get_subcommands_mut() {
        page += &format!(".SH \"TRIQUI {}\"\n", command.get_name().to_uppercase());
        page += &sections(command, ".SS");
    }
    for (title, entries) in [("ENVIRONMENT", &ENVIRONMENT[..]), ("FILES", &FILES)] {
        page += &format!(".SH {title}\n");
        page.extend(entries.iter().map(|(name, text)| entry(name, text)));
    }
    page
}

/// `heading` is the macro that starts each section.
fn sections(command: &mut Command, heading: &str) -> String {
    let usage = command.render_usage().to_string();
    let usage: Vec<&str> = usage.trim_start_matches("Usage:").lines().map(str::trim).collect();
    let about = command.get_long_about().or(command.get_about()).map(ToString::to_string);
    let after = command.get_after_help().map(ToString::to_string);
    [
        format!("{heading} SYNOPSIS\n{}", verbatim(&usage.join("\n"))),
        format!("{heading} DESCRIPTION\n{}", paragraphs(&about.unwrap_or_default(), ".PP\n")),
        format!("{heading} OPTIONS\n{}", command.get_arguments().map(option).collect::<String>()),
        format!(".PP\n{}", verbatim(&after.unwrap_or_default())),
    ]
    .concat()
}

fn option(argument: &Arg) -> String {
    let short = argument.get_short().filter(|_| argument.get_long().is_some());
    let name = short.map(|short| format!("-{short}, ")).unwrap_or_default() + &argument.to_string();
    let help = argument.get_long_help().or(argument.get_help());
    let mut text: Vec<String> = help.map(ToString::to_string).into_iter().collect();
    if argument.get_action().takes_values() {
        text.extend(argument.get_possible_values().iter().map(|value| match value.get_help() {
            Some(help) => format!("{}: {help}", value.get_name()),
            None => value.get_name().to_owned(),
        }));
        text.extend(
            argument
                .get_default_values()
                .iter()
                .map(|value| format!("The default is {}.", value.display())),
        );
    }
    entry(&name, &text.join("\n\n"))
}

fn entry(name: &str, text: &str) -> String {
    format!(".TP\n\\fB{}\\fR\n{}", escaped(name), paragraphs(text, ".br\n"))
}

fn paragraphs(text: &str, between: &str) -> String {
    let filled = |paragraph: &str| {
        let mut lines: Vec<String> = Vec::new();
        for word in paragraph.split_whitespace().map(escaped) {
            match lines.last_mut() {
                Some(line) if line.len() + word.len() < LINE_BYTES => *line += &format!(" {word}"),
                _ => lines.push(word),
            }
        }
        lines.join("\n") + "\n"
    };
    text.split("\n\n").map(filled).collect::<Vec<_>>().join(between)
}

fn verbatim(text: &str) -> String {
    format!(".nf\n{}\n.fi\n", text.lines().map(escaped).collect::<Vec<_>>().join("\n"))
}

/// A line that starts with a dot would be a macro.
fn escaped(text: &str) -> String {
    let text =
        text.replace('\\', r"\e").replace('-', r"\-").replace('\'', r"\(aq").replace('`', r"\(ga");
    if text.starts_with('.') { format!(r"\&{text}") } else { text }
}
