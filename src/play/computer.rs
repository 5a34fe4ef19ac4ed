use super::{game::Game, search};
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
    pub(super) fn choose(self, game: &Game, random: &mut Random) -> Option<Square> {
        let me = game.turn()?;
        match (self, game) {
            (Level::Random, _) => random.pick(game.squares_with(None)),
            (Level::Greedy, _) => richest(game, me, random)
                .or_else(|| richest(game, !me, random))
                .or_else(|| Level::Random.choose(game, random)),
            (Level::Best, Game::FirstLineWins(referee)) => {
                random.pick(perfect::best_moves(*referee)).map(Square::from)
            }
            (Level::Best, Game::MostLinesWin(board)) => search::best_move(board, random),
        }
    }
}

/// A free square where `player` would score most, if they can score at all.
fn richest(game: &Game, player: Player, random: &mut Random) -> Option<Square> {
    let points = |square| game.points(square, player);
    let most = game.squares_with(None).map(points).max().filter(|&most| most > 0)?;
    random.pick(game.squares_with(None).filter(|&square| points(square) == most))
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;
    use crate::rules::{Outcome, Referee, Status};

    fn after(size: u8, moves: &[(u8, u8)]) -> Game {
        let mut game = Game::new(size);
        moves.iter().for_each(|&(row, column)| game.play(Square { row, column }));
        game
    }

    /// How often each square is chosen, over this many tries.
    fn choices(level: Level, game: &Game, tries: usize) -> HashMap<(u8, u8), usize> {
        let (mut random, mut counts) = (Random::new(1), HashMap::new());
        for _ in 0..tries {
            let square = level.choose(game, &mut random).unwrap();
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
                        Level::Best.choose(&Game::FirstLineWins(position), &mut Random::new(0));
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
        fn lead(game: &Game, square: Square) -> i64 {
            let (me, mut game) = (game.turn().unwrap(), game.clone());
            game.play(square);
            let reply = game.squares_with(None).map(|reply| lead(&game, reply)).max();
            reply.map_or(game.score(me) as i64 - game.score(!me) as i64, |theirs| -theirs)
        }
        for seed in 0..20 {
            let (mut game, mut random) = (Game::new(5), Random::new(seed));
            for _ in 0..18 + seed % 2 {
                game.play(Level::Random.choose(&game, &mut random).unwrap());
            }
            let chosen = Level::Best.choose(&game, &mut random).unwrap();
            let best = game.squares_with(None).map(|square| lead(&game, square)).max();
            assert_eq!(Some(lead(&game, chosen)), best, "seed {seed}");
        }
    }
}
