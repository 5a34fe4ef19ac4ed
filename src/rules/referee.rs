use super::{Board, Cell, Cells, Illegal, Outcome, Player, Status};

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

/// The moves of a game, from the last back to the first.
#[derive(Clone, Copy)]
pub struct LastMoves {
    /// One cell for each move, or none if it is off the board. Each slot after the first `count`
    /// repeats the one two before it, which is a move of the same player.
    pub cells: [Cells; 9],
    pub count: usize,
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

    /// The cells on which a mark would be placed: the free ones, or none once the game is over.
    ///
    /// ```
    /// let mut referee = triqui::Referee::new();
    /// referee.play("2.2".parse()?);
    /// assert_eq!(referee.legal_moves().count(), 8);
    /// # Ok::<(), triqui::PlaylistError>(())
    /// ```
    pub fn legal_moves(&self) -> impl Iterator<Item = Cell> + use<> {
        match self.status() {
            Status::ToMove(_) => self.board().free().iter(),
            Status::Over(_) => Cells::default().iter(),
        }
    }

    /// The game after `moves`, if playing them one by one would place each of them.
    #[inline(always)]
    pub(crate) fn after_placing(moves: LastMoves) -> Option<Referee> {
        let [last, b, c, d, e, f, g, h, i] = moves.cells;
        let (before_last, opponent) = (c | e | g | i, b | d | f | h);
        let last_mover = before_last | last;
        let taken = last_mover | opponent;
        let was_over = before_last.has_line() || opponent.has_line();
        let turn = if moves.count.is_multiple_of(2) { Player::X } else { Player::O };
        (taken.count() == moves.count && !was_over).then_some(Referee { turn, last_mover, taken })
    }

    /// The game as it would stand after `cell`.
    pub(crate) fn after(mut self, cell: Cell) -> Referee {
        self.play(cell);
        self
    }
}

/// Tells the compiler that `event` is rare, so that it makes a placed move the fastest path.
#[cold]
#[inline]
fn rare(event: Event) -> Event {
    event
}

/// Takes up a game from its board, if play with X first can reach that.
///
/// ```
/// use triqui::{Board, Illegal, Player, Referee, Status};
///
/// let referee = Referee::try_from("X...O...X".parse::<Board>()?).unwrap();
/// assert_eq!(referee.status(), Status::ToMove(Player::O));
/// assert_eq!(Referee::try_from("XX.......".parse::<Board>()?), Err(Illegal::WrongCounts));
/// # Ok::<(), triqui::GridError>(())
/// ```
impl TryFrom<Board> for Referee {
    type Error = Illegal;

    fn try_from(board: Board) -> Result<Referee, Illegal> {
        let turn = match board.status()? {
            Status::ToMove(player) => player,
            Status::Over(Outcome::Win(winner)) => !winner,
            Status::Over(Outcome::Tie) => Player::O,
        };
        Ok(Referee { turn, last_mover: board.marks(!turn), taken: board.taken() })
    }
}

impl Default for Referee {
    fn default() -> Referee {
        Referee::new()
    }
}

/// A value for each status. Looking one up takes no branch, where a `match` would be guessed wrong.
pub struct ByStatus<T>([[[T; 2]; 2]; 2]);

impl<T> ByStatus<T> {
    pub fn new(value: impl Fn(Status) -> T) -> ByStatus<T> {
        let by_turn =
            |last_mover, taken| Player::BOTH.map(|turn| value(Status::of(turn, last_mover, taken)));
        let by_fullness = |last_mover| [last_mover, Cells::FULL].map(|it| by_turn(last_mover, it));
        ByStatus([Cells::default(), Cells::TOP_ROW].map(by_fullness))
    }

    #[inline(always)]
    pub fn get(&self, referee: Referee) -> &T {
        let (has_line, is_full) = (referee.last_mover.has_line(), referee.taken == Cells::FULL);
        &self.0[usize::from(has_line)][usize::from(is_full)][referee.turn as usize]
    }
}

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

    /// Sets the game's first line to `line`, unless the game already has a move.
    #[inline]
    pub fn may_start_at(&mut self, line: u64) {
        if !self.has_moves() {
            self.line = line;
        }
    }
}

#[cfg(all(test, feature = "cli"))]
mod tests {
    use super::*;

    #[test]
    fn every_position_comes_back_from_its_board_with_its_legal_moves() {
        for &position in crate::rules::perfect::positions() {
            assert_eq!(Referee::try_from(position.board()), Ok(position));
            let placed = Cell::ALL.into_iter().filter(|&cell| position.after(cell) != position);
            assert!(position.legal_moves().eq(placed));
        }
    }
}
