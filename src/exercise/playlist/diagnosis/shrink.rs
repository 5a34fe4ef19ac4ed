//! Makes a failing playlist as short as it will go.

use std::collections::HashSet;

use super::game::{Game, PlayGame};
use crate::exercise::playlist::suite::Rule;
use crate::formatter::Message;
use crate::rules::Cell;

const TRIAL_LIMIT: usize = 500;

/// A shorter game of the same rule, in which the program lacks and adds the same messages. An
/// endless game is returned as it is, since each trial would take a whole time limit.
pub fn shortest_like(game: Game, play_game: &mut PlayGame) -> Game {
    if game.is_endless() {
        return game;
    }
    let symptom = |game: &Game| {
        let (right, count) =
            (game.expected(), |game: &Game, message| game.printed_among(&[message]).len());
        let compared_counts =
            Message::ALL.map(|message| count(game, message).cmp(&count(&right, message)));
        (game.is_right(), compared_counts, game.bad_end)
    };
    let shortest = shrink(game.moves.clone(), |moves| {
        Rule::of(moves) == game.rule()
            && play_game(moves).is_some_and(|other| symptom(&other) == symptom(&game))
    });
    play_game(&shortest).unwrap_or(game)
}

/// Drops moves for as long as what is left `still_fails`, or until the trials run out.
pub fn shrink(mut moves: Vec<Cell>, mut still_fails: impl FnMut(&[Cell]) -> bool) -> Vec<Cell> {
    let mut tried = HashSet::new();
    loop {
        let trials_left = TRIAL_LIMIT - tried.len();
        let shorter = shorter_than(&moves)
            .filter(|candidate| tried.insert(candidate.clone()))
            .take(trials_left)
            .find(|candidate| still_fails(candidate));
        match shorter {
            Some(shorter) => moves = shorter,
            None => return moves,
        }
    }
}

/// `moves` without a long stretch, then without one move, then without two. Dropping one move
/// swaps X and O from there on, which is why pairs matter.
fn shorter_than(moves: &[Cell]) -> impl Iterator<Item = Vec<Cell>> {
    let count = moves.len();
    let without = move |dropped: &dyn Fn(usize) -> bool| -> Vec<Cell> {
        (0..count).filter(|&index| !dropped(index)).map(|index| moves[index]).collect()
    };
    // Even lengths keep the players' turns.
    let lengths = std::iter::successors(Some(count), |length| Some(length / 4 * 2))
        .take_while(|&length| length > 2);
    let stretches = lengths
        .flat_map(move |length| (0..count).step_by(length).map(move |start| start..start + length));
    let pairs =
        (0..count).flat_map(move |second| (0..second).rev().map(move |first| [first, second]));
    stretches
        .map(move |stretch| without(&|index| stretch.contains(&index)))
        .chain((0..count).rev().map(move |one| without(&|index| index == one)))
        .chain(pairs.map(move |pair| without(&|index| pair.contains(&index))))
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    #[test]
    fn the_trials_are_limited() {
        let (long, mut trials) = (Cell::ALL.repeat(10), 0);
        let never = |_: &[Cell]| {
            trials += 1;
            false
        };
        assert_eq!((shrink(long.clone(), never), trials), (long, TRIAL_LIMIT));
    }

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn no_move_and_no_pair_can_be_dropped(moves in prop::collection::vec(prop::sample::select(&Cell::ALL[..]), 0..25)) {
            let fails = |candidate: &[Cell]| Rule::of(candidate) == Rule::of(&moves);
            let shortest = shrink(moves.clone(), fails);
            prop_assert!(fails(&shortest));
            for kept in shortest.len().saturating_sub(2)..shortest.len() {
                prop_assert!(shortest.iter().copied().combinations(kept).all(|it| !fails(&it)));
            }
        }
    }
}
