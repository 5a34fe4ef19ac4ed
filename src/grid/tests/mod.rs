mod examples;
mod properties;

use super::*;
use crate::testing::Chunked;

/// Each grid's digits, or `!LINE` for an error.
fn read_in_chunks(input: &[u8], options: &Options, chunks: &[usize]) -> String {
    let mut answers = Vec::new();
    let read = super::read(Chunked::new(input, chunks), options, |progress| {
        match progress {
            Progress::Grid(_, Ok(board)) => answers.push(board.to_string()),
            Progress::Grid(line, Err(_)) => answers.push(format!("!{line}")),
            Progress::Pause => {}
            Progress::Unreadable(error) => return Err(error),
        }
        Ok(())
    });
    read.unwrap();
    answers.join(" ")
}

/// `flag` is `--lines`, `--drawn`, `--columns=…`, `--symbols=…`, `typed` or nothing.
fn options(flag: &str) -> Options {
    let value = |name| flag.strip_prefix(name);
    Options {
        form: value("--lines").map(|_| Form::Lines).or(value("--drawn").map(|_| Form::Drawn)),
        columns: value("--columns=").map(|columns: &str| {
            let (first, last) = columns.split_once('-').unwrap();
            first.parse::<usize>().unwrap() - 1..last.parse().unwrap()
        }),
        symbols: value("--symbols=").map_or_else(Symbols::default, |symbols| {
            Symbols::own(Vec::from_iter(symbols.split(',')).try_into().unwrap())
        }),
        is_typed: flag == "typed",
    }
}

fn read(flag: &str, input: &str) -> String {
    read_in_chunks(input.as_bytes(), &options(flag), &[usize::MAX])
}
