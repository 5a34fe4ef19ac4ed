use crate::{
    playlist::Game,
    rules::{Cell, Cells, Outcome, Status},
};

/// The part of the exercise that a case tests.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rule {
    StraightLines,
    Diagonals,
    Tie,
    Waiting,
    FailedMove,
    Restart,
    /// A teacher's own case.
    Custom,
}

impl Rule {
    /// The most particular rule that a playlist needs.
    pub fn of(moves: &[Cell]) -> Rule {
        let game = Game::of(moves);
        match game.referee.status() {
            _ if game.extra_moves > 0 => Rule::Restart,
            _ if game.x_failed + game.o_failed > 0 => Rule::FailedMove,
            Status::ToMove(_) => Rule::Waiting,
            Status::Over(Outcome::Tie) => Rule::Tie,
            Status::Over(Outcome::Win(player)) => {
                let mut lines = game.referee.board().marks(player).lines();
                match lines.all(|line| Cells::DIAGONALS.contains(&line)) {
                    true => Rule::Diagonals,
                    false => Rule::StraightLines,
                }
            }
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
            Rule::Custom => "custom",
        }
    }

    pub fn sentence(self) -> &'static str {
        match self {
            Rule::StraightLines => {
                "Three marks in a row or a column win at once, even on the last free cell."
            }
            Rule::Diagonals => {
                "Three marks on either diagonal win at once, even on the last free cell."
            }
            Rule::Tie => "A full board with no line is a tie.",
            Rule::Waiting => {
                "With no line and a free cell at `*`, the game is waiting, even if nobody can win it."
            }
            Rule::FailedMove => {
                "A move on a taken cell fails and changes nothing: the same player moves again."
            }
            Rule::Restart => {
                "Moves after a win or a tie change nothing, and add the restart message, once."
            }
            Rule::Custom => "The output must match the teacher's file.",
        }
    }
}
