//! Compares an output with the judge's messages: is it right, right but for its presentation, or
//! wrong?
//!
//! `vocabulary` has the texts that count as messages, and `scan` finds them in an output.
//! `boilerplate` tells a banner or a prompt from a message, and `flaw` names the faults of
//! presentation.

mod boilerplate;
mod flaw;
mod scan;
#[cfg(test)]
mod tests;
mod vocabulary;

pub use flaw::{Flaw, Flaws};
use itertools::Itertools;
use scan::{Match, Scan, plain_text, without};
pub use vocabulary::Meaning;
use vocabulary::Vocabulary;

use crate::encoding::text_of;
use crate::formatter::{Message, Messages, Wording};
use crate::input::decode_lines;

/// The most messages that are read beyond any that are expected. No known mistake prints more.
const SPARE_MESSAGES: usize = 250;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MessageComparison {
    /// The right messages. With no flaws, the output is exact.
    Right { flaws: Flaws, misspellings: Vec<Misspelling> },
    /// The first message that differs: its place from 1, and each side's text if it has one.
    Wrong { place: usize, expected: Option<String>, got: Option<String> },
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Misspelling {
    pub expected: String,
    pub printed: String,
}

pub struct MessageComparer {
    messages: Messages,
    vocabulary: Vocabulary,
}

impl MessageComparer {
    /// The texts of each of the `accepted` wordings pass in place of `messages`. A built-in text
    /// that is not among them is a wrong message.
    pub fn new(messages: &Messages, accepted: &[Messages]) -> MessageComparer {
        let mut vocabulary = Vocabulary::default();
        let wordings = || [messages].into_iter().chain(accepted);
        for wording in wordings() {
            for message in Message::ALL {
                vocabulary.add(wording.text(message), Meaning::Message(message));
            }
        }
        for built_in in [Wording::Statement, Wording::Example].map(Messages::from) {
            for message in Message::ALL {
                vocabulary.add(built_in.text(message), Meaning::Invalid);
            }
        }
        // "The winner is: None" is a wrong message, and not just extra text.
        for pair in [[Message::XWins, Message::OWins], [Message::XFailed, Message::OFailed]] {
            for [x, o] in wordings().map(|wording| pair.map(|message| wording.text(message))) {
                let stem = x.strip_suffix(" X").filter(|&stem| Some(stem) == o.strip_suffix(" O"));
                if let Some(stem) = stem.filter(|stem| stem.trim().contains(' ')) {
                    vocabulary.add(stem, Meaning::Invalid);
                }
            }
        }
        MessageComparer { messages: messages.clone(), vocabulary }
    }

    /// The wording in which outputs are expected.
    pub fn messages(&self) -> &Messages {
        &self.messages
    }

    /// Whether two meanings are messages with the same text.
    pub fn reads_alike(&self, first: Meaning, second: Meaning) -> bool {
        matches!((first, second), (Meaning::Message(first), Meaning::Message(second))
            if self.messages.text(first) == self.messages.text(second))
    }

    /// Where two messages read alike, what a program meant cannot be told.
    pub fn can_tell_messages_apart(&self) -> bool {
        Message::ALL.iter().map(|&message| self.messages.text(message)).all_unique()
    }

    /// The first messages in `output`, whatever their presentation.
    pub fn messages_in(&self, output: &[u8], boilerplate: &[String]) -> Vec<Meaning> {
        let text = plain_text(&decode_lines(output));
        let seen = Scan::new(&text, &self.vocabulary, boilerplate).take(SPARE_MESSAGES);
        seen.map(|seen| seen.phrase.meaning).collect()
    }

    /// `output` with a line break in place of each of the judge's messages.
    pub fn without_messages(&self, output: &[u8], boilerplate: &[String]) -> String {
        let text = plain_text(&decode_lines(output));
        let seen = Scan::new(&text, &self.vocabulary, boilerplate);
        without(&text, seen.filter(|seen| seen.phrase.meaning != Meaning::Invalid))
    }

    /// The texts that a program prints whatever the playlist. See [`boilerplate::learn`].
    pub fn learn_boilerplate<E>(
        &self,
        on_empty: &[u8],
        on_a_win: impl FnOnce() -> Result<Option<Vec<u8>>, E>,
    ) -> Result<Vec<String>, E> {
        boilerplate::learn(&self.vocabulary, on_empty, on_a_win)
    }

    /// Each different piece of text in `output`, other than its last `count` messages.
    pub fn extra_text(&self, output: &[u8], count: usize) -> Vec<String> {
        boilerplate::extra_text(&self.vocabulary, output, count)
    }

    /// How `output` compares, and the messages in it if they are wrong. `expected` has LF after
    /// each line, and `output` is as the program wrote it. No message counts inside its `boilerplate`.
    pub fn compare(
        &self,
        expected: &[u8],
        output: &[u8],
        boilerplate: &[String],
    ) -> (MessageComparison, Vec<Meaning>) {
        let output = decode_lines(output);
        if self.is_exact(expected, &output) {
            return (
                MessageComparison::Right { flaws: Flaws::new(), misspellings: Vec::new() },
                Vec::new(),
            );
        }
        let (expected, text) = (text_of(expected), plain_text(&output));
        let wanted = Scan::without_misspellings(&expected, &self.vocabulary).collect_vec();
        let seen = Scan::new(&text, &self.vocabulary, boilerplate);
        let seen = seen.take(wanted.len() + SPARE_MESSAGES).collect_vec();
        let meaning = |found: &Match| found.phrase.meaning;
        let alike = wanted.iter().zip(&seen).take_while(|(a, b)| meaning(a) == meaning(b)).count();
        if alike == wanted.len().max(seen.len()) {
            let flaws = flaw::all(&output, &text, &seen);
            let misspelt = seen.iter().filter(|seen| seen.is_misspelt);
            let misspellings = misspelt.map(|seen| Misspelling {
                expected: seen.phrase.text.clone(),
                printed: seen.quote(&text),
            });
            return (
                MessageComparison::Right { flaws, misspellings: misspellings.collect() },
                Vec::new(),
            );
        }
        let expected = wanted.get(alike).map(|wanted| wanted.phrase.text.clone());
        let got = seen.get(alike).map(|seen| seen.quote(&text));
        (
            MessageComparison::Wrong { place: alike + 1, expected, got },
            seen.iter().map(meaning).collect(),
        )
    }

    /// Whether two texts have the same lines, in any accepted wording. Padding that an editor left
    /// at the ends of `expected`'s lines, or after them, need not be printed.
    pub fn is_exact(&self, expected: &[u8], output: &[u8]) -> bool {
        let lines = |text| <[u8]>::split(text, |&byte| byte == b'\n');
        let after_last_line_end: &[u8] = b"";
        let without_padding = lines(expected.trim_ascii_end()).map(<[u8]>::trim_ascii_end);
        self.are_same_lines(lines(expected), lines(output))
            || self.are_same_lines(without_padding.chain([after_last_line_end]), lines(output))
    }

    fn are_same_lines<'a>(
        &self,
        expected: impl Iterator<Item = &'a [u8]>,
        printed: impl Iterator<Item = &'a [u8]>,
    ) -> bool {
        let are_same = |(wanted, got): (&[u8], &[u8])| {
            let meaning = self.vocabulary.message(wanted);
            wanted == got || meaning.is_some() && meaning == self.vocabulary.message(got)
        };
        expected.zip_longest(printed).all(|pair| pair.both().is_some_and(are_same))
    }
}
