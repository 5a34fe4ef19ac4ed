//! Looks for a sign that a program fails for some reason other than its logic.

use std::collections::HashSet;

use itertools::Itertools;

use super::playlist_result::PlaylistResult;
use super::runner::PlaylistRunner;
use crate::encoding::text_of;
use crate::grader::interface::RunError;

/// A line of a failing run that may be an error message: it is none of the judge's messages, and no
/// passing run prints anything like it. Whole lines cannot be compared, since a printed board
/// differs from game to game. So a line is expected if passing runs have each pair of its words.
pub fn unexpected_text(
    ran: &[&PlaylistResult],
    runner: &mut PlaylistRunner,
) -> Result<Option<String>, RunError> {
    let (passing, failing): (Vec<&PlaylistResult>, Vec<_>) =
        ran.iter().partition(|result| result.has_right_messages());
    if failing.is_empty() {
        return Ok(None);
    }
    let mut other_text = |result: &PlaylistResult| {
        let run = runner.runs.run(result.input())?;
        let printed = runner.comparer.without_messages(run.redacted_stdout(), &runner.boilerplate);
        Ok::<_, RunError>(printed + "\n" + &text_of(&run.stderr))
    };
    let mut usual = HashSet::new();
    for result in passing {
        usual.extend(other_text(result)?.lines().flat_map(word_pairs));
    }
    for result in failing {
        let text = other_text(result)?;
        let is_unexpected = |line: &&str| word_pairs(line).any(|pair| !usual.contains(&pair));
        if let Some(line) = text.lines().find(is_unexpected) {
            return Ok(Some(line.trim().to_owned()));
        }
    }
    Ok(None)
}

/// A hash of each two words or signs in a row. The ends of the line count as empty words.
fn word_pairs(line: &str) -> impl Iterator<Item = u64> {
    use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
    let pieces =
        line.split_whitespace().flat_map(|it| it.split_inclusive(|c: char| !c.is_alphanumeric()));
    let pairs = [""].into_iter().chain(pieces).chain([""]).tuple_windows();
    let pairs = pairs.filter(|pair: &(&str, &str)| *pair != ("", ""));
    pairs.map(|pair| BuildHasherDefault::<DefaultHasher>::new().hash_one(pair))
}
