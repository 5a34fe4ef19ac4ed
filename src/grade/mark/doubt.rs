//! Signs that a failure is not plainly the program's, and so must not become a lower mark.

use std::collections::HashSet;

use itertools::Itertools;

use super::Terms;
use crate::formatter::Message;
use crate::grade::Obstacle;
use crate::grade::build::{Files, missing_dependency_line};
use crate::grade::compare::{Comparer, Meaning};
use crate::grade::encoding::text_of;
use crate::grade::observe::{Example, Excuse, Observation};
use crate::text::{excerpt, listed, shorten};

/// What a program says when confinement stops it.
const DENIALS: [&str; 3] = ["Permission denied", "permission denied", "AccessDeniedException"];
/// A message counts as reworded only if this many cases expect it, and this many do not.
const LEAST_CASES: usize = 3;
const PHRASE_WORDS: usize = 4;
const QUOTE_CHARS: usize = 80;

/// The reason for review when a program gives two answers to one playlist.
pub fn two_answers(Example { case, seen }: &Example, again: &Observation) -> Obstacle {
    let [playlist, first, again] =
        [&case.input, &seen.output, &again.output].map(|it| on_one_line(it));
    Obstacle::review(format_args!(
        "it gave two answers to the playlist `{playlist}`: `{first}`, and then `{again}`"
    ))
}

/// Asks for review if a failed run names something that is missing here or that is denied.
pub fn lacks(
    ran: &[&Example],
    files: &Files,
    is_confined: bool,
    terms: &Terms,
) -> Option<Obstacle> {
    let mut failed = ran.iter().filter(|it| !terms.policy.passes(it.seen.verdict(false)));
    failed.find_map(|Example { seen, .. }| {
        // A program may catch the error and print it. With the right messages, it did no harm.
        let output = if seen.has_right_messages() { &[][..] } else { &seen.output };
        let errors = text_of(&[&seen.stderr_end, output].join(&b'\n'));
        if let Some(line) = missing_dependency_line(&errors, files) {
            return Some(Obstacle::missing_dependency(line));
        }
        let is_denial = |line: &&str| is_confined && DENIALS.iter().any(|text| line.contains(text));
        let line = errors.lines().find(is_denial)?;
        Some(Obstacle::review(format_args!(
            "confinement keeps it from a file (see --allow-read and --no-confine): {line:.300}"
        )))
    })
}

/// Asks for review if a run failed but has an [`Excuse`].
pub fn excuse(ran: &[&Example], terms: &Terms) -> Option<Obstacle> {
    let Example { case, seen } = ran.iter().find(|example| example.seen.excuse.is_some())?;
    let (playlist, output) = (on_one_line(&case.input), on_one_line(&seen.output));
    Some(Obstacle::review(match seen.excuse? {
        Excuse::Slow => format!(
            "it answers, but takes over {} s (see --timeout): for `{playlist}` it printed `{output}`",
            terms.timeout.as_secs_f64()
        ),
        Excuse::Lingers => format!("it answers `{playlist}` rightly, but then does not end"),
        Excuse::Floods => {
            format!("it answers `{playlist}` rightly, but then prints over 1 MiB: `{output}`")
        }
        Excuse::OtherStream => format!("it answers `{playlist}` rightly, but on standard error"),
    }))
}

/// Asks for review if the program never prints some message, but has its own words for it.
pub fn own_words(ran: &[&Example], comparer: &Comparer) -> Option<Obstacle> {
    let messages = ran.iter().flat_map(|example| lines(&example.case.expected)).unique().sorted();
    let reworded = messages.filter_map(|message| {
        let line = line_in_place_of(&message, ran, comparer)?;
        Some(format!("`{}` for `{}`", shorten(line, QUOTE_CHARS), excerpt(message)))
    });
    let reworded = listed(reworded, ", ");
    let reason = format!("it follows the game in words of its own (see --accept): {reworded}");
    (!reworded.is_empty()).then(|| Obstacle::review(reason))
}

/// What the program prints where `message` is due. `None` if it ever prints the message itself.
fn line_in_place_of(message: &str, ran: &[&Example], comparer: &Comparer) -> Option<String> {
    let meanings = |line: &str| comparer.compare(b"", line.as_bytes(), &[]).1;
    let meaning = meanings(message).pop();
    let (due, others): (Vec<&Example>, Vec<&Example>) = ran.iter().partition(|example| {
        example.case.expected.split(|&byte| byte == b'\n').any(|line| line == message.as_bytes())
    });
    let prints_it = |Example { seen, .. }: &&Example| {
        seen.has_right_messages() || meaning.is_some_and(|it| seen.wrong_messages.contains(&it))
    };
    if due.len().min(others.len()) < LEAST_CASES || due.iter().any(prints_it) {
        return None;
    }
    // `The winner is: Player 1` is a wording, but `The winner is: None` for a tie is a mistake.
    let is_a_win = matches!(meaning, Some(Meaning::Message(Message::XWins | Message::OWins)));
    let is_own =
        |line: &String| meanings(line).iter().all(|&it| is_a_win && it == Meaning::Mistaken);
    let outputs = due.iter().map(|it| lines(&it.seen.output).into_iter().filter(is_own).collect());
    let elsewhere = others.iter().flat_map(|it| lines(&it.seen.output));
    telltale_line(outputs.collect(), elsewhere.collect())
}

/// The shortest line with a phrase that most of `outputs` have, and that is never `elsewhere`.
fn telltale_line(outputs: Vec<Vec<String>>, elsewhere: HashSet<String>) -> Option<String> {
    let common: HashSet<String> = elsewhere.iter().flat_map(|line| phrases(line)).collect();
    let in_each = outputs.iter().flat_map(|all| all.iter().flat_map(|line| phrases(line)).unique());
    let mut telltale = in_each.counts();
    telltale.retain(|phrase, count| 2 * *count > outputs.len() && !common.contains(phrase));
    let is_telltale = |line: &String| phrases(line).iter().any(|it| telltale.contains_key(it));
    outputs.into_iter().flatten().filter(is_telltale).min_by_key(String::len)
}

fn lines(text: &[u8]) -> Vec<String> {
    text_of(text).lines().map(String::from).collect()
}

/// Every run of up to [`PHRASE_WORDS`] words in `line`.
fn phrases(line: &str) -> Vec<String> {
    let words =
        line.split(|c: char| !c.is_alphanumeric()).filter(|it| !it.is_empty()).collect_vec();
    (1..=PHRASE_WORDS).flat_map(|length| words.windows(length)).map(|run| run.join(" ")).collect()
}

/// The end of `text`, where the verdict is.
fn on_one_line(text: &[u8]) -> String {
    let words = text_of(text).split_whitespace().join(" ");
    match words.char_indices().nth_back(QUOTE_CHARS) {
        Some((cut, _)) => format!("…{}", &words[cut..]),
        None => words,
    }
}
