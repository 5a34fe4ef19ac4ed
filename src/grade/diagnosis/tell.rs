//! Says what went wrong in one game. Each sentence claims only what that game shows.

use super::{
    Game,
    game::{FAILURES, VERDICTS},
};
use crate::{
    formatter::Message,
    grade::{observe::compare::Meaning, suite::Rule},
    rules::{Cell, Cells, Event, Outcome, Player, Status, Tally},
    text::counted,
};

/// What happened in the game, and what the program does about it.
type Clauses = (String, &'static str);

/// The sentence is about the messages of `rule`, if those are among the wrong ones.
pub fn tell(game: &Game, rule: Rule) -> String {
    let topics: [fn(&Game) -> Option<Clauses>; 3] = match rule {
        Rule::FailedMove => [failed_moves, verdict, restart],
        Rule::Restart => [restart, verdict, failed_moves],
        _ => [verdict, failed_moves, restart],
    };
    let right = game.right().said;
    let (happened, does) =
        topics.iter().find_map(|topic| topic(game)).unwrap_or_else(|| {
            match game.said.len() > right.len() {
                true => (position(game), "also prints a message that does not belong"),
                false => (position(game), "prints its messages in the wrong order"),
            }
        });
    match game.stop.filter(|_| right.starts_with(&game.said)) {
        Some(stop) => format!("{happened}, but your program {stop}."),
        None => format!("{happened}, but your program {does}."),
    }
}

fn verdict(game: &Game) -> Option<Clauses> {
    use Message::{OWins, Tie, Waiting, XWins};
    let (said, right) = (game.among(&VERDICTS), game.tally().verdict());
    let other = said.iter().copied().find(|&message| message != right);
    let does = match (other, game.has(right)) {
        (None, true) if said.len() == 1 => return None,
        (None, true) => "prints the verdict more than once",
        (None, false) if right == Waiting => "does not print the waiting message",
        (None, false) if right == Tie => "does not print the tie message",
        (None, false) if game.said.contains(&Meaning::Mistaken) => "does not name the winner",
        (None, false) => "does not print the winner's message",
        (Some(XWins), false) => "says that X wins",
        (Some(XWins), true) => "also says that X wins",
        (Some(OWins), false) => "says that O wins",
        (Some(OWins), true) => "also says that O wins",
        (Some(Tie), false) => "calls a tie",
        (Some(Tie), true) => "also calls a tie",
        (Some(_), false) if right == Tie => "does not see the tie",
        (Some(_), false) => "does not see the win",
        (Some(_), true) => "also prints the waiting message",
    };
    let happened = match (right, other) {
        (Tie | Waiting, Some(XWins)) => holdings(game, Player::X),
        (Tie | Waiting, Some(OWins)) => holdings(game, Player::O),
        _ => position(game),
    };
    Some((happened, does))
}

fn failed_moves(game: &Game) -> Option<Clauses> {
    let (said, right) = (game.among(&FAILURES), game.right().among(&FAILURES));
    let failed = failed_moves_in(&game.moves);
    let taken = |&(player, cell): &(Player, Cell)| format!("{player} plays {cell}, which is taken");
    let of_x = |messages: &[Message]| messages.iter().filter(|&&m| m == Message::XFailed).count();
    let count = format!("The game has {}", counted(failed.len(), "failed move"));
    Some(match &failed[..] {
        _ if said == right => return None,
        [] => (last_move(game), "reports a failed move"),
        [only] if said.is_empty() => (taken(only), "does not report it"),
        _ if said.is_empty() => (count, "reports none"),
        _ if said.len() < right.len() => (count, "reports fewer"),
        _ if said.len() > right.len() => (count, "reports more"),
        _ if of_x(&said) == of_x(&right) => (count, "names their players in another order"),
        _ => {
            let first = (0..said.len()).find(|&index| said[index] != right[index])?;
            (taken(&failed[first]), "blames the other player")
        }
    })
}

fn restart(game: &Game) -> Option<Clauses> {
    let (tally, said) = (game.tally(), game.among(&[Message::Restart]).len());
    let happened = match (tally.referee.status(), tally.extra_moves) {
        (Status::ToMove(_), _) => position(game),
        (Status::Over(end), 0) => format!("No move follows {}", end_in_words(end)),
        (Status::Over(end), 1) => format!("A move follows {}", end_in_words(end)),
        (Status::Over(end), moves) => format!("{moves} moves follow {}", end_in_words(end)),
    };
    match (tally.extra_moves, said) {
        (0, 0) | (1.., 1) => None,
        (0, _) => Some((happened, "prints the restart message")),
        (_, 0) => Some((happened, "does not print the restart message")),
        _ => Some((happened, "prints the restart message more than once")),
    }
}

/// How the game stands at `*`.
fn position(game: &Game) -> String {
    let referee = game.tally().referee;
    let stands = match (referee.status(), game.moves.last()) {
        (_, None) => "The playlist has no moves".to_owned(),
        (Status::ToMove(_), Some(cell)) if game.rule() == Rule::Waiting => {
            format!("The game is unfinished after {cell}")
        }
        (Status::ToMove(_), _) => "The game is unfinished".to_owned(),
        (Status::Over(Outcome::Tie), _) => "The board fills with no line".to_owned(),
        (Status::Over(Outcome::Win(player)), _) => {
            let lines: Vec<_> = referee.board().marks(player).lines().map(in_words).collect();
            format!("{player} completes {}", lines.join(" and "))
        }
    };
    stands + &turned_down(game)
}

/// The marks of a player who has no line.
fn holdings(game: &Game, player: Player) -> String {
    let marks = game.tally().referee.board().marks(player);
    let holds = match marks.count() {
        0 => format!("{player} has no marks"),
        1 | 2 => format!("{player} has only {}", in_words(marks)),
        _ => format!("{player} has no line among {}", in_words(marks)),
    };
    holds + &turned_down(game)
}

/// The moves that placed no mark, as the end of a clause.
fn turned_down(game: &Game) -> String {
    let failed = match failed_moves_in(&game.moves).len() {
        0 => String::new(),
        count => format!(" after {}", counted(count, "failed move")),
    };
    match game.tally().extra_moves {
        0 => failed,
        1 => failed + " and a move follows",
        moves => format!("{failed} and {moves} moves follow"),
    }
}

/// The last move of a game that has no failed move.
fn last_move(game: &Game) -> String {
    let Some((cell, before)) = game.moves.split_last() else { return position(game) };
    match Tally::of(before).referee.status() {
        Status::ToMove(player) => format!("{player} plays {cell}, which is free"),
        Status::Over(end) => format!("The move {cell} comes after {}", end_in_words(end)),
    }
}

fn failed_moves_in(moves: &[Cell]) -> Vec<(Player, Cell)> {
    let mut tally = Tally::default();
    let failed = moves.iter().filter_map(|&cell| match tally.play(cell) {
        Event::Failed(player) => Some((player, cell)),
        _ => None,
    });
    failed.collect()
}

fn end_in_words(end: Outcome) -> String {
    match end {
        Outcome::Win(player) => format!("{player}'s win"),
        Outcome::Tie => "the tie".to_owned(),
    }
}

pub fn in_words(cells: Cells) -> String {
    cells.iter().map(|cell| cell.to_string()).collect::<Vec<_>>().join(", ")
}
