use crate::rules::{Cell, Player, Referee, ScoredBoard, Square, Status};

/// Where a round stands, by the rules for its size. X stands for whoever moves first.
#[derive(Clone)]
pub enum Position {
    FirstLineWins(Referee),
    MostLinesWin(ScoredBoard),
}

impl Position {
    pub fn new(size: u8) -> Position {
        match size {
            3 => Position::FirstLineWins(Referee::new()),
            _ => Position::MostLinesWin(ScoredBoard::new(size)),
        }
    }

    pub fn size(&self) -> u8 {
        match self {
            Position::FirstLineWins(_) => 3,
            Position::MostLinesWin(board) => board.size(),
        }
    }

    /// Whose turn it is, or `None` once the game is over.
    pub fn turn(&self) -> Option<Player> {
        match self {
            Position::FirstLineWins(referee) => match referee.status() {
                Status::ToMove(player) => Some(player),
                Status::Over(_) => None,
            },
            Position::MostLinesWin(board) => board.turn(),
        }
    }

    pub fn play(&mut self, square: Square) {
        match self {
            Position::FirstLineWins(referee) => {
                *referee = Cell::at(square).map_or(*referee, |cell| referee.after(cell));
            }
            Position::MostLinesWin(board) => board.play(square),
        }
    }

    pub fn mark(&self, square: Square) -> Option<Player> {
        match self {
            Position::FirstLineWins(referee) => referee.board().mark(Cell::at(square)?),
            Position::MostLinesWin(board) => board.mark(square),
        }
    }

    pub fn score(&self, player: Player) -> u64 {
        match self {
            Position::FirstLineWins(referee) => referee.board().marks(player).has_line().into(),
            Position::MostLinesWin(board) => board.score(player),
        }
    }

    /// What `player`'s mark on `square` scores, whether or not it is there yet.
    pub fn points(&self, square: Square, player: Player) -> u64 {
        match self {
            Position::FirstLineWins(referee) => {
                let marks = referee.board().marks(player);
                let in_line = |cell| marks.with(cell).lines().any(|line| line.contains(cell));
                Cell::at(square).is_some_and(in_line).into()
            }
            Position::MostLinesWin(board) => board.points(square, player),
        }
    }

    /// The squares that hold `mark`; for `None`, the free ones.
    pub fn squares_with(&self, mark: Option<Player>) -> impl Iterator<Item = Square> {
        Square::all(self.size()).filter(move |&square| self.mark(square) == mark)
    }
}
