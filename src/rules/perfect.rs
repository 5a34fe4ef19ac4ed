//! Every 3×3 position, and what perfect play makes of it.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use super::{Cell, Outcome, Referee, Status};

static POSITIONS: LazyLock<Vec<Referee>> = LazyLock::new(|| {
    let mut positions = vec![Referee::new()];
    let mut seen = HashSet::from([Referee::new()]);
    let mut next = 0;
    while let Some(&position) = positions.get(next) {
        let children = Cell::ALL.into_iter().map(|cell| position.after(cell));
        positions.extend(children.filter(|&child| seen.insert(child)));
        next += 1;
    }
    positions
});

/// Each position's value to the player who made it: above zero a win, and higher if sooner.
static VALUES: LazyLock<HashMap<Referee, i8>> = LazyLock::new(|| {
    let mut values = HashMap::new();
    for &position in positions().iter().rev() {
        let free = position.board().free();
        let value = match position.status() {
            Status::Over(Outcome::Win(_)) => 1 + free.count() as i8,
            Status::Over(Outcome::Tie) => 0,
            Status::ToMove(_) => {
                let replies = free.iter().filter_map(|cell| values.get(&position.after(cell)));
                replies.max().map_or(0, |best: &i8| -best)
            }
        };
        values.insert(position, value);
    }
    values
});

/// Every position that play can reach, those with fewer marks first.
pub fn positions() -> &'static [Referee] {
    &POSITIONS
}

/// What the free `cell` of an unfinished `position` brings its player, if both sides then play
/// perfectly: above zero a win, at zero a draw, and below zero a loss.
pub fn value(position: Referee, cell: Cell) -> i8 {
    VALUES.get(&position.after(cell)).copied().unwrap_or(0)
}

/// The moves in an unfinished `position` that win soonest, else draw, else lose latest.
pub fn best_moves(position: Referee) -> impl Iterator<Item = Cell> {
    let free = position.board().free().iter();
    let best = free.clone().map(|cell| value(position, cell)).max();
    free.filter(move |&cell| Some(value(position, cell)) == best)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn there_are_5478_positions() {
        assert_eq!(positions().len(), 5_478);
    }

    #[test]
    fn only_the_centre_answers_a_corner() {
        let [corner, edge, .., centre, _, _, _, _] = Cell::ALL;
        assert_eq!(best_moves(Referee::new()).count(), 9);
        let opened = Referee::new().after(corner);
        assert_eq!(best_moves(opened).collect::<Vec<_>>(), [centre]);
        assert!(value(opened, centre) == 0 && value(opened, edge) < 0);
    }
}
