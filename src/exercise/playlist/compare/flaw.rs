//! Flaws: what keeps the right messages from being an exact answer.

use std::collections::BTreeSet;

use unicode_normalization::char::is_combining_mark;

use super::scan::Match;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Flaw {
    ExtraText,
    Case,
    Spacing,
    ZeroForO,
    Punctuation,
    Accents,
    Spelling,
}

pub type Flaws = BTreeSet<Flaw>;

impl Flaw {
    pub fn note(self) -> &'static str {
        match self {
            Flaw::ExtraText => "The output has a prompt, a board or other extra text.",
            Flaw::Case => "A message's capital letters are not as expected.",
            Flaw::Spacing => "The spaces or line breaks are not as expected.",
            Flaw::ZeroForO => "A message has the digit 0 for the letter O.",
            Flaw::Punctuation => "A message's punctuation is not as expected.",
            Flaw::Accents => "A message's accents are not as expected, or it is not in UTF-8.",
            Flaw::Spelling => "A message is misspelt.",
        }
    }
}

/// The flaws of an `output` that has the right `messages` but is not exact. They were seen in
/// `text`, which is the output without its colours.
pub fn all(output: &[u8], text: &str, messages: &[Match]) -> Flaws {
    let (mut flaws, mut gaps, mut last_end) = (Flaws::new(), Vec::new(), 0);
    for seen in messages {
        if seen.is_misspelt {
            flaws.extend([Flaw::Spelling])
        } else {
            flaws.extend(in_message(&seen.phrase.text, &text[seen.span.clone()]))
        }
        gaps.push(&text[last_end..seen.span.start]);
        last_end = seen.span.end;
    }
    gaps.push(&text[last_end..]);

    let printed = String::from_utf8_lossy(output);
    let has_colours = anstream::adapter::strip_str(&printed).to_string() != printed;
    if has_colours || gaps.iter().any(|gap| !gap.trim().is_empty()) {
        flaws.insert(Flaw::ExtraText);
        return flaws;
    }
    if str::from_utf8(output).is_err() {
        flaws.insert(Flaw::Accents);
    }
    // The output is known to be inexact. If nothing else explains that, the expected text has
    // unusual spacing, as a teacher's file may.
    if !gaps[0].is_empty() || gaps[1..].iter().any(|&gap| gap != "\n") || flaws.is_empty() {
        flaws.insert(Flaw::Spacing);
    }
    flaws
}

/// How `written` differs from the `message` whose letters it has.
fn in_message(message: &str, written: &str) -> Flaws {
    let only = |text, kind: fn(char) -> bool| str::chars(text).filter(move |&c| kind(c));
    let letters = only(message, char::is_alphanumeric).zip(only(written, char::is_alphanumeric));
    let mut flaws = Flaws::new();
    for (wanted, got) in letters.filter(|(wanted, got)| wanted != got) {
        flaws.insert(match got {
            '0' => Flaw::ZeroForO,
            _ if wanted.to_lowercase().next() == got.to_lowercase().next() => Flaw::Case,
            _ => Flaw::Accents,
        });
    }
    let differs_in = |kind| only(message, kind).ne(only(written, kind));
    let spaces = |text| str::chars(text).map(|c| c.is_whitespace().then_some(c));
    if differs_in(is_combining_mark) {
        flaws.insert(Flaw::Accents);
    } else if differs_in(|c| !c.is_alphanumeric() && !c.is_whitespace()) {
        flaws.insert(Flaw::Punctuation);
    } else if spaces(message.trim()).ne(spaces(written)) {
        flaws.insert(Flaw::Spacing);
    }
    flaws
}
