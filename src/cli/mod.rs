//! The command line. Only this module knows clap, the standard streams and exit codes.

mod cases;
mod check;
mod completions;
mod exit;
mod grid;
mod history;
mod judge;
mod man;
mod play;
mod scores;
mod suggest;
mod suite;
mod wording;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use exit::{Exit, Failure};

/// A tic-tac-toe referee
///
/// Without a subcommand it judges playlists: moves `row.column`, one a line, from 1.1 (top left)
/// to 3.3, with `*` after each game. X moves first.
#[derive(Parser)]
#[command(
    name = "triqui",
    version,
    args_conflicts_with_subcommands = true,
    max_term_width = 100,
    after_help = judge::EXAMPLES
)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    judge: judge::Args,
}

#[derive(Subcommand)]
enum Command {
    Grid(grid::Args),
    Cases(cases::Args),
    Check(check::Args),
    Play(play::Args),
    Scores(scores::Args),
    Completions(completions::Args),
    Man(man::Args),
}

/// Runs the `triqui` command.
pub fn run() -> ExitCode {
    let mut exit = Exit::default();
    let result = match Cli::try_parse() {
        Ok(cli) => dispatch(cli, &mut exit),
        Err(error) => explain_usage(&error, &mut exit),
    };
    if let Err(failure) = result {
        exit.report(failure);
    }
    exit.code()
}

fn dispatch(cli: Cli, exit: &mut Exit) -> Result<(), Failure> {
    match cli.command {
        None => judge::run(&cli.judge, exit),
        Some(Command::Grid(args)) => grid::run(&args, exit),
        Some(Command::Cases(args)) => cases::run(&args, exit),
        Some(Command::Check(args)) => check::run(&args, exit),
        Some(Command::Play(args)) => play::run(args),
        Some(Command::Scores(args)) => scores::run(&args),
        Some(Command::Completions(args)) => completions::run(&args),
        Some(Command::Man(_)) => man::run(),
    }
}

/// Prints help, the version or a usage error.
fn explain_usage(error: &clap::Error, exit: &mut Exit) -> Result<(), Failure> {
    if error.use_stderr() {
        exit.trouble();
    }
    error.print().map_err(Failure::Output)?;
    let first = std::env::args_os().nth(1).filter(|_| error.use_stderr());
    if let Some(command) = first.as_deref().and_then(suggest::mistyped_subcommand) {
        exit::tell(format_args!("did you mean `triqui {command}`?"));
    }
    Ok(())
}
