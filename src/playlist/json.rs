use std::{
    ffi::OsStr,
    io::{self, Write},
};

use serde::Serialize;

use super::{Formatter, PlaylistError, game::Game};
use crate::rules::{Cell, Event};

/// One JSON object a line for each game.
pub struct JsonFormatter<W> {
    out: W,
    file: String,
    games: u64,
}

#[derive(Serialize)]
struct Row<'a> {
    game: u64,
    file: &'a str,
    line: u64,
    result: &'a str,
    board: String,
    x_failed: u64,
    o_failed: u64,
    extra_moves: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<RowError>,
}

#[derive(Serialize)]
struct RowError {
    line: u64,
    column: usize,
    message: String,
}

impl<W: Write> JsonFormatter<W> {
    pub fn new(out: W) -> Self {
        JsonFormatter { out, file: String::new(), games: 0 }
    }

    fn write(&mut self, game: &Game, result: &str, error: Option<RowError>) -> io::Result<()> {
        self.games += 1;
        let row = Row {
            game: self.games,
            file: &self.file,
            line: game.line,
            result,
            board: game.referee.board().to_string(),
            x_failed: game.x_failed,
            o_failed: game.o_failed,
            extra_moves: game.extra_moves,
            error,
        };
        crate::json::write_line(&mut self.out, &row)
    }
}

impl<W: Write> Formatter for JsonFormatter<W> {
    fn start_input(&mut self, name: &OsStr) {
        self.file = name.to_string_lossy().into_owned();
    }

    fn played(&mut self, _: &Game, _: Cell, _: Event) -> io::Result<()> {
        Ok(())
    }

    fn ended(&mut self, game: &Game) -> io::Result<()> {
        self.write(game, game.referee.status().name(), None)
    }

    fn refused(&mut self, game: &Game, error: &PlaylistError) -> io::Result<()> {
        let error =
            RowError { line: error.line(), column: error.column(), message: error.message() };
        self.write(game, "invalid", Some(error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
