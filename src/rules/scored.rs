//! The game on a board of any size, where every three in a row scores.

use super::{Board, Cell, Player, Referee, Square};

/// A square board. X moves first. On 3×3 the first point wins, and a larger board is filled.
#[derive(Clone, Debug)]
pub struct ScoredBoard {
    size: u8,
    /// Row by row.
    marks: Vec<Option<Player>>,
    scores: [u64; 2],
    placed: usize,
}

impl ScoredBoard {
    pub fn new(size: u8) -> ScoredBoard {
        ScoredBoard { size, marks: vec![None; usize::from(size).pow(2)], scores: [0; 2], placed: 0 }
    }

    pub fn size(&self) -> u8 {
        self.size
    }

    pub fn first_line_wins(&self) -> bool {
        self.size == 3
    }

    /// Whose turn it is, or `None` once the game is over.
    pub fn turn(&self) -> Option<Player> {
        let is_won = self.first_line_wins() && self.scores != [0, 0];
        (!is_won && self.placed < self.marks.len()).then_some(Player::BOTH[self.placed % 2])
    }

    pub fn score(&self, player: Player) -> u64 {
        self.scores[player as usize]
    }

    pub fn mark(&self, square: Square) -> Option<Player> {
        self.marks[self.index(square)?]
    }

    /// Every square, row by row.
    pub fn squares(&self) -> impl Iterator<Item = Square> {
        (1..=self.size).flat_map(|row| (1..=self.size).map(move |column| Square { row, column }))
    }

    /// The squares that hold `mark`; for `None`, the free ones.
    pub fn squares_with(&self, mark: Option<Player>) -> impl Iterator<Item = Square> {
        self.squares().filter(move |&square| self.mark(square) == mark)
    }

    /// The place of `square` in [`ScoredBoard::squares`], or `None` off the board.
    pub fn index(&self, square: Square) -> Option<usize> {
        let from_zero = |n: u8| (1..=self.size).contains(&n).then(|| usize::from(n - 1));
        Some(from_zero(square.row)? * usize::from(self.size) + from_zero(square.column)?)
    }

    /// Marks `square` for the player whose turn it is, if it is free.
    pub fn play(&mut self, square: Square) {
        if let (Some(player), Some(index), None) =
            (self.turn(), self.index(square), self.mark(square))
        {
            self.scores[player as usize] += self.points(square, player);
            self.marks[index] = Some(player);
            self.placed += 1;
        }
    }

    /// What `player`'s mark on `square` scores, whether or not it is there yet.
    pub fn points(&self, square: Square, player: Player) -> u64 {
        let held = |&other: &Square| other == square || self.mark(other) == Some(player);
        let lines = self.triples_through(square).filter(|triple| triple.iter().all(held)).count();
        if self.first_line_wins() { lines.min(1) as u64 } else { lines as u64 }
    }

    /// Each three adjacent squares, across, down or diagonally, that include `square`.
    pub fn triples_through(&self, square: Square) -> impl Iterator<Item = [Square; 3]> {
        let directions: [(i8, i8); 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];
        directions.into_iter().flat_map(move |(down, across)| {
            let step = move |steps: i8| {
                let row = square.row.checked_add_signed(down * steps)?;
                let column = square.column.checked_add_signed(across * steps)?;
                Some(Square { row, column }).filter(|&square| self.index(square).is_some())
            };
            (-2..=0)
                .filter_map(move |first| Some([step(first)?, step(first + 1)?, step(first + 2)?]))
        })
    }

    /// The same position as a [`Referee`], if the board is 3×3.
    pub fn referee(&self) -> Option<Referee> {
        let cells = |player| self.squares_with(Some(player)).filter_map(Cell::at).collect();
        let board = Board::new(Player::X, cells(Player::X), cells(Player::O));
        Referee::try_from(board).ok().filter(|_| self.first_line_wins())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    fn recount(grid: &[Vec<Option<Player>>], player: Player) -> u64 {
        let n = grid.len();
        let mut lines = Vec::new();
        for a in 0..n {
            for b in 0..n - 2 {
                lines.push([grid[a][b], grid[a][b + 1], grid[a][b + 2]]);
                lines.push([grid[b][a], grid[b + 1][a], grid[b + 2][a]]);
                if a < n - 2 {
                    lines.push([grid[a][b], grid[a + 1][b + 1], grid[a + 2][b + 2]]);
                    lines.push([grid[a][b + 2], grid[a + 1][b + 1], grid[a + 2][b]]);
                }
            }
        }
        lines.iter().filter(|&&line| line == [Some(player); 3]).count() as u64
    }

    proptest! {
        #![proptest_config(seeded(40))]

        #[test]
        fn scores_match_a_naive_recount_after_every_move(
            moves in (4..=20u8).prop_flat_map(|size| Just(ScoredBoard::new(size).squares().collect::<Vec<_>>()).prop_shuffle()),
        ) {
            let size = moves.len().isqrt();
            let mut board = ScoredBoard::new(size as u8);
            let mut grid = vec![vec![None; size]; size];
            for (square, player) in moves.into_iter().zip(Player::BOTH.into_iter().cycle()) {
                prop_assert_eq!(board.turn(), Some(player));
                board.play(square);
                grid[square.row as usize - 1][square.column as usize - 1] = Some(player);
                prop_assert_eq!(Player::BOTH.map(|p| board.score(p)), Player::BOTH.map(|p| recount(&grid, p)));
            }
            prop_assert_eq!(board.turn(), None);
        }
    }
}
