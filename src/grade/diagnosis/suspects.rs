//! Which rules could be behind a wrong output.

use super::{Game, game::FAILURES};
use crate::{
    formatter::Message,
    grade::{
        Rule::{self, *},
        compare::Meaning,
        suite::can_be_won,
    },
    rules::Player,
};

/// At least one rule, the likeliest first. `game` is wrong, and would not be without its failed
/// moves or the moves after its end. A message that is `in_place_of_waiting` claims nothing.
pub fn suspects(game: &Game, in_place_of_waiting: &[Meaning]) -> Vec<Rule> {
    let restart = Meaning::Message(Message::Restart);
    let repeats_last_move = matches!(game.moves[..], [.., before, last] if before == last);
    match Rule::needed_by(&game.moves)[1..] {
        [] => in_plain_game(game, in_place_of_waiting),
        [FailedMove] if game.said == [game.right().said, vec![restart]].concat() => {
            vec![FailedMove, Restart]
        }
        [FailedMove] => vec![FailedMove],
        [Restart] if !repeats_last_move => vec![Restart],
        _ => vec![Restart, FailedMove],
    }
}

/// In a game where every move places a mark, the wrong message tells.
fn in_plain_game(game: &Game, in_place_of_waiting: &[Meaning]) -> Vec<Rule> {
    let (tally, rule) = (game.tally(), game.rule());
    let (board, verdict) = (tally.referee.board(), tally.verdict());
    let claims = |message| {
        message != verdict
            && game.has(message)
            && !in_place_of_waiting.contains(&Meaning::Message(message))
    };
    let winners = [(Message::XWins, Player::X), (Message::OWins, Player::O)];
    let false_winner = winners.into_iter().find(|&(message, _)| claims(message));
    let either_line = |first| match first {
        Diagonals => vec![Diagonals, StraightLines],
        _ => vec![StraightLines, Diagonals],
    };
    let is_full = board.free().count() == 0;
    match (rule, false_winner) {
        _ if FAILURES.into_iter().any(claims) => vec![FailedMove],
        (Waiting, None) if game.moves.is_empty() && !game.has(verdict) => vec![Waiting],
        (Waiting, Some((_, player))) => either_line(Rule::of_shape(board.marks(player))),
        (Tie, Some(_)) => vec![Tie, StraightLines, Diagonals],
        (Waiting, None) if claims(Message::Tie) && can_be_won(tally.referee) => vec![Tie],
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
