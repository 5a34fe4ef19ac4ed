use std::{
    ffi::{OsStr, OsString},
    io::{self, BufWriter},
};

use super::{Exit, Failure, format::Format, open::open, wording};
use crate::{
    playlist::{
        Explainer, Formatter, JsonFormatter, JudgeError, Notice, Options, TextFormatter,
        judge_input,
    },
    text,
};

pub const EXAMPLES: &str = "\
Examples:
  triqui < game.in                   Judge a playlist
  echo '1.1 2.2 1.1 *' | triqui      Judge moves on one line
  triqui --lines games.txt           Judge a list with a game on each line
  triqui -H --keep-going *.in        Judge many files, past any bad game
  triqui --format json games.in      One JSON object for each game
  triqui --explain game.in           What happened, move by move

Exit codes:
  0  Done, whoever won
  1  The playlist, grid or program is at fault
  2  triqui could not do its job";

const HOW_TO_TYPE: &str = "type moves as row.column (1.1 to 3.3), one a line; * ends a game";

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// Playlists to judge, in order; `-` is standard input
    #[arg(value_name = "FILE", default_value = "-", value_hint = clap::ValueHint::FilePath)]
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

pub fn run(args: &Args, exit: &mut Exit) -> Result<(), Failure> {
    let messages = args.wording.messages()?;
    let out = || BufWriter::with_capacity(64 << 10, io::stdout().lock());
    match (args.format, args.explain) {
        (Format::Text, false) => {
            judge_files(args, TextFormatter::new(out(), messages, args.with_filename), exit)
        }
        (Format::Text, true) => {
            let out = BufWriter::new(anstream::stdout().lock());
            judge_files(
                args,
                Explainer::new(TextFormatter::new(out, messages, args.with_filename)),
                exit,
            )
        }
        (Format::Json, false) => judge_files(args, JsonFormatter::new(out()), exit),
        (Format::Json, true) => {
            Err(Failure::trouble("--explain is for people: drop it or --format json"))
        }
    }
}

fn judge_files(args: &Args, mut formatter: impl Formatter, exit: &mut Exit) -> Result<(), Failure> {
    let &Args { first, strict, lines, keep_going, .. } = args;
    let options = Options { first, strict, lines, keep_going };
    for file in &args.files {
        match judge_file(file, options, &mut formatter, exit) {
            Err(unreadable @ Failure::Trouble(_)) if args.keep_going => exit.report(unreadable),
            judged => judged?,
        }
    }
    Ok(())
}

fn judge_file(
    file: &OsStr,
    options: Options,
    formatter: &mut impl Formatter,
    exit: &mut Exit,
) -> Result<(), Failure> {
    let name = text::name(file);
    let invalid = |error| Failure::Invalid(format!("{name}:{error}"));
    let mut notify = |notice| match notice {
        Notice::Warning { line, message } => exit.warn(format_args!("{name}:{line}:1"), message),
        Notice::Invalid(error) => exit.report(invalid(error)),
    };
    formatter.start_input(file);
    judge_input(open(file, HOW_TO_TYPE)?, options, formatter, &mut notify).map_err(|error| {
        match error {
            JudgeError::Invalid(error) => invalid(error),
            JudgeError::Read(error) => Failure::Trouble(format!("{name}: {error}")),
            JudgeError::Write(error) => Failure::Output(error),
        }
    })
}
