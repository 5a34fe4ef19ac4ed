//! Makes a failing playlist as short as it will go.

use std::collections::HashSet;

use super::attempt::Verdict;
use crate::rules::Cell;

pub const RUN_BUDGET: usize = 500;
/// Timeouts are slow, so each takes this much of the budget.
const TIMEOUT_COST: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shrinking {
    /// No move, and no pair of moves, can be dropped.
    Complete {
        runs: usize,
    },
    OutOfBudget,
    NotTried,
}

/// Drops moves for as long as `verdict_on` what is left is `verdict`. The last playlist that
/// gave it is the shortest.
pub fn shrink<E>(
    mut moves: Vec<Cell>,
    verdict: Verdict,
    mut verdict_on: impl FnMut(&[Cell]) -> Result<Verdict, E>,
) -> Result<Shrinking, E> {
    let (mut tried, mut spent) = (HashSet::new(), 0);
    'shorter: loop {
        for candidate in shorter_than(&moves.clone()) {
            if tried.contains(&candidate) {
                continue;
            }
            if spent >= RUN_BUDGET {
                return Ok(Shrinking::OutOfBudget);
            }
            let got = verdict_on(&candidate)?;
            spent += if got == Verdict::Timeout { TIMEOUT_COST } else { 1 };
            tried.insert(candidate.clone());
            if got == verdict {
                moves = candidate;
                continue 'shorter;
            }
        }
        return Ok(Shrinking::Complete { runs: tried.len() });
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
    use proptest::prelude::*;

    use super::*;
    use crate::{grade::rule::Rule, testing::seeded};

    fn shrunk(
        moves: &[Cell],
        fails: impl Fn(&[Cell]) -> bool,
        otherwise: Verdict,
    ) -> (Vec<Cell>, Shrinking, usize) {
        let (mut shortest, mut runs) = (moves.to_vec(), 0);
        let shrinking = shrink(moves.to_vec(), Verdict::Wrong, |candidate| {
            runs += 1;
            if !fails(candidate) {
                return Ok::<_, ()>(otherwise);
            }
            shortest = candidate.to_vec();
            Ok(Verdict::Wrong)
        });
        (shortest, shrinking.unwrap(), runs)
    }

    #[test]
    fn the_budget_is_kept_and_timeouts_use_it_fast() {
        let long = Cell::ALL.repeat(10);
        assert_eq!(
            shrunk(&long, |_| false, Verdict::Ok),
            (long.clone(), Shrinking::OutOfBudget, RUN_BUDGET)
        );
        assert_eq!(shrunk(&long, |_| false, Verdict::Timeout).2, 5);
    }

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn no_move_and_no_pair_can_be_dropped(moves in prop::collection::vec(prop::sample::select(&Cell::ALL[..]), 0..25)) {
            let fails = |candidate: &[Cell]| Rule::of(candidate) == Rule::of(&moves);
            let (shortest, shrinking, runs) = shrunk(&moves, fails, Verdict::Ok);
            prop_assert_eq!(shrinking, Shrinking::Complete { runs });
            for second in 0..shortest.len() {
                let mut shorter = shortest.clone();
                shorter.remove(second);
                prop_assert!(!fails(&shorter));
                for first in 0..second {
                    prop_assert!(!fails(&[&shorter[..first], &shorter[first + 1..]].concat()));
                }
            }
        }
    }
}
