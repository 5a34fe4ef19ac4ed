mod examples;
mod properties;

use super::*;
use crate::testing::Chunked;

/// Each grid's digits, `!LINE` for an error and `?LINE` for a warning.
fn read_in_chunks(input: &[u8], options: Options, chunks: &[usize]) -> String {
    let mut items = Vec::new();
    let read = super::read(Chunked::new(input, chunks), &options, |item| {
        match item {
            Item::Grid(_, Ok(board)) => items.push(board.to_string()),
            Item::Grid(line, Err(_)) => items.push(format!("!{line}")),
            Item::Warning(line, _) => items.push(format!("?{line}")),
            Item::Pause => {}
            Item::Unreadable(error) => return Err(error),
        }
        Ok(())
    });
    read.unwrap();
    items.join(" ")
}

fn read_with(input: &str, options: Options) -> String {
    read_in_chunks(input.as_bytes(), options, &[usize::MAX])
}

fn read(input: &str) -> String {
    read_with(input, Options::default())
}
