use super::{position::Position, search};
use crate::{
    random::Random,
    rules::{Player, Square, perfect},
};

#[derive(Clone, Copy, Debug)]
pub enum Level {
    Random,
    Greedy,
    Best,
}

impl Level {
    /// The computer's move, or `None` if the game is over.
    pub(super) fn choose(self, position: &Position, random: &mut Random) -> Option<Square> {
        let me = position.turn()?;
        match (self, position) {
            (Level::Random, _) => random.pick(position.squares_with(None)),
            (Level::Greedy, _) => richest(position, me, random)
                .or_else(|| richest(position, !me, random))
                .or_else(|| Level::Random.choose(position, random)),
            (Level::Best, Position::FirstLineWins(referee)) => {
                random.pick(perfect::best_moves(*referee)).map(Square::from)
            }
            (Level::Best, Position::MostLinesWin(board)) => search::best_move(board, random),
        }
    }
}

/// A free square where `player` would score most, if they can score at all.
fn richest(position: &Position, player: Player, random: &mut Random) -> Option<Square> {
    let points = |square| position.points(square, player);
    let most = position.squares_with(None).map(points).max().filter(|&most| most > 0)?;
    random.pick(position.squares_with(None).filter(|&square| points(square) == most))
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;
    use crate::rules::{Outcome, Referee, Status};

    fn after(size: u8, moves: &[(u8, u8)]) -> Position {
        let mut position = Position::new(size);
        moves.iter().for_each(|&(row, column)| position.play(Square { row, column }));
        position
    }

    /// How often each square is chosen, over this many tries.
    fn choices(level: Level, position: &Position, tries: usize) -> HashMap<(u8, u8), usize> {
        let (mut random, mut counts) = (Random::new(1), HashMap::new());
        for _ in 0..tries {
            let square = level.choose(position, &mut random).unwrap();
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
        fn games_survived(position: Referee, computer: Player) -> u32 {
            let moves: Vec<_> = match position.status() {
                Status::Over(outcome) => {
                    assert_ne!(outcome, Outcome::Win(!computer), "{}", position.board());
                    return 1;
                }
                Status::ToMove(player) if player == computer => {
                    let allowed: Vec<_> = perfect::best_moves(position).collect();
                    let chosen =
                        Level::Best.choose(&Position::FirstLineWins(position), &mut Random::new(0));
                    assert!(allowed.iter().any(|&cell| Some(cell.into()) == chosen));
                    allowed
                }
                Status::ToMove(_) => position.board().free().iter().collect(),
            };
            moves.iter().map(|&cell| games_survived(position.after(cell), computer)).sum()
        }
        for seat in Player::BOTH {
            assert!(games_survived(Referee::new(), seat) > 1000);
        }
    }

    #[test]
    fn best_plays_the_end_of_a_large_game_perfectly() {
        fn lead(position: &Position, square: Square) -> i64 {
            let (me, mut position) = (position.turn().unwrap(), position.clone());
            position.play(square);
            let reply = position.squares_with(None).map(|reply| lead(&position, reply)).max();
            reply.map_or(position.score(me) as i64 - position.score(!me) as i64, |theirs| -theirs)
        }
        for seed in 0..20 {
            let (mut position, mut random) = (Position::new(5), Random::new(seed));
            for _ in 0..18 + seed % 2 {
                position.play(Level::Random.choose(&position, &mut random).unwrap());
            }
            let chosen = Level::Best.choose(&position, &mut random).unwrap();
            let best = position.squares_with(None).map(|square| lead(&position, square)).max();
            assert_eq!(Some(lead(&position, chosen)), best, "seed {seed}");
        }
    }
}
