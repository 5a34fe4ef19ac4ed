//! The notes on presentation, and an example of what they are about.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use itertools::Itertools;

use super::compare::{Flaw, MessageComparer, MessageComparison};
use super::playlist_result::PlaylistResult;
use crate::exercise::verdict::note_on_ending;
use crate::grader::interface::{Ending, Example, PresentationNote, Verdict};
use crate::text::excerpt;

const MISSPELLINGS_QUOTED: usize = 8;

/// A run that a student may see, with the most flaws, and then the fewest moves above none.
pub fn example(ran: &[&PlaylistResult], comparer: &MessageComparer) -> Option<Example> {
    let best = flawed(ran).min_by_key(|result| {
        let flaws = result.flaws().len() + usize::from(result.example.ending != Ending::Success);
        (result.example.case.is_hidden, Reverse(flaws), result.has_no_moves(), result.input().len())
    });
    best.map(|result| Example { diagram: None, ..result.explained(comparer) })
}

fn flawed<'a>(ran: &[&'a PlaylistResult]) -> impl Iterator<Item = &'a PlaylistResult> + Clone {
    ran.iter().copied().filter(|result| result.lenient_verdict() == Verdict::Format)
}

pub fn notes(ran: &[&PlaylistResult]) -> Vec<PresentationNote> {
    let flawed = flawed(ran);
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
