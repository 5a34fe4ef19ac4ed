//! The six rules that are marked, and which of them a playlist needs.

use crate::rules::{Cell, Cells, Outcome, Status, Tally};

/// The part of the exercise that a case tests.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Rule {
    StraightLines,
    Diagonals,
    Tie,
    Waiting,
    FailedMove,
    Restart,
}

impl Rule {
    /// The rules of the exercise.
    pub const ALL: [Rule; 6] = {
        use Rule::*;
        [StraightLines, Diagonals, Tie, Waiting, FailedMove, Restart]
    };

    /// The rule that a playlist tests: of those that it needs, the last in [`Rule::ALL`].
    pub fn of(moves: &[Cell]) -> Rule {
        Rule::needed_by(moves).into_iter().fold(Rule::StraightLines, Rule::max)
    }

    /// The rule behind each kind of message that a playlist gives, starting with that of the game's result.
    pub fn needed_by(moves: &[Cell]) -> Vec<Rule> {
        let game = Tally::of(moves);
        let of_result = match game.referee.status() {
            Status::ToMove(_) => Rule::Waiting,
            Status::Over(Outcome::Tie) => Rule::Tie,
            Status::Over(Outcome::Win(player)) => {
                let mut lines = game.referee.board().marks(player).lines();
                let has_a_straight_line = lines.any(|line| !Cells::DIAGONALS.contains(&line));
                if has_a_straight_line { Rule::StraightLines } else { Rule::Diagonals }
            }
        };
        let failed = (game.x_failed + game.o_failed > 0).then_some(Rule::FailedMove);
        let restart = (game.extra_moves > 0).then_some(Rule::Restart);
        [Some(of_result), failed, restart].into_iter().flatten().collect()
    }

    /// Whether `cells` look more like a straight line or a diagonal, by how many pairs of them lie
    /// on each kind. A lone cell counts as straight, since most lines are.
    pub fn of_shape(cells: Cells) -> Rule {
        let pairs_on = |lines: &[Cells]| -> usize {
            let cells_on_line = lines.iter().map(|line| 3 - line.without(cells).count());
            cells_on_line.map(|count| count * count.saturating_sub(1) / 2).sum()
        };
        let straight_pairs = pairs_on(&Cells::ROWS) + pairs_on(&Cells::COLUMNS);
        let is_straight = cells.count() < 2 || straight_pairs > pairs_on(&Cells::DIAGONALS);
        if is_straight { Rule::StraightLines } else { Rule::Diagonals }
    }

    /// Whether it says who wins.
    pub fn is_about_lines(self) -> bool {
        matches!(self, Rule::StraightLines | Rule::Diagonals)
    }

    /// Whether it is about moves that place no mark.
    pub fn is_about_wasted_moves(self) -> bool {
        matches!(self, Rule::FailedMove | Rule::Restart)
    }

    /// A sort key: first the rules of a game's result, then failed moves, and then the restart.
    pub fn layer(self) -> u8 {
        match self {
            Rule::StraightLines | Rule::Diagonals | Rule::Tie | Rule::Waiting => 0,
            Rule::FailedMove => 1,
            Rule::Restart => 2,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Rule::StraightLines => "straight-lines",
            Rule::Diagonals => "diagonals",
            Rule::Tie => "tie",
            Rule::Waiting => "waiting",
            Rule::FailedMove => "failed-move",
            Rule::Restart => "restart",
        }
    }

    pub fn sentence(self) -> &'static str {
        match self {
            Rule::StraightLines => "Three marks in a row or a column win at once.",
            Rule::Diagonals => "Three marks on either diagonal win at once.",
            Rule::Tie => "A full board is a tie, unless the last move made a line.",
            Rule::Waiting => {
                "With no line and a free cell at `*`, the game is waiting, even if nobody can win it."
            }
            Rule::FailedMove => {
                "A move on a taken cell fails and changes nothing: the same player moves again."
            }
            Rule::Restart => {
                "Moves after a win or a tie change nothing, and add the restart message, once."
            }
        }
    }
}
