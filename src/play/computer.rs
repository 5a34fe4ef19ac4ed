use rand::seq::IteratorRandom;
use rand_pcg::Pcg32;

use super::search;
use crate::rules::scored::ScoredBoard;
use crate::rules::{Player, Square, perfect};

#[derive(Clone, Copy, Debug)]
pub enum Level {
    Random,
    Greedy,
    Best,
}

impl Level {
    /// The computer's move, or `None` if the game is over.
    pub(super) fn choose(self, board: &ScoredBoard, random: &mut Pcg32) -> Option<Square> {
        let me = board.turn()?;
        match (self, board.referee()) {
            (Level::Random, _) => board.squares_with(None).choose(random),
            (Level::Greedy, _) => highest_scoring(board, me, random)
                .or_else(|| highest_scoring(board, !me, random))
                .or_else(|| Level::Random.choose(board, random)),
            (Level::Best, Some(game)) => perfect::best_moves(game).choose(random).map(Square::from),
            (Level::Best, None) => search::best_move(board, me, random),
        }
    }
}

/// A free square where `player` would score most, if they can score at all.
fn highest_scoring(board: &ScoredBoard, player: Player, random: &mut Pcg32) -> Option<Square> {
    let points = |square| board.points(square, player);
    let most = board.squares_with(None).map(points).max().filter(|&most| most > 0)?;
    board.squares_with(None).filter(|&square| points(square) == most).choose(random)
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use rand::SeedableRng;

    use super::*;

    fn with(board: &ScoredBoard, square: Square) -> ScoredBoard {
        let mut board = board.clone();
        board.play(square);
        board
    }

    fn after(size: u8, moves: &[(u8, u8)]) -> ScoredBoard {
        let squares = moves.iter().map(|&(row, column)| Square { row, column });
        squares.fold(ScoredBoard::new(size), |board, square| with(&board, square))
    }

    /// How often each square is chosen, over this many tries.
    fn choices(level: Level, board: &ScoredBoard, tries: usize) -> HashMap<(u8, u8), usize> {
        let (mut random, mut counts) = (Pcg32::seed_from_u64(1), HashMap::new());
        for _ in 0..tries {
            let square = level.choose(board, &mut random).unwrap();
            *counts.entry((square.row, square.column)).or_default() += 1;
        }
        counts
    }

    #[test]
    fn random_is_uniform_over_the_free_squares() {
        let counts = choices(Level::Random, &after(3, &[(2, 2)]), 8000);
        assert!(counts.len() == 8 && !counts.contains_key(&(2, 2)));
        assert!(counts.values().all(|count| (900..1100).contains(count)), "{counts:?}");
    }

    #[test]
    fn greedy_scores_else_blocks_else_plays_anywhere() {
        for size in [3, 5] {
            let moves = [(1, 1), (3, 1), (1, 2), (3, 2)];
            let after_moves = |count| choices(Level::Greedy, &after(size, &moves[..count]), 300);
            assert_eq!(after_moves(4), [((1, 3), 300)].into());
            assert_eq!(after_moves(3), [((1, 3), 300)].into());
            assert_eq!(after_moves(1).len(), usize::from(size * size) - 1);
        }
    }

    #[test]
    fn best_never_loses_on_3x3_in_either_seat_whichever_of_its_moves_it_picks() {
        fn games_survived(board: &ScoredBoard, computer: Player) -> u32 {
            let Some(turn) = board.turn() else {
                assert_eq!(board.score(!computer), 0, "{board:?}");
                return 1;
            };
            let mut moves: Vec<_> = board.squares_with(None).collect();
            if turn == computer {
                moves = perfect::best_moves(board.referee().unwrap()).map(Square::from).collect();
                assert!(
                    moves.contains(
                        &Level::Best.choose(board, &mut Pcg32::seed_from_u64(0)).unwrap()
                    )
                );
            }
            moves.iter().map(|&square| games_survived(&with(board, square), computer)).sum()
        }
        for seat in Player::BOTH {
            assert!(games_survived(&ScoredBoard::new(3), seat) > 1000);
        }
    }

    #[test]
    fn best_plays_the_end_of_a_large_game_perfectly() {
        fn lead(board: &ScoredBoard, square: Square) -> i64 {
            let (me, board) = (board.turn().unwrap(), with(board, square));
            let reply = board.squares_with(None).map(|reply| lead(&board, reply)).max();
            reply.map_or(board.score(me) as i64 - board.score(!me) as i64, |theirs| -theirs)
        }
        for seed in 0..20 {
            let (mut board, mut random) = (ScoredBoard::new(5), Pcg32::seed_from_u64(seed));
            for _ in 0..18 + seed % 2 {
                board.play(Level::Random.choose(&board, &mut random).unwrap());
            }
            let chosen = Level::Best.choose(&board, &mut random).unwrap();
            let best = board.squares_with(None).map(|square| lead(&board, square)).max();
            assert_eq!(Some(lead(&board, chosen)), best, "seed {seed}");
        }
    }
}
