use std::io::{self, Write};

use super::{FailedMoves, Formatter, Message, TextFormatter, Update};
use crate::render::{self, STRONG, styled};
use crate::rules::{Cell, Event, Outcome, Referee, Status, Tally, perfect};
use crate::text;

/// Each move with what happened, then the board, then the usual messages.
pub struct Explainer<W> {
    text: TextFormatter<W>,
    input: String,
    games: u64,
    /// The game in progress, as it stood before the latest move.
    position: Referee,
    /// The failed moves, whose messages are held back until the board is drawn.
    failures: FailedMoves,
}

impl<W: Write> Explainer<W> {
    pub fn new(text: TextFormatter<W>) -> Self {
        let (input, position, failures) = Default::default();
        Explainer { text, input, games: 0, position, failures }
    }

    /// Prints the game's title, unless its first move has done so.
    fn introduce(&mut self, game: &Tally) -> io::Result<()> {
        if self.position != Referee::new() {
            return Ok(());
        }
        if self.games > 0 {
            self.text.line("")?;
        }
        self.games += 1;
        let title = format!("Game {} ({}, line {})", self.games, self.input, game.line);
        self.text.line(&styled(STRONG, title))
    }

    fn tell_move(&mut self, game: &Tally, cell: Cell, event: Event) -> io::Result<()> {
        self.introduce(game)?;
        let is_won = matches!(game.referee.status(), Status::Over(Outcome::Win(_)));
        let story = match event {
            Event::Placed(player) if is_won => format!("{player} {cell}  wins"),
            Event::Placed(player) => {
                let mistake = mistake(self.position, cell).unwrap_or_default();
                format!("{player} {cell}  placed{mistake}")
            }
            Event::Failed(player) => {
                self.failures.push(player);
                format!("{player} {cell}  failed: the cell is taken, so {player} moves again")
            }
            Event::Extra => format!("  {cell}  after the end"),
        };
        self.position = game.referee;
        let placed = game.referee.board().taken().count() as u64;
        let number = placed + game.x_failed + game.o_failed + game.extra_moves;
        self.text.line(&format!("{number:>3}  {story}"))
    }

    fn conclude(&mut self, game: &Tally) -> io::Result<()> {
        self.introduce(game)?;
        self.text.line("")?;
        for line in render::final_board(game.referee.board()) {
            self.text.line(&line)?;
        }
        self.text.line("")?;
        self.position = Referee::new();
        let failures = std::mem::take(&mut self.failures);
        failures.iter().try_for_each(|player| self.text.say(Message::failed(player)))
    }
}

/// A remark on `cell`, if it throws away a win or a draw against perfect play.
fn mistake(position: Referee, cell: Cell) -> Option<String> {
    let best = perfect::best_moves(position).next()?;
    let lost = match (perfect::value(position, best), perfect::value(position, cell)) {
        (1.., ..=0) => "a win",
        (0, ..0) => "a draw",
        _ => return None,
    };
    Some(format!(", but threw away {lost}: {best} would have kept it"))
}

impl<W: Write> Formatter for Explainer<W> {
    const TELLS_PLACED_MOVES: bool = true;

    fn show(&mut self, update: Update) -> io::Result<()> {
        match update {
            Update::Input(name) => {
                self.input = if name == "-" { "standard input".into() } else { text::name(name) };
                // A read error may have cut the last game short.
                (self.position, self.failures) = Default::default();
            }
            Update::Played(game, cell, event) => return self.tell_move(game, cell, event),
            Update::Ended(game) | Update::Refused(game, _) => self.conclude(game)?,
            Update::Error(_) | Update::Flush => {}
        }
        self.text.show(update)
    }
}
