//! Random cases. Unlike the core suite's, they mix rules freely.

use std::sync::LazyLock;

use super::rule::Rule;
use crate::{
    random::Random,
    rules::{Cell, Referee, Status},
};

/// Random play seldom ends in a tie or on a diagonal, so those rules weigh most.
const WEIGHTS: [(Rule, usize); 6] = [
    (Rule::Tie, 3),
    (Rule::Diagonals, 3),
    (Rule::StraightLines, 2),
    (Rule::FailedMove, 2),
    (Rule::Restart, 3),
    (Rule::Waiting, 1),
];

/// The same random games for every program, for what the cases leave open.
pub fn varied_playlists() -> &'static [Vec<Cell>] {
    static PLAYLISTS: LazyLock<Vec<Vec<Cell>>> =
        LazyLock::new(|| random_playlists(500, 0).collect());
    &PLAYLISTS
}

pub fn random_playlists(count: usize, seed: u64) -> impl Iterator<Item = Vec<Cell>> {
    let mut random = Random::new(seed);
    (0..count).map(move |_| {
        let rules =
            WEIGHTS.into_iter().flat_map(|(rule, weight)| std::iter::repeat_n(rule, weight));
        let rule = random.pick(rules).unwrap_or(Rule::Tie);
        loop {
            let moves = playlist(rule, &mut random);
            if Rule::of(&moves) == rule {
                return moves;
            }
        }
    })
}

/// A playlist with a fair chance of belonging to `rule`.
fn playlist(rule: Rule, random: &mut Random) -> Vec<Cell> {
    let may_fail = matches!(rule, Rule::FailedMove | Rule::Restart);
    let length = match rule {
        Rule::Waiting | Rule::FailedMove => 3 + random.below(14),
        _ => usize::MAX,
    };
    let (mut referee, mut moves) = (Referee::new(), Vec::new());
    while moves.len() < length && matches!(referee.status(), Status::ToMove(_)) {
        let board = referee.board();
        let cells = if may_fail && random.below(4) == 0 { board.taken() } else { board.free() };
        if let Some(cell) = random.pick(cells.iter()) {
            referee.play(cell);
            moves.push(cell);
        }
    }
    if rule == Rule::Restart {
        moves.extend((0..=random.below(4)).filter_map(|_| random.pick(Cell::ALL)));
    }
    moves
}
