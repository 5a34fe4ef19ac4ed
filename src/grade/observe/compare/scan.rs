//! Finds the messages in a text that may also hold prompts, banners and boards.

use std::ops::Range;

use unicode_normalization::char::is_combining_mark;

use super::vocabulary::{Meaning, Phrase, Vocabulary};

/// A longer line is not looked at for a slip. This bounds the cost of a scan.
const SLIP_LIMIT_BYTES: usize = 200;

/// A phrase, and where it was seen.
pub struct Sighting<'a> {
    pub phrase: &'a Phrase,
    pub span: Range<usize>,
    pub is_misspelt: bool,
}

impl Sighting<'_> {
    /// The message as written in `text`. A mistaken one runs to the end of its line.
    pub fn quote<'t>(&self, text: &'t str) -> &'t str {
        let rest_of_line = match self.phrase.meaning {
            Meaning::Mistaken => text[self.span.end..].find('\n').unwrap_or(0),
            _ => 0,
        };
        &text[self.span.start..self.span.end + rest_of_line]
    }
}

/// The phrases that are spelt right in `text`.
pub fn scan<'a>(text: &str, vocabulary: &'a Vocabulary) -> impl Iterator<Item = Sighting<'a>> {
    sightings(text, vocabulary, &[], false)
}

/// The phrases in a program's output: misspelt ones too, but none inside its known `chatter`.
pub fn scan_output<'a>(
    text: &str,
    vocabulary: &'a Vocabulary,
    chatter: &[String],
) -> impl Iterator<Item = Sighting<'a>> {
    sightings(text, vocabulary, chatter, true)
}

/// Reads from left to right, taking the longest phrase or piece of `chatter` at each place.
fn sightings<'a>(
    text: &str,
    vocabulary: &'a Vocabulary,
    chatter: &[String],
    with_slips: bool,
) -> impl Iterator<Item = Sighting<'a>> {
    let chatter_length = move |rest: &str| {
        chatter.iter().filter(|piece| rest.starts_with(piece.as_str())).map(String::len).max()
    };
    let starts_something =
        move |rest: &str| chatter_length(rest).is_some() || !vocabulary.starting(rest).is_empty();
    // The text from `unknown` to `at` is neither a message nor known chatter.
    let (mut unknown, mut at) = (0, 0);
    std::iter::from_fn(move || {
        loop {
            let (before, rest) = (&text[unknown..at], &text[at..]);
            let matches = vocabulary.starting(rest).into_iter().filter_map(|(phrase, length)| {
                let (written, after) = rest.split_at(length);
                let stands_alone = (ends_message(written, after, phrase)
                    || starts_something(after))
                    && !(phrase.is_one_word() && is_part_of_prose(before, written, phrase));
                let (head, tail) = punctuation_around(before, after, phrase);
                let span = at - head..at + length + tail;
                stands_alone.then_some((length, Sighting { phrase, span, is_misspelt: false }))
            });
            // Of phrases with the same letters, the one that is written exactly wins, such as `-1`
            // over `1`, and then the first.
            let longest = matches.rev().max_by_key(|(length, seen)| {
                let is_exact = text[seen.span.clone()] == *seen.phrase.text.trim();
                (*length, is_exact.then_some(seen.span.len()))
            });
            let known = chatter_length(rest);
            let spelt =
                longest.map(|(_, seen)| seen).filter(|seen| Some(seen.span.end - at) >= known);
            let may_be_slip = with_slips
                && spelt.as_ref().is_none_or(|seen| seen.phrase.meaning == Meaning::Mistaken)
                && rest.starts_with(char::is_alphanumeric)
                && starts_line(before);
            let misspelt = may_be_slip.then(|| slip(text, at, vocabulary)).flatten();
            match (misspelt.filter(|seen| Some(seen.span.len()) > known).or(spelt), known) {
                (Some(seen), _) => {
                    (unknown, at) = (seen.span.end, seen.span.end);
                    return Some(seen);
                }
                (None, Some(length)) => (unknown, at) = (at + length, at + length),
                (None, None) => at += rest.chars().next()?.len_utf8(),
            }
        }
    })
}

/// Whether a message could start after `before`, with at most a prompt on its line.
fn starts_line(before: &str) -> bool {
    let before = before.trim_end_matches([' ', '\t', '¡', '¿']);
    before.is_empty() || before.ends_with(['\n', ':', '>', '?', ')', ']', '.'])
}

/// The rest of the line from `at`, if it misspells a message.
fn slip<'a>(text: &str, at: usize, vocabulary: &'a Vocabulary) -> Option<Sighting<'a>> {
    let mut rest = text[at..].bytes().chain([b'\n']).take(SLIP_LIMIT_BYTES);
    let line = text[at..at + rest.position(|byte| byte == b'\n')?].trim_end();
    let phrase = vocabulary.misspelt_by(line)?;
    Some(Sighting { phrase, span: at..at + line.len(), is_misspelt: true })
}

/// How many bytes on each side of a phrase's letters are its punctuation.
fn punctuation_around(before: &str, after: &str, phrase: &Phrase) -> (usize, usize) {
    let (head, tail) = phrase.margins();
    let opens = |c: char| "¡¿\"".contains(c) || head.contains(c);
    let closes = |c: char| " .…!?:;,'\")]".contains(c) || tail.contains(c) || is_combining_mark(c);
    let opening = &before[before.trim_end_matches(opens).len()..];
    let closing = &after[..after.len() - after.trim_start_matches(closes).len()];
    (opening.trim_start().len(), closing.trim_end().len())
}

/// Without its dots, `Waiting for play` is only the start of `Waiting for play of X`.
fn ends_message(written: &str, after: &str, phrase: &Phrase) -> bool {
    let goes_on = after.strip_prefix(' ').is_some_and(|next| next.starts_with(char::is_lowercase));
    ends_word(written, after) && (phrase.margins().1.is_empty() || !goes_on)
}

/// `Tie` ends a word in `Tie!` and `TieEnter a move`, but not in `Tiene`.
fn ends_word(written: &str, after: &str) -> bool {
    !(written.ends_with(char::is_alphanumeric) && after.starts_with(char::is_alphanumeric))
        || (written.ends_with(char::is_lowercase) && after.starts_with(char::is_uppercase))
}

/// `tie` is prose in `partie` and `it is a tie`, but not in `Result: tie` or `Your moveTie`.
fn is_part_of_prose(before: &str, written: &str, phrase: &Phrase) -> bool {
    let is_exact = written == phrase.text.trim_matches(|c: char| !c.is_alphanumeric());
    if before.ends_with(char::is_alphabetic) {
        return !(is_exact && written.starts_with(char::is_uppercase));
    }
    !is_exact
        && written.starts_with(char::is_lowercase)
        && before.trim_end_matches(' ').ends_with(char::is_alphabetic)
}
