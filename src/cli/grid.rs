use std::borrow::Cow;
use std::ffi::{OsStr, OsString};
use std::io::{self, BufWriter, StdoutLock, Write};
use std::ops::Range;
use std::path::Path;

use super::format::Format;
use super::open::{is_typed, open};
use super::{CommandError, Exit};
use crate::grid::{self, Form, GridError, GridErrorKind, Options, Progress, Symbols, WIDTHS};
use crate::json::{Object, quoted};
use crate::rules::Board;
use crate::text::{self, excerpt};

const HOW_TO_TYPE: &str = "type a grid of nine cells a line, like 112221211";

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  triqui grid 112221211              Prints 2
  triqui grid --status XO./.X./...   Prints o-to-move
  triqui grid -- ---XXXOO-           A grid that starts with a dash
  triqui grid --file boards.csv      One answer for each grid
  triqui grid --columns 2-10 --file games.csv
  triqui grid --symbols 1,-1,0 < boards.json")]
pub struct Args {
    /// Grids to judge; with none, and no --file, they are read from standard input
    #[arg(value_name = "GRID", conflicts_with = "files")]
    grids: Vec<OsString>,
    /// Read the grids in this file; it may be given again, and `-` is standard input
    #[arg(long = "file", value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    files: Vec<OsString>,
    /// What stands for each player's mark and for an empty cell, as in 1,-1,0
    #[arg(long, value_name = "FIRST,SECOND,EMPTY", allow_hyphen_values = true, value_parser = symbols)]
    symbols: Option<Symbols>,
    /// The columns of a table that hold the grid, counted from 1, as in 2-10
    #[arg(long, value_name = "FIRST-LAST", conflicts_with = "drawn", value_parser = columns)]
    columns: Option<Range<usize>>,
    /// Take each line as one grid, in which spaces may be empty cells
    #[arg(long, conflicts_with = "drawn")]
    lines: bool,
    /// Take each grid as three rows, in which spaces may be empty cells
    #[arg(long)]
    drawn: bool,
    /// Judge as play with X first: x-wins, o-wins, tie, x-to-move, o-to-move or illegal: REASON
    #[arg(long)]
    status: bool,
    /// The form of the output
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    /// Print `invalid` for a bad grid and go on, also after an unreadable file
    #[arg(long)]
    keep_going: bool,
}

fn symbols(text: &str) -> Result<Symbols, &'static str> {
    let symbols: Vec<&str> = text.split(',').map(str::trim).collect();
    let [first, second, empty] = symbols[..] else {
        return Err("expected three symbols, like 1,-1,0");
    };
    let is_reserved = |c: char| c.is_whitespace() || "\"'`()[];|│┃║/#".contains(c);
    if first.is_empty() || second.is_empty() {
        Err("each player needs a symbol; only the empty cell may have none")
    } else if first == second || first == empty || second == empty {
        Err("the three symbols must differ")
    } else if symbols.iter().any(|symbol| symbol.contains(is_reserved)) {
        Err("a symbol cannot hold a space, a quote, a bracket or one of ; | / # `")
    } else {
        Ok(Symbols::own([first, second, empty]))
    }
}

/// Reads a run of columns as `cut` does.
fn columns(text: &str) -> Result<Range<usize>, &'static str> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    match (first.parse::<usize>(), last.parse()) {
        (Ok(first @ 1..), Ok(last)) if WIDTHS.contains(&(first - 1..last).len()) => {
            Ok(first - 1..last)
        }
        _ => Err("expected nine columns, three or one, counted from 1, as in 2-10, 2-4 or 2"),
    }
}

pub fn run(args: &Args, exit: &mut Exit) -> Result<(), CommandError> {
    let options = Options {
        symbols: args.symbols.clone().unwrap_or_default(),
        form: args.lines.then_some(Form::Lines).or(args.drawn.then_some(Form::Drawn)),
        columns: args.columns.clone(),
        is_typed: false,
    };
    let mut answers = Answers {
        args,
        out: BufWriter::with_capacity(64 << 10, io::stdout().lock()),
        file: b"null".to_vec(),
        row: Object::default(),
        exit,
    };
    for (line, text) in (1..).zip(&args.grids) {
        let bytes = text.as_encoded_bytes();
        let place = format!("grid `{}`", excerpt(bytes));
        let board = grid::read_one(bytes, &options);
        answers.answer(line, board, |error| format!("{place}: {error}{}", hint(text)))?;
    }
    let stdin = (args.grids.is_empty() && args.files.is_empty()).then(|| OsString::from("-"));
    for file in args.files.iter().chain(&stdin) {
        match answers.for_file(file, &options) {
            Err(unreadable @ CommandError::Trouble(_)) if args.keep_going => {
                answers.exit.report(unreadable)
            }
            answered => answered?,
        }
    }
    answers.flush()
}

struct Answers<'a> {
    args: &'a Args,
    out: BufWriter<StdoutLock<'static>>,
    /// The current file's name, as JSON.
    file: Vec<u8>,
    row: Object,
    exit: &'a mut Exit,
}

impl Answers<'_> {
    fn for_file(&mut self, file: &OsStr, options: &Options) -> Result<(), CommandError> {
        self.flush()?;
        let name = text::name(file);
        self.file = quoted(&file.to_string_lossy());
        grid::read(
            open(file, HOW_TO_TYPE, std::convert::identity)?,
            &Options { is_typed: is_typed(file), ..options.clone() },
            #[inline(always)]
            |item| match item {
                Progress::Grid(line, board) => self.answer(line, board, |error| {
                    format!("{name}:{line}:{}: {error}", error.column())
                }),
                Progress::Pause => self.flush(),
                Progress::Unreadable(error) => {
                    Err(CommandError::Trouble(format!("{name}: {error}")))
                }
            },
        )
    }

    #[inline(always)]
    fn answer(
        &mut self,
        line: u64,
        board: Result<Board, GridError>,
        describe: impl Fn(&GridError) -> String,
    ) -> Result<(), CommandError> {
        let judged = board.and_then(|board| match board.winner_digit() {
            // Two winners are an error, except under `--status`, which calls the board illegal.
            Err(_) if self.args.status => Ok((board, None)),
            Err(_) => Err(two_winners()),
            Ok(winner) => Ok((board, Some(winner))),
        });
        match judged {
            Ok((board, winner)) => self.print(line, board, winner).map_err(CommandError::Output),
            Err(error) => self.refuse(line, &error, describe(&error)),
        }
    }

    #[inline(always)]
    fn print(&mut self, line: u64, board: Board, winner: Option<u8>) -> io::Result<()> {
        match (self.args.format, winner) {
            (Format::Text, Some(winner)) if !self.args.status => {
                self.out.write_all(&[b'0' + winner, b'\n'])
            }
            (Format::Text, _) => writeln!(self.out, "{}", status(board)),
            (Format::Json, _) => self.print_json(line, board, winner),
        }
    }

    fn print_json(&mut self, line: u64, board: Board, winner: Option<u8>) -> io::Result<()> {
        self.row.json("file", &self.file).number("line", line).word("board", &board.digits());
        match winner {
            Some(winner) => self.row.number("winner", winner.into()),
            None => self.row.json("winner", b"null"),
        };
        self.row.word("status", status(board).as_bytes()).write_line(&mut self.out)
    }

    #[cold]
    fn refuse(
        &mut self,
        line: u64,
        error: &GridError,
        message: String,
    ) -> Result<(), CommandError> {
        let printed = match self.args.format {
            _ if !self.args.keep_going => Ok(()),
            Format::Text => self.out.write_all(b"invalid\n"),
            Format::Json => {
                self.row.json("file", &self.file).number("line", line);
                self.row.json("board", b"null").json("winner", b"null").word("status", b"invalid");
                self.row.error(line, error.column(), &error.to_string()).write_line(&mut self.out)
            }
        };
        printed.and_then(|()| self.out.flush()).map_err(CommandError::Output)?;
        if !self.args.keep_going {
            return Err(CommandError::Invalid(message));
        }
        self.exit.report(CommandError::Invalid(message));
        Ok(())
    }

    fn flush(&mut self) -> Result<(), CommandError> {
        self.out.flush().map_err(CommandError::Output)
    }
}

#[cold]
fn two_winners() -> GridError {
    let message = "both players have a line: expected one winner at most".to_owned();
    GridError { kind: GridErrorKind::TwoWinners, column: 1, message }
}

fn status(board: Board) -> Cow<'static, str> {
    match board.status() {
        Ok(status) => status.name().into(),
        Err(reason) => format!("illegal: {reason}").into(),
    }
}

/// Advice to add to an error, if the argument looks like a file's name.
fn hint(argument: &OsStr) -> &'static str {
    let is_file = argument == "-" || Path::new(argument).is_file();
    if is_file { "; to read a file, put --file before its name" } else { "" }
}
