//! Is an output right, right but for its presentation, or wrong?

mod chatter;
mod flaw;
mod scan;
#[cfg(test)]
mod tests;
mod vocabulary;

use std::borrow::Cow;

pub use chatter::Chatter;
pub use flaw::{Flaw, Flaws};
use scan::{Sighting, scan};
pub use vocabulary::Meaning;
use vocabulary::Vocabulary;

use super::encoding::utf8_or_windows_1252;
use crate::{
    formatter::{Message, Messages, Wording},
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
    /// With `either_wording`, a built-in text passes in place of its counterpart.
    pub fn new(messages: &Messages, either_wording: bool) -> Comparer {
        let mut vocabulary = Vocabulary::default();
        for message in Message::ALL {
            vocabulary.add(messages.text(message), Meaning::Message(message));
        }
        for built_in in [Wording::Statement, Wording::Example].map(Messages::from) {
            for message in Message::ALL {
                let meaning =
                    if either_wording { Meaning::Message(message) } else { Meaning::Mistaken };
                vocabulary.add(built_in.text(message), meaning);
            }
        }
        // "The winner is: None" is a wrong message, not chatter.
        for pair in [[Message::XWins, Message::OWins], [Message::XFailed, Message::OFailed]] {
            let [x, o] = pair.map(|message| messages.text(message));
            let stem = x.strip_suffix(" X").filter(|&stem| Some(stem) == o.strip_suffix(" O"));
            if let Some(stem) = stem.filter(|stem| stem.trim().contains(' ')) {
                vocabulary.add(stem, Meaning::Mistaken);
            }
        }
        Comparer { vocabulary }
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
        let vocabulary = match self.vocabulary_for(&expected) {
            Ok(vocabulary) => vocabulary,
            Err(too_long) => return (too_long, Vec::new()),
        };
        let wanted: Vec<Sighting> = scan(&expected, &vocabulary, &[]).collect();
        let seen: Vec<Sighting> = scan(&text, &vocabulary, chatter.pieces())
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
            let phrase = self.vocabulary.phrases().find(|phrase| phrase.text.as_bytes() == line);
            phrase
                .map(|phrase| phrase.meaning)
                .filter(|&meaning| meaning != Meaning::Mistaken)
                .ok_or(line)
        };
        expected.map(meaning).eq(output.map(meaning))
    }

    /// A teacher's file may expect texts of its own, and those count as messages too.
    fn vocabulary_for(&self, expected: &str) -> Result<Cow<'_, Vocabulary>, Comparison> {
        let mut own = Vocabulary::default();
        let lines = expected.lines().map(str::trim).filter(|line| !line.is_empty());
        for (index, line) in lines.enumerate() {
            let is_known = |seen: Sighting| seen.phrase.meaning != Meaning::Mistaken;
            if scan(line, &self.vocabulary, &[]).any(is_known) {
                continue;
            }
            if line.len() > OWN_LINE_BYTES {
                let expected = Some(line.to_owned());
                return Err(Comparison::Wrong { place: index + 1, expected, got: None });
            }
            own.add(line, Meaning::Other(index));
        }
        if own.phrases().next().is_none() {
            return Ok(Cow::Borrowed(&self.vocabulary));
        }
        self.vocabulary.phrases().for_each(|phrase| own.add(&phrase.text, phrase.meaning));
        Ok(Cow::Owned(own))
    }
}

/// A line of `text` that was surely meant to be `message`.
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
    let mut flaws: Flaws =
        messages.iter().flat_map(|seen| seen.phrase.flaws(&text[seen.span.clone()])).collect();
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
