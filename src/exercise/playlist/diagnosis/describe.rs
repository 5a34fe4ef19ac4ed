//! Says what went wrong in one game. Each sentence claims only what that game shows.

use itertools::Itertools;

use super::game::{self, FAILED_MOVE_MESSAGES, Game, RESULT_MESSAGES, SuiteGames};
use crate::exercise::playlist::suite::Rule;
use crate::formatter::Message;
use crate::rules::{Cell, Cells, Outcome, Player, Status, Tally};
use crate::text::counted;

/// Fewer cases than this make no pattern.
const FEWEST_CASES: usize = 3;

/// The halves of "X completes 1.1, 2.2, 3.3, but the program does not see the win."
struct Clauses {
    happened: String,
    does: &'static str,
}

fn clauses(happened: String, does: &'static str) -> Clauses {
    Clauses { happened, does }
}

/// One sentence on what is wrong in `game`. If several messages are, it prefers those of `rule`.
pub fn describe(game: &Game, rule: Rule) -> String {
    let topics: [fn(&Game) -> Option<Clauses>; 3] = match rule {
        Rule::FailedMove => [failed_moves, game_result, restart],
        Rule::Restart => [restart, game_result, failed_moves],
        _ => [game_result, failed_moves, restart],
    };
    let right = game.expected().printed;
    let Clauses { happened, does } = match topics.iter().find_map(|topic| topic(game)) {
        Some(clauses) => clauses,
        None if game.printed.len() > right.len() => {
            clauses(position(game), "also prints a message that does not belong")
        }
        None => clauses(position(game), "prints its messages in the wrong order"),
    };
    match game.bad_end.filter(|_| right.starts_with(&game.printed)) {
        Some(bad_end) => format!("{happened}, but the program {bad_end}."),
        None => format!("{happened}, but the program {does}."),
    }
}

/// A sentence that counts the cases like `example`, if the program gets all of them wrong.
pub fn pattern(example: &Game, rule: Rule, games_run: SuiteGames) -> Option<String> {
    // After a timeout some cases are skipped, and so cannot be counted.
    if games_run.all().any(Game::is_endless) {
        return None;
    }
    let (right, wrong): (Vec<&Game>, Vec<&Game>) =
        games_run.all().partition(|case| case.is_right());
    let counts = |cases: &[&Game]| cases.iter().flat_map(|case| kinds(case, rule)).counts();
    let (right_counts, wrong_counts) = (counts(&right), counts(&wrong));
    let (count, kind) = (kinds(example, rule).into_iter())
        .filter(|kind| !right_counts.contains_key(kind))
        .filter_map(|kind| Some((*wrong_counts.get(&kind)?, kind)))
        .max_by_key(|&(count, _)| count)?;
    let others = if count == wrong.len() { ", and in no other" } else { "" };
    (count >= FEWEST_CASES)
        .then(|| format!("Its messages are wrong in all {count} cases {kind}{others}."))
}

/// The kinds of case that `game` belongs to, as far as `rule` goes, in words that follow "cases".
fn kinds(game: &Game, rule: Rule) -> Vec<String> {
    let end = match game.result_message() {
        Message::XWins => "X wins",
        Message::OWins => "O wins",
        Message::Tie => "the game is a tie",
        _ => "the game is unfinished",
    };
    let players = game::failed_moves(&game.moves).map(|(player, _)| player).unique();
    let lines = game.board().winning_cells().lines().map(list_cells);
    match rule {
        Rule::FailedMove | Rule::Restart if !Rule::needed_by(&game.moves).contains(&rule) => vec![],
        Rule::FailedMove => players
            .map(|player| format!("with a failed move by {player}"))
            .chain(["with a failed move".to_owned()])
            .collect(),
        Rule::Restart => {
            vec![format!("where {end} and moves follow"), "with moves after the end".to_owned()]
        }
        _ => lines
            .flat_map(|line| [format!("where {end} on {line}"), format!("with a win on {line}")])
            .chain([format!("where {end}")])
            .collect(),
    }
}

fn game_result(game: &Game) -> Option<Clauses> {
    use Message::{OWins, Tie, Waiting, XWins};
    let (printed, right) = (game.printed_among(&RESULT_MESSAGES), game.result_message());
    let other = printed.iter().copied().find(|&message| message != right);
    let does = match (other, game.did_print(right)) {
        (None, true) if printed.len() == 1 => return None,
        (None, true) => "prints the verdict more than once",
        (None, false) if right == Waiting => "does not print the waiting message",
        (None, false) if right == Tie => "does not print the tie message",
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
        (Tie | Waiting, Some(XWins)) => marks_without_a_line(game, Player::X),
        (Tie | Waiting, Some(OWins)) => marks_without_a_line(game, Player::O),
        _ => position(game),
    };
    Some(clauses(happened, does))
}

fn failed_moves(game: &Game) -> Option<Clauses> {
    let (printed, right) = (
        game.printed_among(&FAILED_MOVE_MESSAGES),
        game.expected().printed_among(&FAILED_MOVE_MESSAGES),
    );
    let failed = game::failed_moves(&game.moves).collect_vec();
    let taken = |&(player, cell): &(Player, Cell)| format!("{player} plays {cell}, which is taken");
    let count = format!("The game has {}", counted(failed.len(), "failed move"));
    let is_reordered = printed.iter().counts() == right.iter().counts();
    Some(match &failed[..] {
        _ if printed == right => return None,
        [] => clauses(last_move(game), "reports a failed move"),
        [only] if printed.is_empty() => clauses(taken(only), "does not report it"),
        _ if printed.is_empty() => clauses(count, "reports none"),
        _ if printed.len() < right.len() => clauses(count, "reports fewer"),
        _ if printed.len() > right.len() => clauses(count, "reports more"),
        _ if is_reordered => clauses(count, "names their players in another order"),
        _ => {
            let first = (0..printed.len()).find(|&index| printed[index] != right[index])?;
            clauses(taken(&failed[first]), "blames the other player")
        }
    })
}

fn restart(game: &Game) -> Option<Clauses> {
    let (tally, printed) = (game.tally(), game.printed_among(&[Message::Restart]).len());
    let happened = match (tally.referee.status(), tally.extra_moves) {
        (Status::ToMove(_), _) => position(game),
        (Status::Over(end), 0) => format!("No move follows {}", end_in_words(end)),
        (Status::Over(end), 1) => format!("A move follows {}", end_in_words(end)),
        (Status::Over(end), moves) => format!("{moves} moves follow {}", end_in_words(end)),
    };
    match (tally.extra_moves, printed) {
        (0, 0) | (1.., 1) => None,
        (0, _) => Some(clauses(happened, "prints the restart message")),
        (_, 0) => Some(clauses(happened, "does not print the restart message")),
        _ => Some(clauses(happened, "prints the restart message more than once")),
    }
}

/// How the game stands at `*`.
fn position(game: &Game) -> String {
    let stands = match (game.tally().referee.status(), game.moves.last()) {
        (_, None) => "The playlist has no moves".to_owned(),
        (Status::ToMove(_), Some(cell)) if game.rule() == Rule::Waiting => {
            format!("The game is unfinished after {cell}")
        }
        (Status::ToMove(_), _) => "The game is unfinished".to_owned(),
        (Status::Over(Outcome::Tie), _) => "The board fills with no line".to_owned(),
        (Status::Over(Outcome::Win(player)), _) => {
            let lines = game.board().marks(player).lines().map(list_cells).join(" and ");
            format!("{player} completes {lines}")
        }
    };
    stands + &wasted_moves(game)
}

/// A clause on the marks of a player who has no line.
fn marks_without_a_line(game: &Game, player: Player) -> String {
    let marks = game.board().marks(player);
    let holds = match marks.count() {
        0 => format!("{player} has no marks"),
        1 | 2 => format!("{player} has only {}", list_cells(marks)),
        _ => format!("{player} has no line among {}", list_cells(marks)),
    };
    holds + &wasted_moves(game)
}

/// The moves that placed no mark, as the end of a clause.
fn wasted_moves(game: &Game) -> String {
    let failed = match game::failed_moves(&game.moves).count() {
        0 => String::new(),
        count => format!(" after {}", counted(count, "failed move")),
    };
    match game.tally().extra_moves {
        0 => failed,
        1 => failed + " and a move follows",
        moves => format!("{failed} and {moves} moves follow"),
    }
}

/// A clause on the last move of a game that has no failed move.
fn last_move(game: &Game) -> String {
    let Some((cell, before)) = game.moves.split_last() else { return position(game) };
    match Tally::of(before).referee.status() {
        Status::ToMove(player) => format!("{player} plays {cell}, which is free"),
        Status::Over(end) => format!("The move {cell} comes after {}", end_in_words(end)),
    }
}

fn end_in_words(end: Outcome) -> String {
    match end {
        Outcome::Win(player) => format!("{player}'s win"),
        Outcome::Tie => "the tie".to_owned(),
    }
}

pub fn list_cells(cells: Cells) -> String {
    cells.iter().join(", ")
}
