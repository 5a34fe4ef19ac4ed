//! The command line. Only this module knows clap, the standard streams and exit codes.

#[cfg(feature = "grade")]
mod cases;
#[cfg(feature = "grade")]
mod check;
#[cfg(feature = "grade")]
mod exercise;
mod exit;
mod format;
#[cfg(feature = "grade")]
mod grade;
mod grid;
mod help;
mod judge;
#[cfg(feature = "grade")]
mod marking;
mod open;
#[cfg(feature = "grade")]
mod own_cases;
#[cfg(feature = "play")]
mod play;
#[cfg(feature = "grade")]
mod progress;
#[cfg(feature = "grade")]
mod running;
#[cfg(feature = "grade")]
mod settings;
#[cfg(feature = "grade")]
mod signals;
#[cfg(feature = "grade")]
mod suite;
mod wording;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use exit::{CommandError, Exit};

/// A tic-tac-toe referee
///
/// Without a subcommand it judges playlists: moves `row.column`, one a line, from 1.1 (top left)
/// to 3.3, with `*` after each game. X moves first.
#[derive(Default, Parser)]
#[command(
    name = "triqui",
    version,
    args_conflicts_with_subcommands = true,
    max_term_width = 100,
    after_help = judge::AFTER_HELP
)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    judge: judge::Args,
}

// `defer` builds a subcommand's arguments only when it is used, which speeds up the start.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Print 1 or 2 for the player who has a line on a grid, or 0
    ///
    /// A grid is nine cells, row by row: 1, 2 and 0, or X, O and one of `. _ - b`. It may be on
    /// one line, a row of CSV, a JSON or Python list, or drawn on several lines.
    Grid(Box<grid::Args>),
    /// Write an exercise's cases and answers, for students or for another grader
    #[cfg(feature = "grade")]
    Cases(cases::Args),
    /// Mark one program on the exercise, and tell its mistakes
    ///
    /// The program runs once for each case, with the playlist on its standard input. Without
    /// --wording or --messages, either of the exercise's wordings passes. A PATH in Python, Java,
    /// C, C++ or JavaScript is built and confined. A COMMAND is confined only with --each.
    #[cfg(feature = "grade")]
    Check(check::Args),
    /// Mark a whole class from its download, and write the feedback and the gradebook
    ///
    /// Each submission is built, confined and marked as `triqui check PATH` would.
    #[cfg(feature = "grade")]
    Grade(grade::Args),
    /// Play against the computer, on a board from 3x3 to 20x20
    ///
    /// On 3x3 the first line wins. On larger boards play fills the board, and the most
    /// three-in-a-rows wins. You may type `hint`, `help` or `quit`.
    #[cfg(feature = "play")]
    Play(play::PlayArgs),
    /// Print the all-time table of `triqui play`, most wins first
    #[cfg(feature = "play")]
    Scores(play::ScoresArgs),
    /// Print a completion script for a shell
    #[command(after_help = "\
Examples:
  source <(triqui completions bash)
  triqui completions fish > ~/.config/fish/completions/triqui.fish")]
    Completions {
        /// The shell that will read the script
        shell: clap_complete::Shell,
    },
    /// Print the manual page, with every subcommand
    #[command(after_help = "\
Examples:
  triqui man | man -l -
  triqui man > ~/.local/share/man/man1/triqui.1")]
    Man,
}

/// Runs the `triqui` command.
pub fn run() -> ExitCode {
    #[cfg(feature = "grade")]
    if std::env::args_os().nth(1).is_some_and(|first| first == crate::grader::run::SUPERVISE_FLAG) {
        let served = crate::grader::run::supervise(std::io::stdin(), std::io::stdout().lock());
        return ExitCode::from(if served.is_ok() { 0 } else { 2 });
    }
    let mut exit = Exit::default();
    // Skips clap when there are no arguments, since graders start triqui once for each case.
    let parsed = match std::env::args_os().len() {
        1 => Ok(Cli::default()),
        _ => Cli::try_parse_from(wild::args_os()),
    };
    let result = match parsed {
        Ok(cli) => dispatch(cli, &mut exit),
        // clap gives `--help` and `--version` as errors too, for standard output.
        Err(error) => {
            if error.use_stderr() {
                exit.trouble();
            }
            error.print().map_err(CommandError::Output)
        }
    };
    if let Err(failure) = result {
        exit.report(failure);
    }
    exit.code()
}

fn dispatch(cli: Cli, exit: &mut Exit) -> Result<(), CommandError> {
    match cli.command {
        None => judge::run(&cli.judge, Command::augment_subcommands, exit),
        Some(Command::Grid(args)) => grid::run(&args, exit),
        #[cfg(feature = "grade")]
        Some(Command::Cases(args)) => cases::run(&args, exit),
        #[cfg(feature = "grade")]
        Some(Command::Check(args)) => check::run(&args, exit),
        #[cfg(feature = "grade")]
        Some(Command::Grade(args)) => grade::run(&args, exit),
        #[cfg(feature = "play")]
        Some(Command::Play(args)) => play::play(args),
        #[cfg(feature = "play")]
        Some(Command::Scores(args)) => play::scores(&args, exit),
        Some(Command::Completions { shell }) => {
            help::completions(Cli::command(), shell).map_err(CommandError::Output)
        }
        Some(Command::Man) => help::man(Cli::command()).map_err(CommandError::Output),
    }
}
