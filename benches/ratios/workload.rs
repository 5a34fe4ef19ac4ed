//! All 255,168 games, shuffled.

use rand_pcg::{Pcg32, rand_core::Rng};
use triqui::{Board, Cell, Event, Player, Referee, Status};

pub struct Game {
    pub moves: Vec<Cell>,
    pub board: Board,
}

pub fn all_games() -> Vec<Game> {
    fn extend(referee: Referee, moves: &[Cell], games: &mut Vec<Game>) {
        if let Status::Over(_) = referee.status() {
            games.push(Game { moves: moves.to_vec(), board: referee.board() });
        }
        for cell in Cell::ALL {
            let mut next = referee;
            if let Event::Placed(_) = next.play(cell) {
                extend(next, &[moves, &[cell]].concat(), games);
            }
        }
    }
    let mut games = Vec::new();
    extend(Referee::new(), &[], &mut games);
    assert_eq!(games.len(), 255_168);
    let mut random = Pcg32::new(1, 1);
    games.sort_by_cached_key(|_| random.next_u64());
    games
}

/// The games in the exercise's own form.
pub fn playlists(games: &[Game]) -> String {
    let playlist =
        |game: &Game| game.moves.iter().map(|cell| format!("{cell}\n")).collect::<String>() + "*\n";
    games.iter().map(playlist).collect()
}

/// As many games as there are, each of up to 14 moves on any cells. Most have a failed or late
/// move, or are unfinished.
pub fn careless_playlists(games: &[Game]) -> String {
    let mut random = Pcg32::new(2, 2);
    let mut below = |limit: usize| random.next_u32() as usize % limit;
    let playlist = |_| {
        let moves = (0..below(15)).map(|_| format!("{}\n", Cell::ALL[below(9)]));
        moves.collect::<String>() + "*\n"
    };
    games.iter().map(playlist).collect()
}

pub fn grids(games: &[Game]) -> String {
    games.iter().map(|game| format!("{}\n", game.board)).collect()
}

/// The final boards as public sets come: CSV with blank cells, and a label for whether X won.
pub fn labelled_grids(games: &[Game]) -> String {
    let row = |Game { board, .. }: &Game| {
        let cells = Cell::ALL.map(|cell| match board.mark(cell) {
            Some(Player::X) => "x,",
            Some(Player::O) => "o,",
            None => ",",
        });
        format!("{}{}\n", cells.concat(), board.winner() == Ok(Some(Player::X)))
    };
    games.iter().map(row).collect()
}

/// Each game on a line, as Python prints a list of pairs.
pub fn lists(games: &[Game]) -> String {
    let pairs = |game: &Game| game.moves.iter().map(|c| (c.row(), c.column())).collect::<Vec<_>>();
    games.iter().map(|game| format!("{:?}\n", pairs(game))).collect()
}
