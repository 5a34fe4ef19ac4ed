use std::{
    ffi::OsString,
    io::{self, BufWriter, IsTerminal, StdoutLock, Write},
};

use super::{Exit, Failure, exit::tell};
use crate::{
    grid::{self, GridError, Grids, Question, StreamError},
    rules::Board,
    text::excerpt,
};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  triqui grid 112221211              Prints 2
  triqui grid --status XO./.X./...   Prints o-to-move
  triqui grid -- ---XXXOO-           A grid that starts with a dash
  triqui grid < grids.txt            One answer for each grid")]
pub struct Args {
    /// Grids to judge; with none, they are read from standard input
    #[arg(value_name = "GRID")]
    grids: Vec<OsString>,
    /// Judge as play with X first: x-wins, o-wins, tie, x-to-move, o-to-move or illegal: REASON
    #[arg(long)]
    status: bool,
    /// Print `invalid` for a bad grid and go on
    #[arg(long)]
    keep_going: bool,
}

pub fn run(args: &Args, exit: &mut Exit) -> Result<(), Failure> {
    let mut answers = Answers {
        out: BufWriter::new(io::stdout().lock()),
        question: if args.status { Question::Status } else { Question::Winner },
        keep_going: args.keep_going,
        exit,
    };
    if args.grids.is_empty() {
        answers.for_stdin()?;
    }
    for grid in &args.grids {
        let grid = grid.as_encoded_bytes();
        answers.give(grid::parse(grid), |error| format!("grid `{}`: {error}", excerpt(grid)))?;
    }
    answers.out.flush().map_err(Failure::Output)
}

struct Answers<'a> {
    out: BufWriter<StdoutLock<'static>>,
    question: Question,
    keep_going: bool,
    exit: &'a mut Exit,
}

impl Answers<'_> {
    fn for_stdin(&mut self) -> Result<(), Failure> {
        if io::stdin().is_terminal() {
            tell("type a grid of nine cells a line, like 112221211; Ctrl-D quits");
        }
        let mut grids = Grids::new(io::stdin().lock());
        let mut any = false;
        loop {
            match grids.next(|| self.out.flush()) {
                Ok(Some((line, board))) => {
                    self.give(board, |error| format!("-:{line}:{}: {error}", error.column()))?;
                }
                Ok(None) if any => return Ok(()),
                Ok(None) => {
                    return self.refuse("-:1:1: no grid: expected 9 cells, like 112221211".into());
                }
                Err(error @ StreamError::LineTooLong(_)) => {
                    return self.refuse(format!("-:{error}"));
                }
                Err(StreamError::Read(error)) => {
                    return Err(Failure::Trouble(format!("-: {error}")));
                }
                Err(StreamError::Flush(error)) => return Err(Failure::Output(error)),
            }
            any = true;
        }
    }

    fn give(
        &mut self,
        board: Result<Board, GridError>,
        describe: impl Fn(GridError) -> String,
    ) -> Result<(), Failure> {
        match board.and_then(|board| self.question.answer(board)) {
            Ok(answer) => self.print(&answer),
            Err(error) => self.refuse(describe(error)),
        }
    }

    fn refuse(&mut self, message: String) -> Result<(), Failure> {
        if self.keep_going {
            self.print("invalid")?;
        }
        self.out.flush().map_err(Failure::Output)?;
        if !self.keep_going {
            return Err(Failure::Invalid(message));
        }
        self.exit.report(Failure::Invalid(message));
        Ok(())
    }

    fn print(&mut self, answer: &str) -> Result<(), Failure> {
        let written =
            self.out.write_all(answer.as_bytes()).and_then(|()| self.out.write_all(b"\n"));
        written.map_err(Failure::Output)
    }
}
