//! Is an output right, right but for its presentation, or wrong?

mod chatter;
mod extra;
mod flaw;
mod scan;
mod slip;
#[cfg(test)]
mod tests;
mod vocabulary;

pub use chatter::Chatter;
pub use flaw::{Flaw, Flaws};
use scan::{Sighting, scan, scan_output};
pub use slip::Slip;
pub use vocabulary::Meaning;
use vocabulary::Vocabulary;

use crate::{
    formatter::{Message, Messages, Wording},
    grade::download::encoding::utf8_or_windows_1252,
    input::decode_lines,
};

/// How many messages are read past those expected. No mistake that can be named prints more.
const SPARE_MESSAGES: usize = 250;
/// A teacher's own line that is longer than this must be printed exactly. Looking for it at every
/// place would take quadratic time.
const OWN_LINE_BYTES: usize = 500;
const LONGEST_MISSPELLING: usize = 60;
const MISSPELLING_LIKENESS: f64 = 0.7;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Comparison {
    /// The right messages. With no flaws, the output is exact.
    Right(Flaws),
    /// The first message that differs: its place from 1, and each side's text if it has one.
    Wrong { place: usize, expected: Option<String>, got: Option<String> },
}

pub struct Comparer {
    vocabulary: Vocabulary,
}

impl Comparer {
    /// The texts of each of the `accepted` wordings pass in place of `messages`. A built-in text
    /// that is not among them is a wrong message.
    pub fn new(messages: &Messages, accepted: &[Messages]) -> Comparer {
        let mut vocabulary = Vocabulary::default();
        let wordings = || [messages].into_iter().chain(accepted);
        for wording in wordings() {
            for message in Message::ALL {
                vocabulary.add(wording.text(message), Meaning::Message(message));
            }
        }
        for built_in in [Wording::Statement, Wording::Example].map(Messages::from) {
            for message in Message::ALL {
                vocabulary.add(built_in.text(message), Meaning::Mistaken);
            }
        }
        // "The winner is: None" is a wrong message, not chatter.
        for pair in [[Message::XWins, Message::OWins], [Message::XFailed, Message::OFailed]] {
            for [x, o] in wordings().map(|wording| pair.map(|message| wording.text(message))) {
                let stem = x.strip_suffix(" X").filter(|&stem| Some(stem) == o.strip_suffix(" O"));
                if let Some(stem) = stem.filter(|stem| stem.trim().contains(' ')) {
                    vocabulary.add(stem, Meaning::Mistaken);
                }
            }
        }
        Comparer { vocabulary }
    }

    /// A teacher's `answers` may have texts of their own. Those count as messages in every case, so
    /// that one case's answer is never chatter in another.
    pub fn knowing<'a>(self, answers: impl Iterator<Item = &'a [u8]>) -> Comparer {
        let answers: Vec<_> = answers.map(utf8_or_windows_1252).collect();
        let lines = answers.iter().flat_map(|answer| answer.lines()).map(str::trim);
        let own = lines.filter(|line| (1..=OWN_LINE_BYTES).contains(&line.len()));
        let mut vocabulary = Vocabulary::default();
        for (index, line) in own.filter(|line| !self.has_message(line)).enumerate() {
            vocabulary.add(line, Meaning::Other(index));
        }
        self.vocabulary.phrases().for_each(|phrase| vocabulary.add(&phrase.text, phrase.meaning));
        Comparer { vocabulary }
    }

    /// Whether `text` has one of the judge's messages.
    pub fn has_message(&self, text: &str) -> bool {
        scan(text, &self.vocabulary).any(|seen| matches!(seen.phrase.meaning, Meaning::Message(_)))
    }

    /// How `output` compares, and the messages in it if they are wrong.
    ///
    /// `expected` has LF after each line; `output` is as the program wrote it.
    pub fn compare(
        &self,
        expected: &[u8],
        output: &[u8],
        chatter: &Chatter,
    ) -> (Comparison, Vec<Meaning>) {
        let output = decode_lines(output);
        if self.is_exact(expected, &output) {
            return (Comparison::Right(Flaws::new()), Vec::new());
        }
        let (expected, text) = (utf8_or_windows_1252(expected), plain_text(&output));
        let mut lines = (1..).zip(expected.lines().map(str::trim).filter(|line| !line.is_empty()));
        let too_long =
            lines.find(|(_, line)| line.len() > OWN_LINE_BYTES && !self.has_message(line));
        if let Some((place, line)) = too_long {
            let expected = Some(line.to_owned());
            return (Comparison::Wrong { place, expected, got: None }, Vec::new());
        }
        let wanted: Vec<Sighting> = scan(&expected, &self.vocabulary).collect();
        let seen: Vec<Sighting> = scan_output(&text, &self.vocabulary, chatter.pieces())
            .take(wanted.len() + SPARE_MESSAGES)
            .collect();
        let meaning = |messages: &[Sighting], place: usize| {
            messages.get(place).map(|message| message.phrase.meaning)
        };
        let mut places = 0..wanted.len().max(seen.len());
        let Some(place) = places.find(|&place| meaning(&wanted, place) != meaning(&seen, place))
        else {
            return (Comparison::Right(flaws(&output, &text, &seen)), Vec::new());
        };
        let expected = wanted.get(place).map(|wanted| wanted.phrase.text.clone());
        let start = place.checked_sub(1).map_or(0, |before| seen[before].span.end);
        let gap = &text[start..seen.get(place).map_or(text.len(), |next| next.span.start)];
        let got = expected.as_ref().and_then(|expected| misspelling(expected, gap));
        let got = got.or(seen.get(place).map(|seen| seen.quote(&text)));
        let got = got.map(|got| got.chars().take(OWN_LINE_BYTES).collect());
        let wrong = Comparison::Wrong { place: place + 1, expected, got };
        (wrong, seen.iter().map(|seen| seen.phrase.meaning).collect())
    }

    /// The messages of `expected` that `output` misspells.
    pub fn slips(&self, expected: &[u8], output: &[u8]) -> Vec<Slip> {
        let (expected, text) = (utf8_or_windows_1252(expected), plain_text(output));
        let is_expected = |seen: &Sighting| {
            scan(&expected, &self.vocabulary).any(|it| it.phrase.meaning == seen.phrase.meaning)
        };
        let seen = scan_output(&text, &self.vocabulary, &[]).take(SPARE_MESSAGES);
        let slips = seen.filter(|seen| seen.is_misspelt && is_expected(seen)).map(|seen| Slip {
            message: seen.phrase.text.clone(),
            written: seen.quote(&text).to_owned(),
        });
        slips.collect()
    }

    /// Both texts have LF after each line. Padding that an editor left at the ends of
    /// `expected`'s lines, or after them, need not be printed.
    pub fn is_exact(&self, expected: &[u8], output: &[u8]) -> bool {
        let lines = |text| <[u8]>::split(text, |&byte| byte == b'\n');
        let tidy = lines(expected.trim_ascii_end()).map(<[u8]>::trim_ascii_end).chain([&b""[..]]);
        self.same_lines(lines(expected), lines(output)) || self.same_lines(tidy, lines(output))
    }

    fn same_lines<'a>(
        &'a self,
        expected: impl Iterator<Item = &'a [u8]>,
        output: impl Iterator<Item = &'a [u8]>,
    ) -> bool {
        let meaning = |line: &'a [u8]| {
            let phrase = self.vocabulary.messages().find(|phrase| phrase.text.as_bytes() == line);
            phrase.map(|phrase| phrase.meaning).ok_or(line)
        };
        expected.map(meaning).eq(output.map(meaning))
    }
}

/// A line of `text` that is too far from `message` to pass, but was surely meant to be it.
fn misspelling<'a>(message: &str, text: &'a str) -> Option<&'a str> {
    let lines = text.lines().take(SPARE_MESSAGES).map(str::trim);
    let mut lines = lines.filter(|line| line.len().max(message.len()) <= LONGEST_MISSPELLING);
    lines.find(|line| strsim::normalized_levenshtein(line, message) >= MISSPELLING_LIKENESS)
}

/// `output` as a terminal would show it, without colour codes and the like.
fn plain_text(output: &[u8]) -> String {
    anstream::adapter::strip_str(&utf8_or_windows_1252(output)).to_string()
}

/// `text` is the [`plain_text`] of `output`, which has the right messages but is not exact.
fn flaws(output: &[u8], text: &str, messages: &[Sighting]) -> Flaws {
    let in_messages = messages.iter().flat_map(|seen| match seen.is_misspelt {
        true => Flaws::from([Flaw::Spelling]),
        false => seen.phrase.flaws(&text[seen.span.clone()]),
    });
    let mut flaws: Flaws = in_messages.collect();
    let mut has_chatter = text.len() != utf8_or_windows_1252(output).len();
    let (mut last_end, mut has_odd_gap) = (0, false);
    let spans = messages.iter().map(|seen| seen.span.clone());
    for span in spans.chain(std::iter::once(text.len()..text.len())) {
        let gap = &text[last_end..span.start];
        has_chatter |= !gap.trim().is_empty();
        has_odd_gap |= gap != if last_end == 0 { "" } else { "\n" };
        last_end = span.end;
    }
    if has_chatter {
        flaws.insert(Flaw::Chatter);
    } else if str::from_utf8(output).is_err() {
        flaws.insert(Flaw::Accents);
    }
    // An odd gap that no prompt explains is a fault of spacing. So is an inexact output with no
    // other flaw, which happens when a teacher's file has a layout of its own.
    if (has_odd_gap && !has_chatter) || flaws.is_empty() {
        flaws.insert(Flaw::Spacing);
    }
    flaws
}
