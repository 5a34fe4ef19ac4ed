//! The mistake of a program that ignores its input.

use itertools::Itertools;

use super::compare::MessageComparer;
use super::playlist_result::PlaylistResult;
use crate::grader::interface::{Ending, Example, Mistake};

/// The one mistake of a program that does the same on every playlist. `None` if it never fails.
pub fn constant_mistake(
    ran: &[&PlaylistResult],
    rules: Vec<&'static str>,
    comparer: &MessageComparer,
) -> Option<Mistake> {
    let failed = ran.iter().filter(|result| !result.has_right_messages());
    // With no moves, a program may fail for a reason of its own.
    let shown =
        failed.min_by_key(|result| (result.example.case.is_hidden, result.has_no_moves()))?;
    let does = match (
        &shown.example.ending,
        ran.iter().map(|result| result.bad_end()).all_equal_value(),
    ) {
        (ending @ Ending::NotStarted(_), _) => ending.to_string(),
        (_, Ok(Some(bad_end))) => format!("{bad_end} on every playlist that was tried"),
        _ if shown.wrong_messages.is_empty() => {
            "never prints any of the exercise's messages".to_owned()
        }
        _ => "prints the same messages for every playlist".to_owned(),
    };
    Some(Mistake {
        id: None,
        text: format!("The program {does}."),
        topic: None,
        is_constant: true,
        rules,
        example: Example { diagram: None, ..shown.explained(comparer) },
    })
}
