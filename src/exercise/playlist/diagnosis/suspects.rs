//! Which rules could be behind a wrong output.

use super::game::{FAILURES, Game, VERDICTS};
use crate::exercise::playlist::compare::Meaning;
use crate::exercise::playlist::suite::Rule::{self, *};
use crate::formatter::Message;
use crate::rules::{Cells, Player, Referee};

/// What the whole core suite shows of a program, which helps to read each of its failures.
pub struct SuiteEvidence {
    /// What it prints for an unfinished game, if it never prints the waiting message. That is one
    /// mistake, so it is not counted again in each unfinished game.
    pub in_place_of_waiting: Option<Vec<Meaning>>,
    /// Each winner and line that it gets right in some game.
    working_wins: Vec<(Message, Cells)>,
}

impl SuiteEvidence {
    /// `core` has the simplest games first.
    pub fn of(core: &[&Game]) -> SuiteEvidence {
        let started = core.iter().filter(|game| game.rule() == Waiting && !game.moves.is_empty());
        let never_waits = started.clone().all(|game| game.among(&VERDICTS) != [Message::Waiting]);
        // What it says may depend on whose turn it is, so two games are taken.
        let instead = started.take(2).flat_map(|game| game.printed.clone());
        let working = core.iter().filter(|game| game.is_right()).map(|game| win_in(game));
        SuiteEvidence {
            in_place_of_waiting: never_waits.then(|| instead.collect()),
            working_wins: working.collect(),
        }
    }

    pub fn stands_for_waiting(&self, printed: Meaning) -> bool {
        self.in_place_of_waiting.as_ref().is_some_and(|instead| instead.contains(&printed))
    }

    /// The rules that could be behind the wrong `game`: at least one, the likeliest first. Its
    /// failed moves and moves after the end must have been dropped, if it is wrong without them.
    pub fn suspects(&self, game: &Game) -> Vec<Rule> {
        let restart = Meaning::Message(Message::Restart);
        let repeats_last_move = matches!(game.moves[..], [.., before, last] if before == last);
        match Rule::needed_by(&game.moves)[1..] {
            [] => self.in_plain_game(game),
            [FailedMove] if game.printed == [game.right().printed, vec![restart]].concat() => {
                vec![FailedMove, Restart]
            }
            [FailedMove] => vec![FailedMove],
            [Restart] if !repeats_last_move => vec![Restart],
            _ => vec![Restart, FailedMove],
        }
    }

    /// The suspects in a game where every move places a mark. They depend on what the program printed.
    fn in_plain_game(&self, game: &Game) -> Vec<Rule> {
        let (rule, board, verdict) = (game.rule(), game.board(), game.verdict());
        let claims = |message| {
            message != verdict
                && game.has(message)
                && !self.stands_for_waiting(Meaning::Message(message))
        };
        let winners = [(Message::XWins, Player::X), (Message::OWins, Player::O)];
        let false_winner = winners.into_iter().find(|&(message, _)| claims(message));
        let either_line = |first| match first {
            Diagonals => vec![Diagonals, StraightLines],
            _ => vec![StraightLines, Diagonals],
        };
        let is_full = board.free().count() == 0;
        match (rule, false_winner) {
            (Waiting, _) if game.moves.is_empty() && !game.has(verdict) => vec![Waiting],
            _ if FAILURES.into_iter().any(claims) => vec![FailedMove],
            (Tie, Some(_)) => vec![Tie, StraightLines, Diagonals],
            // If the real winner's line works elsewhere, the false winner's marks are to blame.
            (_, Some((_, player)))
                if rule == Waiting || self.working_wins.contains(&win_in(game)) =>
            {
                either_line(Rule::of_shape(board.marks(player)))
            }
            (Waiting, None) if claims(Message::Tie) && can_be_won(game.tally().referee) => {
                vec![Tie]
            }
            (Waiting, None) if claims(Message::Tie) => vec![Waiting, Tie],
            (_, None) if game.has(verdict) && claims(Message::Tie) => vec![Tie, rule],
            (_, None) if game.has(verdict) && claims(Message::Waiting) => vec![rule, Waiting],
            (_, None) if game.has(verdict) && game.has(Message::Restart) => vec![Restart],
            (Waiting | Tie, _) => vec![rule],
            _ if board.winning_cells().count() > 3 => [either_line(rule), vec![Tie]].concat(),
            _ if is_full && claims(Message::Tie) => vec![Tie, rule],
            _ if is_full || claims(Message::Tie) => vec![rule, Tie],
            _ => vec![rule],
        }
    }
}

fn win_in(game: &Game) -> (Message, Cells) {
    (game.verdict(), game.board().winning_cells())
}

/// Whether some way of playing on gives a player a line.
fn can_be_won(position: Referee) -> bool {
    position.board().winning_cells().count() > 0
        || position.legal_moves().any(|cell| can_be_won(position.after(cell)))
}
