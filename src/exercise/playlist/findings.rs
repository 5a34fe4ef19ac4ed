//! What is said of a program's playlists, whether it is marked by rule or by case.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashSet};

use itertools::Itertools;

use super::compare::{Comparer, Comparison, Flaw};
use super::observation::Observation;
use super::observer::Observer;
use crate::encoding::text_of;
use crate::exercise::verdict::note_on_ending;
use crate::grader::interface::{Assessment, Ending, Example, Mistake, Note, Obstacle, Verdict};
use crate::text::excerpt;

const SLIPS_QUOTED: usize = 8;

/// Whether the program prints any of the exercise's messages, right or wrong.
pub fn has_messages(seen: &Observation) -> bool {
    seen.has_right_messages() || !seen.wrong_messages.is_empty()
}

/// An assessment of these runs with its notes and strange text, and nothing else filled in.
pub fn on_presentation(
    ran: &[&Observation],
    observer: &mut Observer,
) -> Result<Assessment, Obstacle> {
    let flawed = ran.iter().filter(|seen| seen.verdict(false) == Verdict::Format);
    let merit = |seen: &&&Observation| {
        let faults = seen.flaws().len() + usize::from(seen.example.ending != Ending::Success);
        (seen.example.case.is_hidden, Reverse(faults), seen.has_no_moves(), seen.input().len())
    };
    let shown = flawed.clone().min_by_key(merit);
    Ok(Assessment {
        notes: notes(flawed.copied()),
        presentation: shown
            .map(|seen| Example { diagram: None, ..seen.explained(observer.comparer) }),
        strange_text: strange_text(ran, observer)?,
        ..Assessment::default()
    })
}

fn notes<'a>(flawed: impl Iterator<Item = &'a Observation> + Clone) -> Vec<Note> {
    let flaws: BTreeSet<Flaw> = flawed.clone().flat_map(Observation::flaws).collect();
    let general = flaws.into_iter().filter(|&flaw| flaw != Flaw::Spelling).map(Flaw::note);
    let of_endings = flawed
        .clone()
        .filter_map(|seen| note_on_ending(&seen.example.ending, seen.example.has_crashed()));
    let slips = flawed.flat_map(|seen| match &seen.comparison {
        Some(Comparison::Right { slips, .. }) => &slips[..],
        _ => &[],
    });
    let slips = slips.sorted().dedup().take(SLIPS_QUOTED).map(|slip| {
        let [message, written] = slip.each_ref().map(excerpt);
        let text = format!("A message is misspelt: it should be `{message}`, not `{written}`.");
        Note { text, topic: Flaw::Spelling.note() }
    });
    general.map(Note::from).chain(of_endings.unique_by(|note| note.topic)).chain(slips).collect()
}

/// A line of a failing run that is no message, and is not like any line of a passing run. Lines
/// are alike if each two words in a row are, since prompts and boards recombine from game to game.
fn strange_text(ran: &[&Observation], observer: &mut Observer) -> Result<Option<String>, Obstacle> {
    let (passing, failing): (Vec<&Observation>, Vec<_>) =
        ran.iter().partition(|seen| seen.has_right_messages());
    if failing.is_empty() {
        return Ok(None);
    }
    let mut other_text = |seen: &Observation| {
        let run = observer.runs.run(seen.input())?;
        let printed = observer.comparer.without_messages(run.shown_stdout(), &observer.chatter);
        Ok::<_, Obstacle>(printed + "\n" + &text_of(&run.stderr))
    };
    let mut usual = HashSet::new();
    for seen in passing {
        usual.extend(other_text(seen)?.lines().flat_map(word_pairs));
    }
    for seen in failing {
        let text = other_text(seen)?;
        let is_strange = |line: &&str| word_pairs(line).any(|pair| !usual.contains(&pair));
        if let Some(line) = text.lines().find(is_strange) {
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
    ran: &[&Observation],
    rules: Vec<&'static str>,
    comparer: &Comparer,
) -> Option<Mistake> {
    let failed = ran.iter().filter(|seen| !seen.has_right_messages());
    // With no moves, a program may fail for a reason of its own.
    let shown = failed.min_by_key(|seen| (seen.example.case.is_hidden, seen.has_no_moves()))?;
    let does = match (&shown.example.ending, ran.iter().map(|seen| seen.halt()).all_equal_value()) {
        (ending @ Ending::NotStarted(_), _) => ending.to_string(),
        (_, Ok(Some(halt))) => format!("{halt} on every playlist that was tried"),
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
