use std::ffi::{OsStr, OsString};
use std::io::{self, BufWriter};

use super::format::Format;
use super::open::{Subcommands, is_typed, open};
use super::{CommandError, Exit, wording};
use crate::formatter::explain::Explainer;
use crate::formatter::json::JsonFormatter;
use crate::formatter::{Formatter, TextFormatter, Update};
use crate::judge::{JudgeError, Options, judge_input};
use crate::text;

pub const AFTER_HELP: &str = "\
Messages:
  Failed movement of X    At once, for a move on a taken cell; also of O
  The winner is: X        At the *, if a player has a line; also O
  Tie                     At the *, if the board is full with no line
  Waiting for play ...    At the *, if the game is unfinished
  Restart the game        Last, if any move followed a win or a tie

Examples:
  triqui < game.in                   Judge a playlist
  echo '1.1 2.2 1.1 *' | triqui      Judge moves on one line
  triqui --lines games.txt           Judge a list with a game on each line
  triqui -H --keep-going *.in        Judge many files, past any bad game
  triqui --format json games.in      One JSON object for each game
  triqui --explain game.in           What happened, move by move
  triqui grade all.zip --out marks   Mark a class's programs

Exit codes:
  0  Done, whoever won
  1  The playlist, grid or program is at fault
  2  triqui could not do its job";

const HOW_TO_TYPE: &str = "type moves as row.column (1.1 to 3.3), one a line; * ends a game";

#[derive(Default, clap::Args)]
#[group(skip)]
pub struct Args {
    /// Playlists to judge, in order; `-`, or none, is standard input
    #[arg(value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    files: Vec<OsString>,
    #[command(flatten)]
    wording: wording::Args,
    /// The form of the output
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    /// Judge only the first game of each input
    #[arg(long)]
    first: bool,
    /// Start each line of text with `FILE:`
    #[arg(short = 'H', long)]
    with_filename: bool,
    /// Take only the exercise's own form: one `r.c` or `*` a line
    #[arg(long)]
    strict: bool,
    /// Take each line as one game, with or without its `*`
    #[arg(long, conflicts_with = "strict")]
    lines: bool,
    /// Go on after an invalid game or an unreadable file
    #[arg(long)]
    keep_going: bool,
    /// For people: list each move, point out mistakes and draw the board
    #[arg(long)]
    explain: bool,
}

pub fn run(args: &Args, subcommands: Subcommands, exit: &mut Exit) -> Result<(), CommandError> {
    let messages = args.wording.messages()?;
    let out = io::stdout().lock();
    match (args.format, args.explain) {
        (Format::Text, false) => judge_files(
            args,
            subcommands,
            TextFormatter::new(out, messages, args.with_filename),
            exit,
        ),
        (Format::Text, true) => {
            let out = anstream::AutoStream::auto(out);
            let text = TextFormatter::new(out, messages, args.with_filename);
            judge_files(args, subcommands, Explainer::new(text), exit)
        }
        (Format::Json, false) => judge_files(
            args,
            subcommands,
            JsonFormatter::new(BufWriter::with_capacity(64 << 10, out)),
            exit,
        ),
        (Format::Json, true) => {
            Err(CommandError::trouble("--explain is for people: drop it or --format json"))
        }
    }
}

fn judge_files(
    args: &Args,
    subcommands: Subcommands,
    mut formatter: impl Formatter,
    exit: &mut Exit,
) -> Result<(), CommandError> {
    let options = Options::default()
        .first(args.first)
        .strict(args.strict)
        .lines(args.lines)
        .keep_going(args.keep_going);
    let stdin = args.files.is_empty().then(|| OsString::from("-"));
    for file in args.files.iter().chain(&stdin) {
        match judge_file(file, subcommands, options, &mut formatter, exit) {
            Err(unreadable @ CommandError::Trouble(_)) if args.keep_going => {
                exit.report(unreadable)
            }
            judged => judged?,
        }
    }
    Ok(())
}

fn judge_file(
    file: &OsStr,
    subcommands: Subcommands,
    options: Options,
    formatter: &mut impl Formatter,
    exit: &mut Exit,
) -> Result<(), CommandError> {
    let name = text::name(file);
    let invalid = |error| CommandError::Invalid(format!("{name}:{error}{}", hint(file)));
    let mut report = |error| exit.report(invalid(error));
    formatter.show(Update::Input(file)).map_err(CommandError::Output)?;
    let options = options.typed(is_typed(file));
    let judged =
        judge_input(open(file, HOW_TO_TYPE, subcommands)?, options, formatter, &mut report);
    judged.map_err(|error| match error {
        JudgeError::Invalid(error) => invalid(error),
        JudgeError::Read(error) => CommandError::Trouble(format!("{name}: {error}")),
        JudgeError::Write(error) => CommandError::Output(error),
    })
}

/// Advice to add to an error, if the file is named like a program.
#[cfg(feature = "grade")]
fn hint(file: &OsStr) -> &'static str {
    let is_a_source = crate::grader::build::is_code(&file.to_string_lossy());
    if is_a_source { "; a program is marked with `triqui check FILE`" } else { "" }
}

#[cfg(not(feature = "grade"))]
fn hint(_: &OsStr) -> &'static str {
    ""
}
