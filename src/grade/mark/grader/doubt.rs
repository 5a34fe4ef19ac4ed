//! Signs that a failure is not plainly the program's, and so must not become a lower mark.

use std::collections::{BTreeSet, HashMap, HashSet};

use crate::{
    formatter::Message,
    grade::{
        build::{Files, missing},
        download::encoding::utf8_or_windows_1252,
        mark::{Obstacle, Terms},
        observe::{
            Comparer, Excuse, Repeated, Seen,
            compare::{Chatter, Meaning},
        },
    },
    text::{excerpt, listed, shorten},
};

/// What a program says when confinement stops it.
const DENIALS: [&str; 3] = ["Permission denied", "permission denied", "AccessDeniedException"];
/// Words follow the game only if this many cases need them, and this many others do not.
const LEAST_CASES: usize = 3;
const PHRASE_WORDS: usize = 4;
const QUOTE_CHARS: usize = 80;

/// The program gave two answers to one playlist.
pub fn chance(repeats: &[Repeated]) -> Option<Obstacle> {
    let (case, first, again) =
        repeats.iter().find(|(_, first, again)| !again.has_the_messages_of(first))?;
    let [playlist, first, again] =
        [&case.input, &first.output, &again.output].map(|text| on_one_line(text));
    Some(Obstacle::review(format_args!(
        "it gave two answers to the playlist `{playlist}`: `{first}`, and then `{again}`"
    )))
}

/// A failed run names something that this machine lacks, or that confinement withholds.
pub fn lack(seen: &[Seen], files: &Files, is_confined: bool, terms: &Terms) -> Option<Obstacle> {
    let mut failed = seen.iter().filter(|(_, seen)| !terms.policy.passes(seen.verdict(false)));
    failed.find_map(|(_, seen)| {
        // A program may catch the error and print it. With the right messages, it did no harm.
        let output = if seen.has_right_messages() { &[][..] } else { &seen.output };
        let errors = utf8_or_windows_1252(&[&seen.stderr_end, output].join(&b'\n'));
        let denial = errors.lines().find(|line| DENIALS.iter().any(|text| line.contains(text)));
        missing(&errors, files)
            .map(Obstacle::lacking)
            .or(denial.filter(|_| is_confined).map(|line| {
            Obstacle::review(format_args!(
                "confinement keeps it from a file (see --allow-read and --no-confine): {line:.300}"
            ))
        }))
    })
}

/// A run failed, though it plainly worked.
pub fn excuse(seen: &[Seen], terms: &Terms) -> Option<Obstacle> {
    let (case, seen, excuse) =
        seen.iter().find_map(|(case, seen)| Some((case, seen, seen.excuse?)))?;
    let (playlist, output) = (on_one_line(&case.input), on_one_line(&seen.output));
    Some(Obstacle::review(match excuse {
        Excuse::Slow => format!(
            "it answers, but takes over {} s (see --timeout): for `{playlist}` it printed `{output}`",
            terms.timeout.as_secs_f64()
        ),
        Excuse::GoesOn => {
            format!("it answers `{playlist}` rightly, but then prints over 1 MiB: `{output}`")
        }
        Excuse::OtherStream => format!("it answers `{playlist}` rightly, but on standard error"),
    }))
}

/// The program never prints some message, but has words of its own just where that one is due.
pub fn own_words(seen: &[Seen], comparer: &Comparer) -> Option<Obstacle> {
    let lines = |text: &[u8]| -> Vec<String> {
        utf8_or_windows_1252(text).lines().map(String::from).collect()
    };
    let messages: BTreeSet<String> =
        seen.iter().flat_map(|(case, _)| lines(&case.expected)).collect();
    let meanings = |line: &str| comparer.compare(b"", line.as_bytes(), &Chatter::default()).1;
    let reworded = messages.iter().filter_map(|message| {
        let is_due = |(case, _): &&Seen| {
            case.expected.split(|&byte| byte == b'\n').any(|line| line == message.as_bytes())
        };
        let (due, others): (Vec<&Seen>, Vec<&Seen>) = seen.iter().partition(is_due);
        let meaning = meanings(message).pop();
        let prints_it = |(_, seen): &&Seen| {
            seen.has_right_messages() || meaning.is_some_and(|it| seen.wrong_messages.contains(&it))
        };
        if due.len().min(others.len()) < LEAST_CASES || due.iter().any(prints_it) {
            return None;
        }
        // `The winner is: Player 1` is a wording, but `The winner is: None` for a tie is a mistake.
        let is_a_win = matches!(meaning, Some(Meaning::Message(Message::XWins | Message::OWins)));
        let is_its_own = |line: &String| {
            meanings(line).iter().all(|&said| is_a_win && said == Meaning::Mistaken)
        };
        let own = due
            .iter()
            .map(|(_, seen)| lines(&seen.output).into_iter().filter(is_its_own).collect());
        let elsewhere = others.iter().flat_map(|(_, seen)| lines(&seen.output)).collect();
        let line = telltale_line(own.collect(), elsewhere)?;
        Some(format!("`{}` for `{}`", shorten(line, QUOTE_CHARS), excerpt(message)))
    });
    let reworded: Vec<String> = reworded.collect();
    (!reworded.is_empty()).then(|| {
        Obstacle::review(format_args!(
            "it follows the game in words of its own (see --accept): {}",
            listed(reworded, ", ")
        ))
    })
}

/// The shortest line with a phrase that most of `outputs` have, and that is never `elsewhere`.
fn telltale_line(outputs: Vec<Vec<String>>, elsewhere: HashSet<String>) -> Option<String> {
    let common: HashSet<String> = elsewhere.iter().flat_map(|line| phrases(line)).collect();
    let mut counts: HashMap<String, usize> = HashMap::new();
    for output in &outputs {
        let own: HashSet<String> = output.iter().flat_map(|line| phrases(line)).collect();
        own.difference(&common).for_each(|phrase| *counts.entry(phrase.clone()).or_default() += 1);
    }
    counts.retain(|_, count| 2 * *count > outputs.len());
    let lines = outputs.into_iter().flatten();
    lines
        .filter(|line| phrases(line).iter().any(|phrase| counts.contains_key(phrase)))
        .min_by_key(String::len)
}

/// Every run of up to [`PHRASE_WORDS`] words in `line`.
fn phrases(line: &str) -> Vec<String> {
    let words: Vec<&str> =
        line.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    (1..=PHRASE_WORDS).flat_map(|length| words.windows(length)).map(|run| run.join(" ")).collect()
}

/// The end of `text`, where the verdict is.
fn on_one_line(text: &[u8]) -> String {
    let words = utf8_or_windows_1252(text).split_whitespace().collect::<Vec<_>>().join(" ");
    match words.char_indices().nth_back(QUOTE_CHARS) {
        Some((cut, _)) => format!("…{}", &words[cut..]),
        None => words,
    }
}
