//! Alpha-beta search for boards larger than 3×3.
//!
//! A triple of adjacent cells is worth the points it would yield if the board were filled by coin
//! tosses. In eighths: 0 when empty or shared, and 2, 4 or 8 to a player with one, two or three
//! marks in it. A move changes that sum by the same amount whoever makes it, building for one
//! player or blocking the other; that amount is the square's *heat*.

use std::cmp::Reverse;

use itertools::Itertools;

use rand::seq::SliceRandom;
use rand_pcg::Pcg32;

use crate::rules::scored::ScoredBoard;
use crate::rules::{Player, Square};

/// The work for one move, in squares looked at. A limit on time would not repeat with a seed.
const BUDGET: usize = 12_000_000;
/// What making and unmaking a move costs, in the same unit.
const MOVE_COST: usize = 120;
/// Only the hottest squares are tried.
const WIDTH: usize = 10;
const INFINITY: i32 = 1 << 20;

/// The move for `player`, whose turn it is.
pub fn best_move(board: &ScoredBoard, player: Player, random: &mut Pcg32) -> Option<Square> {
    let mut search = Search::new(board, random);
    let mut moves = search.hottest();
    for depth in 1..=search.free.len() {
        let Some((best, _)) = search.best_of(&moves, player, depth, -INFINITY, INFINITY) else {
            break;
        };
        // The best move so far goes first, where it prunes most.
        moves[..=best].rotate_right(1);
    }
    board.squares().nth(*moves.first()?)
}

/// Squares are named by their index on the board.
struct Search {
    triples: Vec<Triple>,
    triples_through: Vec<Vec<usize>>,
    heat: Vec<i32>,
    taken: Vec<bool>,
    /// The squares that were free when the search began, shuffled to vary the choice among equals.
    free: Vec<usize>,
    budget: usize,
}

struct Triple {
    squares: [usize; 3],
    /// How many of them X holds, and how many O.
    marks: [i8; 2],
}

impl Triple {
    fn heat(&self) -> i32 {
        match self.marks {
            [0, 0 | 1] | [1, 0] => 2,
            [0, 2] | [2, 0] => 4,
            _ => 0,
        }
    }
}

impl Search {
    fn new(board: &ScoredBoard, random: &mut Pcg32) -> Search {
        let count = board.squares().count();
        let index = |square| board.index(square).unwrap_or(0);
        let mut search = Search {
            triples: Vec::new(),
            triples_through: vec![Vec::new(); count],
            heat: vec![0; count],
            taken: vec![false; count],
            free: board.squares_with(None).map(index).collect(),
            budget: BUDGET,
        };
        search.free.shuffle(random);
        for start in board.squares() {
            for squares in board.triples_through(start).filter(|squares| squares[0] == start) {
                let triple = Triple { squares: squares.map(index), marks: [0; 2] };
                for square in triple.squares {
                    search.triples_through[square].push(search.triples.len());
                    search.heat[square] += triple.heat();
                }
                search.triples.push(triple);
            }
        }
        for player in Player::BOTH {
            board.squares_with(Some(player)).for_each(|own| search.set(index(own), player, true));
        }
        search
    }

    /// Puts `player`'s mark on `square`, or takes it back.
    fn set(&mut self, square: usize, player: Player, taken: bool) {
        self.taken[square] = taken;
        for &triple in &self.triples_through[square] {
            let triple = &mut self.triples[triple];
            let before = triple.heat();
            triple.marks[player as usize] += if taken { 1 } else { -1 };
            let change = triple.heat() - before;
            triple.squares.iter().for_each(|&square| self.heat[square] += change);
        }
    }

    fn still_free(&self) -> impl Iterator<Item = usize> {
        self.free.iter().copied().filter(|&square| !self.taken[square])
    }

    fn hottest(&self) -> Vec<usize> {
        let rank = |&(order, square): &(usize, usize)| (Reverse(self.heat[square]), order);
        let hottest = self.still_free().enumerate().k_smallest_by_key(WIDTH, rank);
        hottest.map(|(_, square)| square).collect()
    }

    /// What `player`, who is to move, can gain from here. `None` if the budget ran out.
    fn gain(&mut self, player: Player, depth: usize, alpha: i32, beta: i32) -> Option<i32> {
        self.budget = self.budget.checked_sub(self.free.len() + MOVE_COST)?;
        if depth == 0 {
            // Having the move is worth about half of the best one.
            return Some(self.still_free().map(|square| self.heat[square]).max().unwrap_or(0) / 2);
        }
        self.best_of(&self.hottest(), player, depth, alpha, beta).map(|(_, gain)| gain)
    }

    /// The place in `moves` of the best one, and its gain.
    fn best_of(
        &mut self,
        moves: &[usize],
        player: Player,
        depth: usize,
        alpha: i32,
        beta: i32,
    ) -> Option<(usize, i32)> {
        let mut best = (0, -INFINITY);
        for (place, &square) in moves.iter().enumerate() {
            let heat = self.heat[square];
            self.set(square, player, true);
            let reply = self.gain(!player, depth - 1, heat - beta, heat - alpha.max(best.1));
            self.set(square, player, false);
            let gain = heat - reply?;
            if gain > best.1 {
                best = (place, gain);
            }
            if gain >= beta {
                break;
            }
        }
        Some(best)
    }
}
