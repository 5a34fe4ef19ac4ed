use super::{Cell, Event, Player, Referee};

/// A game's referee, and a count of the moves that it turned down.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub referee: Referee,
    /// The line where the game starts.
    pub line: u64,
    pub x_failed: u64,
    pub o_failed: u64,
    pub extra_moves: u64,
}

impl Tally {
    pub fn of(moves: &[Cell]) -> Tally {
        let mut game = Tally::default();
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
}
