use super::messages::Message;
use crate::rules::{Cell, Event, Outcome, Player, Referee, Status};

/// One game of a playlist: the referee, and a tally of the moves it turned down.
#[derive(Clone, Copy, Debug, Default)]
pub struct Game {
    pub referee: Referee,
    /// The line where the game starts.
    pub line: u64,
    pub x_failed: u64,
    pub o_failed: u64,
    pub extra_moves: u64,
}

impl Game {
    pub fn of(moves: &[Cell]) -> Game {
        let mut game = Game::default();
        for &cell in moves {
            game.play(cell);
        }
        game
    }

    #[inline]
    pub fn play(&mut self, cell: Cell) -> Event {
        let event = self.referee.play(cell);
        match event {
            Event::Placed(_) => {}
            Event::Failed(Player::X) => self.x_failed += 1,
            Event::Failed(Player::O) => self.o_failed += 1,
            Event::Extra => self.extra_moves += 1,
        }
        event
    }

    #[inline]
    pub fn has_moves(&self) -> bool {
        self.referee != Referee::new()
    }

    #[inline]
    pub fn verdict(&self) -> Message {
        match self.referee.status() {
            Status::Over(Outcome::Win(Player::X)) => Message::XWins,
            Status::Over(Outcome::Win(Player::O)) => Message::OWins,
            Status::Over(Outcome::Tie) => Message::Tie,
            Status::ToMove(_) => Message::Waiting,
        }
    }
}
