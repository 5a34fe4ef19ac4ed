//! A naive judge that shares no code with the real one. Cells are 0 to 8, row by row.

pub type Grid = [char; 9];

pub const LINES: [[usize; 3]; 8] =
    [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];

pub fn has_line(grid: &Grid, player: char) -> bool {
    LINES.iter().any(|line| line.iter().all(|&cell| grid[cell] == player))
}

pub fn digits(grid: &Grid) -> String {
    grid.iter().collect::<String>().replace('X', "1").replace('O', "2").replace('.', "0")
}

pub fn playlist(moves: &[usize]) -> String {
    let lines = moves.iter().map(|cell| format!("{}.{}\n", cell / 3 + 1, cell % 3 + 1));
    lines.collect::<String>() + "*\n"
}

#[derive(Clone)]
pub struct Game {
    pub grid: Grid,
    pub placed: Vec<usize>,
    /// Who failed, on which cell, and how many marks were on the board.
    pub failed: Vec<(char, usize, usize)>,
    pub extra: Vec<usize>,
}

impl Game {
    pub fn of(moves: &[usize]) -> Game {
        let mut game = Game { grid: ['.'; 9], placed: vec![], failed: vec![], extra: vec![] };
        for &cell in moves {
            if game.is_over() {
                game.extra.push(cell);
            } else if game.grid[cell] != '.' {
                game.failed.push((game.turn(), cell, game.placed.len()));
            } else {
                game.grid[cell] = game.turn();
                game.placed.push(cell);
            }
        }
        game
    }

    pub fn turn(&self) -> char {
        ['X', 'O'][self.placed.len() % 2]
    }

    pub fn winner(&self) -> Option<char> {
        ['X', 'O'].into_iter().find(|&player| has_line(&self.grid, player))
    }

    pub fn is_over(&self) -> bool {
        self.winner().is_some() || self.placed.len() == 9
    }

    pub fn status(&self) -> String {
        match self.winner() {
            Some(player) => format!("{player}-wins").to_lowercase(),
            None if self.is_over() => "tie".to_owned(),
            None => format!("{}-to-move", self.turn()).to_lowercase(),
        }
    }

    pub fn output(&self) -> String {
        let failed =
            self.failed.iter().map(|failure| format!("Failed movement of {}\n", failure.0));
        let verdict = match self.winner() {
            Some(player) => format!("The winner is: {player}\n"),
            None if self.is_over() => "Tie\n".to_owned(),
            None => "Waiting for play ...\n".to_owned(),
        };
        let restart = if self.extra.is_empty() { "" } else { "Restart the game\n" };
        failed.collect::<String>() + &verdict + restart
    }
}

/// Visits every sequence of legal moves that starts with `moves`.
pub fn walk(moves: &mut Vec<usize>, visit: &mut impl FnMut(&Game)) {
    let game = Game::of(moves);
    visit(&game);
    for cell in (0..9).filter(|&cell| game.grid[cell] == '.' && !game.is_over()) {
        moves.push(cell);
        walk(moves, visit);
        moves.pop();
    }
}
