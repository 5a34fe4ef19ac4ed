use std::{
    ffi::OsStr,
    io::{self, Write},
};

use super::{FailedMoves, Formatter, Message, TextFormatter};
use crate::{
    parser::PlaylistError,
    render::{self, STRONG, styled},
    rules::{
        Cell, Event, Outcome, Referee, Status, Tally,
        perfect::{self, Prospect},
    },
    text,
};

/// Each move with what happened, then the board, then the usual messages.
pub struct Explainer<W> {
    text: TextFormatter<W>,
    input: String,
    games: u64,
    moves: u64,
    before: Referee,
    /// Their messages are held back until the board is drawn.
    failures: FailedMoves,
}

impl<W: Write> Explainer<W> {
    pub fn new(text: TextFormatter<W>) -> Self {
        let (input, before, failures) = Default::default();
        Explainer { text, input, games: 0, moves: 0, before, failures }
    }

    fn introduce(&mut self, game: &Tally) -> io::Result<()> {
        if self.moves > 0 {
            return Ok(());
        }
        if self.games > 0 {
            self.text.line("")?;
        }
        self.games += 1;
        let title = format!("Game {} ({}, line {})", self.games, self.input, game.line);
        self.text.line(&styled(STRONG, title))
    }

    fn conclude(&mut self, game: &Tally) -> io::Result<()> {
        self.introduce(game)?;
        self.text.line("")?;
        for line in render::final_board(game.referee.board()) {
            self.text.line(&line)?;
        }
        self.text.line("")?;
        (self.moves, self.before) = Default::default();
        std::mem::take(&mut self.failures)
            .iter()
            .try_for_each(|player| self.text.say(Message::failed(player)))
    }
}

/// What perfect play has to say against `cell`.
fn criticism(position: Referee, cell: Cell) -> Option<String> {
    let best = perfect::best_moves(position).next()?;
    let lost = match (perfect::prospect(position, best), perfect::prospect(position, cell)) {
        (Prospect::Win, Prospect::Draw | Prospect::Loss) => "a win",
        (Prospect::Draw, Prospect::Loss) => "a draw",
        _ => return None,
    };
    Some(format!(", but threw away {lost}: {best} would have kept it"))
}

impl<W: Write> Formatter for Explainer<W> {
    fn start_input(&mut self, name: &OsStr) {
        self.input = if name == "-" { "standard input".to_owned() } else { text::name(name) };
        // A read error may have cut the last game short.
        (self.moves, self.before, self.failures) = Default::default();
        self.text.start_input(name);
    }

    fn played(&mut self, game: &Tally, cell: Cell, event: Event) -> io::Result<()> {
        self.introduce(game)?;
        self.moves += 1;
        let story = match (event, game.referee.status()) {
            (Event::Placed(player), Status::Over(Outcome::Win(_))) => {
                format!("{player} {cell}  wins")
            }
            (Event::Placed(player), _) => {
                format!(
                    "{player} {cell}  placed{}",
                    criticism(self.before, cell).unwrap_or_default()
                )
            }
            (Event::Failed(player), _) => {
                self.failures.push(player);
                format!("{player} {cell}  failed: the cell is taken, so {player} moves again")
            }
            (Event::Extra, _) => format!("  {cell}  after the end"),
        };
        self.before = game.referee;
        self.text.line(&format!("{:>3}  {story}", self.moves))
    }

    fn ended(&mut self, game: &Tally) -> io::Result<()> {
        self.conclude(game)?;
        self.text.ended(game)
    }

    fn refused(&mut self, game: &Tally, error: &PlaylistError) -> io::Result<()> {
        self.conclude(game)?;
        self.text.refused(game, error)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.text.flush()
    }
}
