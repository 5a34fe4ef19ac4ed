use super::{Board, Cell, Cells, Player, Status};

/// One game, move by move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Referee {
    turn: Player,
    // Marks are kept by role, not by letter, so that a move never branches on whose turn it is.
    last_mover: Cells,
    taken: Cells,
}

/// What became of a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Event {
    /// This player's mark is now on the cell.
    Placed(Player),
    /// The cell was taken, and this player moves again.
    Failed(Player),
    /// The game was already over.
    Extra,
}

impl Referee {
    /// An empty board, with X to move.
    pub fn new() -> Referee {
        Referee { turn: Player::X, last_mover: Cells::default(), taken: Cells::default() }
    }

    /// Plays `cell` for the player whose turn it is.
    #[inline]
    pub fn play(&mut self, cell: Cell) -> Event {
        let Status::ToMove(player) = self.status() else {
            return rare(Event::Extra);
        };
        if self.taken.contains(cell) {
            return rare(Event::Failed(player));
        }
        self.taken = self.taken.with(cell);
        self.last_mover = self.taken.without(self.last_mover);
        self.turn = !player;
        Event::Placed(player)
    }

    /// Whose turn it is, or how the game ended.
    #[inline]
    pub fn status(&self) -> Status {
        Status::of(self.turn, self.last_mover, self.taken)
    }

    /// The marks placed so far.
    pub fn board(&self) -> Board {
        Board::new(!self.turn, self.last_mover, self.taken.without(self.last_mover))
    }

    /// The game as it would stand after `cell`.
    pub(crate) fn after(mut self, cell: Cell) -> Referee {
        self.play(cell);
        self
    }
}

/// Has the compiler lay out the path of a placed move as a straight line.
#[cold]
#[inline]
fn rare(event: Event) -> Event {
    event
}

impl Default for Referee {
    fn default() -> Referee {
        Referee::new()
    }
}
