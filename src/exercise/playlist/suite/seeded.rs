//! Playlists that are drawn from a seed.

use std::sync::LazyLock;

use itertools::Itertools;
use rand::seq::{IndexedRandom, IteratorRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::rule::Rule;
use crate::rules::{Cell, Player, Referee, Status, perfect};

/// Random play seldom ends in a tie or on a diagonal, so those rules weigh most.
const WEIGHTS: [(Rule, u32); 6] = [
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
    let mut random = Pcg32::seed_from_u64(0);
    perfect::positions().iter().map(Referee::board).map(move |board| {
        let [x, o] = Player::BOTH.map(|player| board.marks(player)).map(|marks| {
            let mut moves = marks.iter().collect_vec();
            moves.shuffle(&mut random);
            // A winner's last move is one that all their lines share.
            moves.sort_by_key(|&cell| marks.lines().all(|line| line.contains(cell)));
            moves
        });
        (format!("position-{board}"), x.into_iter().interleave(o).collect())
    })
}

/// Random playlists. Unlike the core suite's, they mix rules freely.
pub fn playlists(count: usize, seed: u64) -> impl Iterator<Item = Vec<Cell>> {
    let mut random = Pcg32::seed_from_u64(seed);
    (0..count).map(move |_| {
        let chosen = WEIGHTS.choose_weighted(&mut random, |&(_, weight)| weight);
        let rule = chosen.map_or(Rule::Tie, |&(rule, _)| rule);
        loop {
            let moves = playlist(rule, &mut random);
            if Rule::of(&moves) == rule {
                return moves;
            }
        }
    })
}

/// A playlist with a fair chance of belonging to `rule`.
fn playlist(rule: Rule, random: &mut Pcg32) -> Vec<Cell> {
    let may_fail = rule.is_about_wasted_moves();
    let length = match rule {
        Rule::Waiting | Rule::FailedMove => random.random_range(3..17),
        _ => usize::MAX,
    };
    let (mut referee, mut moves) = (Referee::new(), Vec::new());
    while moves.len() < length && matches!(referee.status(), Status::ToMove(_)) {
        let board = referee.board();
        let cells =
            if may_fail && random.random_ratio(1, 4) { board.taken() } else { board.free() };
        if let Some(cell) = cells.iter().choose(random) {
            referee.play(cell);
            moves.push(cell);
        }
    }
    if rule == Rule::Restart {
        moves.extend((0..random.random_range(1..=4)).filter_map(|_| Cell::ALL.choose(random)));
    }
    moves
}
