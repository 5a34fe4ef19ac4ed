//! The parts of an assessment that both playlist exercises make alike: the notes on presentation,
//! any unexpected text, and the mistake of a program that ignores its input.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashSet};

use itertools::Itertools;

use super::compare::{Flaw, MessageComparer, MessageComparison};
use super::playlist_result::PlaylistResult;
use super::runner::PlaylistRunner;
use crate::encoding::text_of;
use crate::exercise::verdict::note_on_ending;
use crate::grader::interface::{
    Assessment, Ending, Example, Mistake, PresentationNote, RunError, Verdict,
};
use crate::text::excerpt;

const MISSPELLINGS_QUOTED: usize = 8;

/// Whether the program prints any of the exercise's messages, right or wrong.
pub fn has_messages(result: &PlaylistResult) -> bool {
    result.has_right_messages() || !result.wrong_messages.is_empty()
}

/// An assessment with only its notes, their example and its unexpected text filled in.
pub fn on_presentation(
    ran: &[&PlaylistResult],
    runner: &mut PlaylistRunner,
) -> Result<Assessment, RunError> {
    let flawed = ran.iter().filter(|result| result.lenient_verdict() == Verdict::Format);
    // The example is one that a student may see, with the most faults and then the fewest moves.
    let quality = |result: &&&PlaylistResult| {
        let faults = result.flaws().len() + usize::from(result.example.ending != Ending::Success);
        (
            result.example.case.is_hidden,
            Reverse(faults),
            result.has_no_moves(),
            result.input().len(),
        )
    };
    let shown = flawed.clone().min_by_key(quality);
    Ok(Assessment {
        notes: notes(flawed.copied()),
        presentation_example: shown
            .map(|result| Example { diagram: None, ..result.explained(runner.comparer) }),
        unexpected_text: unexpected_text(ran, runner)?,
        ..Assessment::default()
    })
}

fn notes<'a>(flawed: impl Iterator<Item = &'a PlaylistResult> + Clone) -> Vec<PresentationNote> {
    let flaws: BTreeSet<Flaw> = flawed.clone().flat_map(PlaylistResult::flaws).collect();
    let general = flaws.into_iter().filter(|&flaw| flaw != Flaw::Spelling).map(Flaw::note);
    let of_endings = flawed
        .clone()
        .filter_map(|result| note_on_ending(&result.example.ending, result.example.has_crashed()));
    let misspellings = flawed.flat_map(|result| match &result.comparison {
        Some(MessageComparison::Right { misspellings, .. }) => &misspellings[..],
        _ => &[],
    });
    let misspellings = misspellings.sorted().dedup().take(MISSPELLINGS_QUOTED).map(|misspelling| {
        let (message, written) = (excerpt(&misspelling.expected), excerpt(&misspelling.printed));
        let text = format!("A message is misspelt: it should be `{message}`, not `{written}`.");
        PresentationNote { text, topic: Flaw::Spelling.note() }
    });
    general
        .map(PresentationNote::from)
        .chain(of_endings.unique_by(|note| note.topic))
        .chain(misspellings)
        .collect()
}

/// A line of a failing run that may be an error message: it is none of the judge's messages, and no
/// passing run prints anything like it. Whole lines cannot be compared, since a printed board
/// differs from game to game. So a line is expected if passing runs have each pair of its words.
fn unexpected_text(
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
        let printed = runner.comparer.without_messages(run.shown_stdout(), &runner.boilerplate);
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
