//! Playlists that are drawn from a seed, and so are the same in every release.

use std::iter::repeat_n;
use std::sync::LazyLock;

use itertools::Itertools;

use super::Rule;
use crate::random::Random;
use crate::rules::{Cell, Player, Referee, Status, perfect};

/// Random play seldom ends in a tie or on a diagonal, so those rules weigh most.
const WEIGHTS: [(Rule, usize); 6] = [
    (Rule::Tie, 3),
    (Rule::Diagonals, 3),
    (Rule::StraightLines, 2),
    (Rule::FailedMove, 2),
    (Rule::Restart, 3),
    (Rule::Waiting, 1),
];

/// Fixed random games, which the diagnosis plays when the suite's cases are not enough.
pub static VARIED_PLAYLISTS: LazyLock<Vec<Vec<Cell>>> =
    LazyLock::new(|| playlists(500, 0).collect());

/// A label for each position, and moves that reach it with none failed or extra.
pub fn every_position() -> impl Iterator<Item = (String, Vec<Cell>)> {
    let mut random = Random::new(0);
    perfect::positions().iter().map(Referee::board).map(move |board| {
        let [x, o] = Player::BOTH.map(|player| board.marks(player)).map(|marks| {
            let mut moves = random.shuffled(marks.iter());
            // A winner's last move is one that all their lines share.
            moves.sort_by_key(|&cell| marks.lines().all(|line| line.contains(cell)));
            moves
        });
        (format!("position-{board}"), x.into_iter().interleave(o).collect())
    })
}

/// Random playlists. Unlike the core suite's, they mix rules freely.
pub fn playlists(count: usize, seed: u64) -> impl Iterator<Item = Vec<Cell>> {
    let mut random = Random::new(seed);
    (0..count).map(move |_| {
        let rules = WEIGHTS.into_iter().flat_map(|(rule, weight)| repeat_n(rule, weight));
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
