//! Is an output right, right but for its presentation, or wrong?

mod chatter;
mod flaw;
mod scan;
#[cfg(test)]
mod tests;
mod vocabulary;

pub use flaw::{Flaw, Flaws};
use itertools::Itertools;
use scan::{Scan, Sighting};
pub use vocabulary::Meaning;
use vocabulary::Vocabulary;

use crate::formatter::{Message, Messages, Wording};
use crate::grade::encoding::text_of;
use crate::input::decode_lines;

/// How many messages are read past those expected. No mistake that can be named prints more.
const SPARE_MESSAGES: usize = 250;
/// A teacher's own line that is longer than this must be printed exactly. Looking for it at every
/// place would take quadratic time.
const OWN_LINE_BYTES: usize = 500;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Comparison {
    /// The right messages. With no flaws, the output is exact. Each slip is a message as it should
    /// be, and as it was misspelt.
    Right { flaws: Flaws, slips: Vec<[String; 2]> },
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

    /// Adds the lines of a teacher's `answers` as messages. They count in every case, so that one
    /// case's answer is never taken for chatter in another.
    pub fn with_answers<'a>(self, answers: impl Iterator<Item = &'a [u8]>) -> Comparer {
        let answers: Vec<_> = answers.map(text_of).collect();
        let lines = answers.iter().flat_map(|answer| answer.lines()).map(str::trim);
        let own = lines.filter(|line| (1..=OWN_LINE_BYTES).contains(&line.len()));
        let mut vocabulary = Vocabulary::default();
        for (index, line) in own.filter(|line| !self.has_message(line.as_bytes())).enumerate() {
            vocabulary.add(line, Meaning::Other(index));
        }
        self.vocabulary.phrases().for_each(|phrase| vocabulary.add(&phrase.text, phrase.meaning));
        Comparer { vocabulary }
    }

    /// Whether `text` has one of the judge's messages.
    pub fn has_message(&self, text: &[u8]) -> bool {
        Scan::without_slips(&text_of(text), &self.vocabulary)
            .any(|seen| matches!(seen.phrase.meaning, Meaning::Message(_)))
    }

    /// How `output` compares, and the messages in it if they are wrong. `expected` has LF after
    /// each line, and `output` is as the program wrote it. No message counts inside its `chatter`.
    pub fn compare(
        &self,
        expected: &[u8],
        output: &[u8],
        chatter: &[String],
    ) -> (Comparison, Vec<Meaning>) {
        let output = decode_lines(output);
        if self.is_exact(expected, &output) {
            return (Comparison::Right { flaws: Flaws::new(), slips: Vec::new() }, Vec::new());
        }
        let (expected, text) = (text_of(expected), self.plain_text(&output));
        let lines = expected.lines().map(str::trim).filter(|line| !line.is_empty());
        for (place, line) in (1..).zip(lines) {
            if line.len() > OWN_LINE_BYTES && !self.has_message(line.as_bytes()) {
                let expected = Some(line.to_owned());
                return (Comparison::Wrong { place, expected, got: None }, Vec::new());
            }
        }
        let wanted = Scan::without_slips(&expected, &self.vocabulary).collect_vec();
        let seen = Scan::new(&text, &self.vocabulary, chatter);
        let seen = seen.take(wanted.len() + SPARE_MESSAGES).collect_vec();
        let meaning = |sighting: &Sighting| sighting.phrase.meaning;
        let alike = wanted.iter().zip(&seen).take_while(|(a, b)| meaning(a) == meaning(b)).count();
        if alike == wanted.len().max(seen.len()) {
            let flaws = flaw::all(&output, &text, &seen);
            let misspelt = seen.iter().filter(|seen| seen.is_misspelt);
            let slips = misspelt.map(|seen| [seen.phrase.text.clone(), seen.quote(&text)]);
            return (Comparison::Right { flaws, slips: slips.collect() }, Vec::new());
        }
        let expected = wanted.get(alike).map(|wanted| wanted.phrase.text.clone());
        let got = seen.get(alike).map(|seen| seen.quote(&text));
        (Comparison::Wrong { place: alike + 1, expected, got }, seen.iter().map(meaning).collect())
    }

    /// Whether two texts have the same lines, in any accepted wording. Padding that an editor left
    /// at the ends of `expected`'s lines, or after them, need not be printed.
    pub fn is_exact(&self, expected: &[u8], output: &[u8]) -> bool {
        let lines = |text| <[u8]>::split(text, |&byte| byte == b'\n');
        let tidy = lines(expected.trim_ascii_end()).map(<[u8]>::trim_ascii_end).chain([&b""[..]]);
        let reading = |line| self.vocabulary.message(line).ok_or(line);
        let printed = lines(output).map(reading);
        printed.clone().eq(lines(expected).map(reading)) || printed.eq(tidy.map(reading))
    }

    /// `output` as a terminal would show it, without colour codes and the like. Output that is not
    /// UTF-8 may be in an older encoding, or have stray bytes, as `printf("%c", 162)` prints. The
    /// reading with more messages is taken.
    fn plain_text(&self, output: &[u8]) -> String {
        let plain = |text: &str| anstream::adapter::strip_str(text).to_string();
        str::from_utf8(output).map(plain).unwrap_or_else(|_| {
            let readings = [plain(&String::from_utf8_lossy(output)), plain(&text_of(output))];
            let count = |text: &String| Scan::without_slips(text, &self.vocabulary).count();
            readings.into_iter().max_by_key(count).unwrap_or_default()
        })
    }
}
