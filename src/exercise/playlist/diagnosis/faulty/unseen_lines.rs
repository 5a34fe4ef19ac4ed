//! The one fault that is not in the table, as it depends on the program: missing some lines.

use itertools::Itertools;

use super::fault::Fault;
use crate::exercise::playlist::diagnosis::describe::list_cells;
use crate::exercise::playlist::diagnosis::game::Game;
use crate::exercise::playlist::suite::Rule;
use crate::rules::{Cells, Player};

/// The fault of never seeing some lines of `rule`. `None` unless those lines are the same for both
/// players, or are all one player's.
pub fn unseen_lines(rule: Rule, games: &[&Game]) -> Option<Fault> {
    let unseen = Player::BOTH.map(|player| -> Vec<Cells> {
        let seen = games.iter().filter(|game| {
            game.board().winner() == Ok(Some(player))
                && game.rule() == rule
                && game.did_print(game.result_message())
        });
        let seen = seen.map(|game| game.board().winning_cells()).collect_vec();
        let lines = Cells::LINES.into_iter();
        lines.filter(|line| Rule::of_shape(*line) == rule && !seen.contains(line)).collect()
    });
    let (whose, lines) = match &unseen {
        [x, o] if x == o => ("", x),
        [x, o] if o.is_empty() => (" for X", x),
        [x, o] if x.is_empty() => (" for O", o),
        _ => return None,
    };
    let kinds: [(&[Cells], _); 3] =
        [(&Cells::ROWS, "a row"), (&Cells::COLUMNS, "a column"), (&Cells::DIAGONALS, "a diagonal")];
    let words = kinds.into_iter().flat_map(|(kind, any)| {
        let missed =
            kind.iter().copied().filter(|line| lines.contains(line)).map(list_cells).collect_vec();
        if missed.len() == kind.len() { vec![any.to_owned()] } else { missed }
    });
    let words = words.reduce(|before, next| format!("{before} or on {next}"))?;
    let text = format!("The program never sees a win{whose} on {words}");
    Some(Fault::never_seeing(unseen, &text))
}
