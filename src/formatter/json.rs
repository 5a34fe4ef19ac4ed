use std::io::{self, Write};

use super::{Formatter, Update};
use crate::json::{Object, quoted};
use crate::rules::Tally;

/// One JSON object a line for each game.
pub struct JsonFormatter<W> {
    out: W,
    /// The input's name, quoted.
    file: Vec<u8>,
    games: u64,
    row: Object,
}

impl<W: Write> JsonFormatter<W> {
    pub fn new(out: W) -> Self {
        JsonFormatter { out, file: quoted(""), games: 0, row: Object::default() }
    }

    #[inline]
    fn describe(&mut self, game: &Tally, result: &str) {
        self.games += 1;
        self.row
            .number("game", self.games)
            .json("file", &self.file)
            .number("line", game.line)
            .word("result", result.as_bytes())
            .word("board", &game.referee.board().digits())
            .number("x_failed", game.x_failed)
            .number("o_failed", game.o_failed)
            .number("extra_moves", game.extra_moves);
    }
}

impl<W: Write> Formatter for JsonFormatter<W> {
    #[inline(always)]
    fn show(&mut self, update: Update) -> io::Result<()> {
        match update {
            Update::Input(name) => self.file = quoted(&name.to_string_lossy()),
            Update::Ended(game) => {
                self.describe(game, game.referee.status().name());
                self.row.write_line(&mut self.out)?;
            }
            Update::Refused(game, error) => {
                self.describe(game, "invalid");
                self.row.error(error.line(), error.column(), &error.message());
                self.row.write_line(&mut self.out)?;
            }
            Update::Flush => self.out.flush()?,
            Update::Played(..) | Update::Error(_) => {}
        }
        Ok(())
    }
}
