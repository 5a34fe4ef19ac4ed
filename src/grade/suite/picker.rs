//! Chooses games, so that each case also covers what it can of the cells that are not a line.

use crate::{
    random::Random,
    rules::{Cell, Cells, Player, Referee, Status, perfect},
};

pub struct Picker {
    random: Random,
    /// Three cells that are no line, and a player who has yet to hold them without winning. Such a
    /// case exposes a false win.
    triples_left: Vec<(Player, Cells)>,
    /// A line, and another cell that its winner has yet to hold. Such a case exposes a chain of
    /// `else if` in which a mark on that cell hides the line.
    lines_left: Vec<(Cells, Cell)>,
}

impl Picker {
    pub fn new() -> Picker {
        let held = perfect::positions().iter().map(|position| position.board().marks(Player::X));
        let mut triples: Vec<Cells> =
            held.filter(|cells| cells.count() == 3 && !cells.has_line()).collect();
        triples.sort();
        triples.dedup();
        let triples_left =
            triples.into_iter().flat_map(|cells| Player::BOTH.map(|player| (player, cells)));
        let lines_and_cells = Cells::LINES.into_iter().flat_map(|line| {
            let is_diagonal = Cells::DIAGONALS.contains(&line);
            let cells: &[usize] = if is_diagonal { &[0, 2, 6, 8] } else { &[0, 4] };
            cells.iter().map(move |&index| (line, Cell::ALL[index]))
        });
        let lines_left = lines_and_cells.filter(|&(line, cell)| !line.contains(cell)).collect();
        Picker { random: Random::new(0), triples_left: triples_left.collect(), lines_left }
    }

    /// Whether every player has held every three cells that are not a line.
    pub fn is_done(&self) -> bool {
        self.triples_left.is_empty()
    }

    /// Moves to the unfinished position that `merit` rates highest; `None` rules one out.
    pub fn unfinished<M: Ord>(&mut self, merit: impl Fn(Referee) -> Option<M>) -> Vec<Cell> {
        self.pick(None, merit)
    }

    /// Moves that end with `last` in a position that is `wanted`.
    pub fn ending_on(&mut self, last: Cell, wanted: impl Fn(Referee) -> bool) -> Vec<Cell> {
        self.pick(Some(last), |position| wanted(position).then_some(()))
    }

    fn pick<M: Ord>(
        &mut self,
        last: Option<Cell>,
        merit: impl Fn(Referee) -> Option<M>,
    ) -> Vec<Cell> {
        let end = |start: Referee| last.map_or(start, |cell| start.after(cell));
        let starts = perfect::positions().iter().copied().filter(|&start| {
            matches!(start.status(), Status::ToMove(_)) && (last.is_none() || end(start) != start)
        });
        let rated = starts.filter_map(|start| {
            let merit = merit(end(start))?;
            let newly_held = self
                .triples_left
                .iter()
                .filter(|&&triple| holds_without_winning(end(start), triple));
            // O holds fewer cells than X, so its triples are the harder to cover.
            let triples_covered: usize =
                newly_held.map(|&(player, _)| if player == Player::O { 3 } else { 1 }).sum();
            let covers_a_line = self.lines_left.iter().any(|&pair| wins_beside(end(start), pair));
            Some(((merit, covers_a_line, triples_covered), start))
        });
        let (_, best) =
            rated.max_by(|a, b| a.0.cmp(&b.0)).expect("some position meets each criterion");
        self.triples_left.retain(|&triple| !holds_without_winning(end(best), triple));
        self.lines_left.retain(|&pair| !wins_beside(end(best), pair));
        moves_to(best, &mut self.random).into_iter().chain(last).collect()
    }
}

/// A false win shows best in a game that the player does not go on to win.
fn holds_without_winning(position: Referee, (player, cells): (Player, Cells)) -> bool {
    let marks = position.board().marks(player);
    marks.covers(cells) && !marks.has_line()
}

/// Whether a player has this line alone, and holds this cell too.
fn wins_beside(position: Referee, (line, cell): (Cells, Cell)) -> bool {
    let marks = Player::BOTH.map(|player| position.board().marks(player));
    marks.iter().any(|marks| marks.covers(line.with(cell)) && marks.lines().count() == 1)
}

/// Moves that reach `position`, none of them failed or extra.
pub fn moves_to(position: Referee, random: &mut Random) -> Vec<Cell> {
    let board = position.board();
    let [mut x, mut o] = Player::BOTH.map(|player| random.shuffled(board.marks(player).iter()));
    // The winner's last move is one that all their lines share.
    for (moves, player) in [(&mut x, Player::X), (&mut o, Player::O)] {
        moves.sort_by_key(|&cell| board.marks(player).lines().all(|line| line.contains(cell)));
    }
    let turns = (0..x.len()).flat_map(|turn| [x.get(turn), o.get(turn)]);
    turns.flatten().copied().collect()
}
