//! Which rules could be behind a wrong output.

use super::game::{FAILED_MOVE_MESSAGES, Game, RESULT_MESSAGES};
use crate::exercise::playlist::compare::Meaning;
use crate::exercise::playlist::suite::Rule::{self, *};
use crate::formatter::Message;
use crate::rules::{Cells, Player, Referee};

/// What the whole core suite shows of a program, which helps to read each of its failures.
pub struct SuiteEvidence {
    /// What it prints for an unfinished game, if it never prints the waiting message. That is one
    /// mistake, so it is not counted again in each unfinished game.
    in_place_of_waiting: Option<Vec<Meaning>>,
    /// Each winner and line that it gets right in some game.
    working_wins: Vec<(Message, Cells)>,
}

impl SuiteEvidence {
    /// `core` has the simplest games first.
    pub fn of(core: &[&Game]) -> SuiteEvidence {
        let started = core.iter().filter(|game| game.rule() == Waiting && !game.moves.is_empty());
        let never_waits =
            started.clone().all(|game| game.printed_among(&RESULT_MESSAGES) != [Message::Waiting]);
        // What it says may depend on whose turn it is, so two games are taken.
        let instead = started.take(2).flat_map(|game| game.printed.clone());
        let working = core.iter().filter(|game| game.is_right()).map(|game| win_in(game));
        SuiteEvidence {
            in_place_of_waiting: never_waits.then(|| instead.collect()),
            working_wins: working.collect(),
        }
    }

    pub fn ever_prints_waiting(&self) -> bool {
        self.in_place_of_waiting.is_none()
    }

    pub fn stands_for_waiting(&self, printed: Meaning) -> bool {
        self.in_place_of_waiting.as_ref().is_some_and(|instead| instead.contains(&printed))
    }

    /// The rules that could be behind the wrong `game`: at least one, the likeliest first. Its
    /// failed moves and moves after the end must have been dropped, if it is wrong without them.
    pub fn suspects(&self, game: &Game) -> Vec<Rule> {
        let needed = Rule::needed_by(&game.moves);
        let (has_failed_move, has_extra_move) =
            (needed.contains(&FailedMove), needed.contains(&Restart));
        let only_adds_a_restart = game.printed
            == [game.expected().printed, vec![Meaning::Message(Message::Restart)]].concat();
        // A repeat of the winning move may be a failed move to a program that sees the win late.
        let repeats_last_move = matches!(game.moves[..], [.., before, last] if before == last);
        match (has_failed_move, has_extra_move) {
            (false, false) => self.in_plain_game(game),
            (true, false) if only_adds_a_restart => vec![FailedMove, Restart],
            (true, false) => vec![FailedMove],
            (false, true) if !repeats_last_move => vec![Restart],
            (_, true) => vec![Restart, FailedMove],
        }
    }

    /// The suspects in a game where every move places a mark. They depend on what the program printed.
    fn in_plain_game(&self, game: &Game) -> Vec<Rule> {
        let (rule, board, result_message) = (game.rule(), game.board(), game.result_message());
        let claims = |message| {
            message != result_message
                && game.did_print(message)
                && !self.stands_for_waiting(Meaning::Message(message))
        };
        let winners = [(Message::XWins, Player::X), (Message::OWins, Player::O)];
        let false_winner = winners.into_iter().find(|&(message, _)| claims(message));
        let either_line = |first| match first {
            Diagonals => vec![Diagonals, StraightLines],
            _ => vec![StraightLines, Diagonals],
        };
        let is_full = board.free().count() == 0;
        let wins_on_two_lines = board.winning_cells().count() > 3;
        match (rule, false_winner) {
            // With no moves, nothing else can be at fault.
            (Waiting, _) if game.moves.is_empty() && !game.did_print(result_message) => {
                vec![Waiting]
            }
            // It reports a failed move, and there is none.
            _ if FAILED_MOVE_MESSAGES.into_iter().any(claims) => vec![FailedMove],
            // It names a winner in a tie.
            (Tie, Some(_)) => vec![Tie, StraightLines, Diagonals],
            // It sees a line that is not there. Nobody has won, or it gets this win right elsewhere.
            (_, Some((_, player)))
                if rule == Waiting || self.working_wins.contains(&win_in(game)) =>
            {
                either_line(Rule::of_shape(board.marks(player)))
            }
            // It calls a tie while someone can still win.
            (Waiting, None) if claims(Message::Tie) && can_be_won(game.tally().referee) => {
                vec![Tie]
            }
            // It calls a tie that is certain, before the board is full.
            (Waiting, None) if claims(Message::Tie) => vec![Waiting, Tie],
            // It prints the right message, and then one more.
            (_, None) if game.did_print(result_message) && claims(Message::Tie) => vec![Tie, rule],
            (_, None) if game.did_print(result_message) && claims(Message::Waiting) => {
                vec![rule, Waiting]
            }
            (_, None) if game.did_print(result_message) && game.did_print(Message::Restart) => {
                vec![Restart]
            }
            // It misses a tie or an unfinished game.
            (Waiting | Tie, _) => vec![rule],
            // The rest miss a win. A double win may be a straight line and a diagonal. It always
            // fills the board, so the check for a tie is a suspect too.
            _ if wins_on_two_lines => [either_line(rule), vec![Tie]].concat(),
            // It may look for a full board before it looks for a line.
            _ if is_full && claims(Message::Tie) => vec![Tie, rule],
            _ if is_full || claims(Message::Tie) => vec![rule, Tie],
            _ => vec![rule],
        }
    }
}

fn win_in(game: &Game) -> (Message, Cells) {
    (game.result_message(), game.board().winning_cells())
}

/// Whether some way of playing on gives a player a line.
fn can_be_won(position: Referee) -> bool {
    position.board().winning_cells().count() > 0
        || position.legal_moves().any(|cell| can_be_won(position.after(cell)))
}
