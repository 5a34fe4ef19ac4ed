use std::fmt::{self, Write};
use std::ops::Not;

use super::{Cell, Cells};

/// One of the two players. `!player` is the opponent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Player {
    /// Moves first. A grid writes it as `1`.
    X,
    /// Moves second. A grid writes it as `2`.
    O,
}

impl Player {
    pub(crate) const BOTH: [Player; 2] = [Player::X, Player::O];
}

impl Not for Player {
    type Output = Player;

    #[inline]
    fn not(self) -> Player {
        match self {
            Player::X => Player::O,
            Player::O => Player::X,
        }
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Player::X => "X",
            Player::O => "O",
        })
    }
}

/// Nine cells, each empty or marked. It need not be a position that play can reach.
///
/// It displays as nine digits, row by row (`0` empty, `1` X, `2` O), and parses from
/// anything `triqui grid` takes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Board {
    x: Cells,
    o: Cells,
}

/// How a finished game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// This player has a line.
    Win(Player),
    /// The board is full and nobody has a line.
    Tie,
}

/// Where a game stands. It displays as `x-wins`, `o-wins`, `tie`, `x-to-move` or `o-to-move`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Status {
    /// The game goes on, with this player's turn.
    ToMove(Player),
    /// The game has ended.
    Over(Outcome),
}

/// Why no game with X first reaches a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Illegal {
    /// X has neither as many marks as O nor one more.
    #[error("wrong counts")]
    WrongCounts,
    /// Both players have a line.
    #[error("two winners")]
    TwoWinners,
    /// The loser moved last.
    #[error("play after a win")]
    PlayAfterWin,
}

impl Board {
    /// The board where `player` holds `own` and the opponent `other`, which must not overlap.
    #[inline]
    pub(crate) fn new(player: Player, own: Cells, other: Cells) -> Board {
        match player {
            Player::X => Board { x: own, o: other },
            Player::O => Board { x: other, o: own },
        }
    }

    /// Whose mark is on `cell`, if any.
    pub fn mark(self, cell: Cell) -> Option<Player> {
        Player::BOTH.into_iter().find(|&player| self.marks(player).contains(cell))
    }

    /// The player who has a line, whether or not play could reach this board.
    ///
    /// # Errors
    ///
    /// [`Illegal::TwoWinners`] if both have one.
    pub fn winner(self) -> Result<Option<Player>, Illegal> {
        match (self.x.has_line(), self.o.has_line()) {
            (true, true) => Err(Illegal::TwoWinners),
            (true, false) => Ok(Some(Player::X)),
            (false, true) => Ok(Some(Player::O)),
            (false, false) => Ok(None),
        }
    }

    /// [`Board::winner`] as a grid writes it: 1 or 2, or 0 for nobody.
    #[inline]
    pub(crate) fn winner_digit(self) -> Result<u8, Illegal> {
        let winner = self.winner()?;
        Ok(u8::from(winner == Some(Player::X)) + 2 * u8::from(winner == Some(Player::O)))
    }

    /// Judges the board as a position in a game where X moved first.
    ///
    /// # Errors
    ///
    /// The first of [`Illegal`]'s reasons that applies, if no such game reaches it.
    pub fn status(self) -> Result<Status, Illegal> {
        let turn = match self.x.count().checked_sub(self.o.count()) {
            Some(0) => Player::X,
            Some(1) => Player::O,
            _ => return Err(Illegal::WrongCounts),
        };
        if self.winner()? == Some(turn) {
            return Err(Illegal::PlayAfterWin);
        }
        Ok(Status::of(turn, self.marks(!turn), self.taken()))
    }

    /// The three cells of each complete line. One move can complete two.
    ///
    /// ```
    /// let board: triqui::Board = "XO./.X./O.X".parse()?;
    /// let lines: Vec<_> = board.winning_lines().collect();
    /// assert_eq!(format!("{lines:?}"), "[[1.1, 2.2, 3.3]]");
    /// # Ok::<(), triqui::GridError>(())
    /// ```
    pub fn winning_lines(self) -> impl Iterator<Item = [Cell; 3]> {
        let lines = self.x.lines().chain(self.o.lines());
        lines.filter_map(|line| line.iter().collect::<Vec<_>>().try_into().ok())
    }

    pub(crate) fn marks(self, player: Player) -> Cells {
        match player {
            Player::X => self.x,
            Player::O => self.o,
        }
    }

    /// The nine digits that it displays as.
    #[inline]
    pub(crate) fn digits(self) -> [u8; 9] {
        Cell::ALL.map(|cell| {
            b'0' + u8::from(self.x.contains(cell)) + 2 * u8::from(self.o.contains(cell))
        })
    }

    pub(crate) fn taken(self) -> Cells {
        self.x | self.o
    }

    pub(crate) fn free(self) -> Cells {
        Cells::FULL.without(self.taken())
    }

    /// Every cell that is part of a complete line.
    pub(crate) fn winning_cells(self) -> Cells {
        self.winning_lines().flatten().collect()
    }
}

impl Status {
    /// The status of a legal position, in which only the last mover can have a line.
    #[inline]
    pub(super) fn of(turn: Player, last_mover: Cells, taken: Cells) -> Status {
        if last_mover.has_line() {
            Status::Over(Outcome::Win(!turn))
        } else if taken == Cells::FULL {
            Status::Over(Outcome::Tie)
        } else {
            Status::ToMove(turn)
        }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Status::Over(Outcome::Win(Player::X)) => "x-wins",
            Status::Over(Outcome::Win(Player::O)) => "o-wins",
            Status::Over(Outcome::Tie) => "tie",
            Status::ToMove(Player::X) => "x-to-move",
            Status::ToMove(Player::O) => "o-to-move",
        }
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.digits().into_iter().try_for_each(|digit| f.write_char(digit.into()))
    }
}
