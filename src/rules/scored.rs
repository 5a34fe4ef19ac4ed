//! The larger game: play fills the board, and every three in a row scores.

use super::{Player, Square};

/// Three adjacent squares across, down or diagonally.
pub type Triple = [Square; 3];

/// A square board of any size. X moves first.
#[derive(Clone, Debug)]
pub struct ScoredBoard {
    size: u8,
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

    /// Whose turn it is, or `None` on a full board.
    pub fn turn(&self) -> Option<Player> {
        (self.placed < self.marks.len()).then_some(Player::BOTH[self.placed % 2])
    }

    pub fn mark(&self, square: Square) -> Option<Player> {
        self.marks[square.index(self.size)?]
    }

    pub fn score(&self, player: Player) -> u64 {
        self.scores[player as usize]
    }

    /// Marks `square` for the player whose turn it is, if it is free.
    pub fn play(&mut self, square: Square) {
        if let (Some(player), Some(index), None) =
            (self.turn(), square.index(self.size), self.mark(square))
        {
            self.scores[player as usize] += self.points(square, player);
            self.marks[index] = Some(player);
            self.placed += 1;
        }
    }

    /// How many three-in-a-rows run through `square`, with `player`'s mark on it.
    pub fn points(&self, square: Square, player: Player) -> u64 {
        let held = |&other: &Square| other == square || self.mark(other) == Some(player);
        self.triples_through(square).filter(|triple| triple.iter().all(held)).count() as u64
    }

    pub fn triples_through(&self, square: Square) -> impl Iterator<Item = Triple> {
        let directions = [(0, 1), (1, 0), (1, 1), (1, -1)].into_iter();
        let placements =
            directions.flat_map(|direction| [-2, -1, 0].map(|start| (direction, start)));
        placements.filter_map(move |((down, across), start): ((i8, i8), i8)| {
            let step = |steps: i8| {
                let row = square.row.checked_add_signed(down * steps)?;
                let column = square.column.checked_add_signed(across * steps)?;
                Some(Square { row, column }).filter(|square| square.index(self.size).is_some())
            };
            Some([step(start)?, step(start + 1)?, step(start + 2)?])
        })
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
            moves in (4..=20u8).prop_flat_map(|size| Just(Square::all(size).collect::<Vec<_>>()).prop_shuffle()),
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
