//! Is an output right, right but for its form, or wrong?

mod chatter;
mod phrase;
mod scan;
#[cfg(test)]
mod tests;

use std::borrow::Cow;

pub use chatter::Chatter;
use phrase::{Meaning, Phrase};
use scan::{Found, scan};

use crate::{
    input::decode_lines,
    playlist::{Message, Messages, Wording},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Comparison {
    Exact,
    Format(Flaws),
    /// The first message that differs: its place from 1, and each side's text if it has one.
    Wrong {
        place: usize,
        expected: Option<String>,
        got: Option<String>,
    },
}

/// What keeps the right messages from being exact.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Flaws {
    pub chatter: bool,
    pub case: bool,
    pub spacing: bool,
    pub zero_for_o: bool,
}

pub struct Comparer {
    phrases: Vec<Phrase>,
}

impl Comparer {
    /// With `either_wording`, a built-in text passes in place of its counterpart.
    pub fn new(messages: &Messages, either_wording: bool) -> Comparer {
        let own = Message::ALL
            .map(|message| Phrase::new(messages.text(message), Meaning::Message(message)));
        let mut phrases = own.to_vec();
        for built_in in [Wording::Statement, Wording::Example].map(Messages::from) {
            phrases.extend(Message::ALL.map(|message| {
                let meaning =
                    if either_wording { Meaning::Message(message) } else { Meaning::Mistaken };
                Phrase::new(built_in.text(message), meaning)
            }));
        }
        // "The winner is: None" is a wrong message, not chatter.
        for pair in [[Message::XWins, Message::OWins], [Message::XFailed, Message::OFailed]] {
            let [x, o] = pair.map(|message| messages.text(message));
            let stem = x.strip_suffix(" X").filter(|&stem| Some(stem) == o.strip_suffix(" O"));
            let stem = stem.filter(|stem| stem.trim().contains(' '));
            phrases.extend(stem.map(|stem| Phrase::new(stem, Meaning::Mistaken)));
        }
        let is_new =
            |index: usize| phrases[..index].iter().all(|other| other.text != phrases[index].text);
        Comparer {
            phrases: (0..phrases.len())
                .filter(|&i| is_new(i))
                .map(|i| phrases[i].clone())
                .collect(),
        }
    }

    /// `expected` has LF after each line; `output` is as the program wrote it.
    pub fn compare(&self, expected: &[u8], output: &[u8], chatter: &Chatter) -> Comparison {
        let output = decode_lines(output);
        if self.is_exact(expected, &output) {
            return Comparison::Exact;
        }
        let expected = String::from_utf8_lossy(expected);
        let phrases = self.phrases_for(&expected);
        let (text, had_controls) = plain_text(&output);
        let wanted: Vec<Found> = scan(&expected, &phrases, &[]).collect();
        let found: Vec<Found> =
            scan(&text, &phrases, chatter.pieces()).take(wanted.len() + 1).collect();
        let meaning = |messages: &[Found], place: usize| {
            messages.get(place).map(|found| found.phrase.meaning)
        };
        match (0..wanted.len().max(found.len()))
            .find(|&place| meaning(&wanted, place) != meaning(&found, place))
        {
            Some(place) => Comparison::Wrong {
                place: place + 1,
                expected: wanted.get(place).map(|wanted| wanted.phrase.text.clone()),
                got: found.get(place).map(|found| found.quote(&text).to_owned()),
            },
            None => Comparison::Format(flaws(&text, &found, had_controls)),
        }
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
            let phrase = self.phrases.iter().find(|phrase| phrase.text.as_bytes() == line);
            phrase
                .map(|phrase| phrase.meaning)
                .filter(|&meaning| meaning != Meaning::Mistaken)
                .ok_or(line)
        };
        expected.map(meaning).eq(output.map(meaning))
    }

    /// A teacher's file may expect texts of its own, and those count as messages too.
    fn phrases_for(&self, expected: &str) -> Cow<'_, [Phrase]> {
        let mut phrases = Cow::from(&self.phrases);
        for line in expected.lines().map(str::trim).filter(|line| !line.is_empty()) {
            let is_known = |found: Found| found.phrase.meaning != Meaning::Mistaken;
            if !scan(line, &phrases, &[]).any(is_known) {
                let own = Phrase::new(line, Meaning::Other(phrases.len()));
                phrases.to_mut().insert(0, own);
            }
        }
        phrases
    }
}

/// `output` as a terminal would show it, and whether that drops colour codes or the like.
fn plain_text(output: &[u8]) -> (String, bool) {
    let text = String::from_utf8_lossy(output);
    let plain = anstream::adapter::strip_str(&text).to_string();
    let had_controls = plain.len() != text.len();
    (plain, had_controls)
}

fn flaws(text: &str, messages: &[Found], had_controls: bool) -> Flaws {
    let mut flaws = Flaws { chatter: had_controls, ..Flaws::default() };
    let (mut last_end, mut odd_gap) = (0, false);
    let starts_and_ends = messages.iter().map(|found| (found.span.start, found.span.end));
    for (start, end) in starts_and_ends.chain([(text.len(), text.len())]) {
        let gap = &text[last_end..start];
        flaws.chatter |= !gap.trim().is_empty();
        odd_gap |= gap != if last_end == 0 { "" } else { "\n" };
        last_end = end;
    }
    for found in messages {
        found.phrase.note_flaws(&text[found.span.clone()], &mut flaws);
    }
    // Chatter explains any gap. With no other flaw, a teacher's file has a layout of its own.
    flaws.spacing |= (odd_gap && !flaws.chatter) || flaws == Flaws::default();
    flaws
}
