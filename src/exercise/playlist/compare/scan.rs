//! Finds the messages in a text that may also hold prompts, banners and boards.

use std::ops::Range;

use unicode_normalization::char::is_combining_mark;

use super::vocabulary::{Meaning, Phrase, Vocabulary};
use crate::encoding::text_of;

/// A longer line is not checked for a misspelt message. This bounds the cost of a scan.
const MISSPELT_LINE_BYTES: usize = 200;
const QUOTE_CHARS: usize = 500;

/// A phrase, and where it was found.
pub struct Match<'a> {
    pub phrase: &'a Phrase,
    pub span: Range<usize>,
    pub is_misspelt: bool,
}

impl Match<'_> {
    /// The message as written in `text`. A mistaken one runs to the end of its line.
    pub fn quote(&self, text: &str) -> String {
        let rest_of_line = match self.phrase.meaning {
            Meaning::Invalid => text[self.span.end..].find('\n').unwrap_or(0),
            _ => 0,
        };
        text[self.span.start..self.span.end + rest_of_line].chars().take(QUOTE_CHARS).collect()
    }
}

/// Reads a text from left to right, taking the longest phrase or piece of boilerplate at each place.
pub struct Scan<'a> {
    text: &'a str,
    vocabulary: &'a Vocabulary,
    boilerplate: &'a [String],
    finds_misspellings: bool,
    /// Where the last phrase or piece of boilerplate ended.
    last_end: usize,
}

impl<'a> Iterator for Scan<'a> {
    type Item = Match<'a>;

    fn next(&mut self) -> Option<Match<'a>> {
        let mut at = self.last_end;
        loop {
            let boilerplate_length = self.boilerplate_length(&self.text[at..]);
            if let Some(found) = self.match_at(at, boilerplate_length.unwrap_or(0)) {
                self.last_end = found.span.end;
                return Some(found);
            }
            match boilerplate_length {
                Some(length) => {
                    at += length;
                    self.last_end = at;
                }
                None => at += self.text[at..].chars().next()?.len_utf8(),
            }
        }
    }
}

impl<'a> Scan<'a> {
    pub fn new(text: &'a str, vocabulary: &'a Vocabulary, boilerplate: &'a [String]) -> Scan<'a> {
        Scan { text, vocabulary, boilerplate, finds_misspellings: true, last_end: 0 }
    }

    pub fn without_misspellings(text: &'a str, vocabulary: &'a Vocabulary) -> Scan<'a> {
        Scan { finds_misspellings: false, ..Scan::new(text, vocabulary, &[]) }
    }

    /// The message at `at`, unless the boilerplate there is longer. At the same length, a phrase wins
    /// over boilerplate, and boilerplate over a misspelling.
    fn match_at(&self, at: usize, boilerplate_length: usize) -> Option<Match<'a>> {
        let phrase = self.phrase_at(at).filter(|found| found.span.end - at >= boilerplate_length);
        let is_valid = phrase.as_ref().is_some_and(|it| it.phrase.meaning != Meaning::Invalid);
        if is_valid || !self.finds_misspellings {
            return phrase;
        }
        self.misspelling_at(at).filter(|found| found.span.len() > boilerplate_length).or(phrase)
    }

    /// The length of the longest piece of boilerplate that starts `text`.
    fn boilerplate_length(&self, text: &str) -> Option<usize> {
        self.boilerplate.iter().filter(|piece| text.starts_with(*piece)).map(String::len).max()
    }

    /// The longest phrase that starts at `at` and is not part of other words.
    fn phrase_at(&self, at: usize) -> Option<Match<'a>> {
        let (before, rest) = (&self.text[self.last_end..at], &self.text[at..]);
        let found = self.vocabulary.at_start_of(rest).into_iter().filter_map(|(phrase, length)| {
            let (written, after) = rest.split_at(length);
            let has_ended = ends_message(written, after, phrase)
                || self.boilerplate_length(after).is_some()
                || !self.vocabulary.at_start_of(after).is_empty();
            let (head, tail) = punctuation_around(before, after, phrase);
            let seen = Match { phrase, span: at - head..at + length + tail, is_misspelt: false };
            (has_ended && !is_part_of_prose(before, written, phrase)).then_some((length, seen))
        });
        // Of phrases with the same letters, the one that is written exactly wins, such as `-1` over
        // `1`, and then the first.
        let longest = found.rev().max_by_key(|(length, seen)| {
            let is_exact = self.text[seen.span.clone()] == *seen.phrase.text.trim();
            (*length, is_exact.then_some(seen.span.len()))
        });
        longest.map(|(_, seen)| seen)
    }

    /// The rest of the line from `at`, if it misspells a message and follows a prompt at most.
    fn misspelling_at(&self, at: usize) -> Option<Match<'a>> {
        let (before, rest) = (&self.text[self.last_end..at], &self.text[at..]);
        if !(rest.starts_with(char::is_alphanumeric) && is_start_of_line(before)) {
            return None;
        }
        let end = rest.bytes().chain([b'\n']).take(MISSPELT_LINE_BYTES).position(|b| b == b'\n')?;
        let line = rest[..end].trim_end();
        let phrase = self.vocabulary.misspelt_by(line)?;
        Some(Match { phrase, span: at..at + line.len(), is_misspelt: true })
    }
}

/// `output` as a terminal would show it, without colour codes and the like.
pub fn plain_text(output: &[u8]) -> String {
    anstream::adapter::strip_str(&text_of(output)).to_string()
}

/// `text` with a line break in place of each of these matches.
pub fn without<'a>(text: &str, matches: impl Iterator<Item = Match<'a>>) -> String {
    let (mut rest, mut copied) = (String::new(), 0);
    for Match { span, .. } in matches {
        rest.extend([&text[copied..span.start], "\n"]);
        copied = span.end;
    }
    rest + &text[copied..]
}

/// Whether `before` is empty, or ends with a line break or as a prompt does.
fn is_start_of_line(before: &str) -> bool {
    let before = before.trim_end_matches([' ', '\t', '¡', '¿']);
    before.is_empty() || before.ends_with(['\n', ':', '>', '?', ')', ']', '.'])
}

/// The punctuation before a phrase's first letter and after its last.
fn margins(phrase: &Phrase) -> (&str, &str) {
    let (text, is_margin) = (phrase.text.trim(), |c: char| !c.is_alphanumeric());
    match text.find(char::is_alphanumeric) {
        Some(start) => (&text[..start], &text[text.trim_end_matches(is_margin).len()..]),
        None => ("", ""),
    }
}

/// How many bytes on each side of a phrase's letters are its punctuation.
fn punctuation_around(before: &str, after: &str, phrase: &Phrase) -> (usize, usize) {
    let (head, tail) = margins(phrase);
    let opens = |c: char| "¡¿\"".contains(c) || head.contains(c);
    let closes = |c: char| " .…!?:;,'\")]".contains(c) || tail.contains(c) || is_combining_mark(c);
    let opening = &before[before.trim_end_matches(opens).len()..];
    let closing = &after[..after.len() - after.trim_start_matches(closes).len()];
    (opening.trim_start().len(), closing.trim_end().len())
}

/// Whether the phrase ends where `written` does, and is not just the start of other words.
fn ends_message(written: &str, after: &str, phrase: &Phrase) -> bool {
    // `Tie` ends a word in `Tie!` and `TieEnter a move`, but not in `Tiene`.
    let ends_word = !(written.ends_with(char::is_alphanumeric)
        && after.starts_with(char::is_alphanumeric))
        || (written.ends_with(char::is_lowercase) && after.starts_with(char::is_uppercase));
    // Without its dots, `Waiting for play` is only the start of `Waiting for play of X`. A
    // message with no such ending, like `Tie`, may have a prompt right after it.
    let goes_on = after.strip_prefix(' ').is_some_and(|next| next.starts_with(char::is_lowercase));
    let (_, closing_punctuation) = margins(phrase);
    ends_word && (closing_punctuation.is_empty() || !goes_on)
}

/// A phrase of one word can turn up by chance. `tie` is prose in `partie` and `it is a tie`, but
/// not in `Result: tie` or `Your moveTie`.
fn is_part_of_prose(before: &str, written: &str, phrase: &Phrase) -> bool {
    let is_one_word = !phrase.text.trim().contains(char::is_whitespace);
    let is_exact = written == phrase.text.trim_matches(|c: char| !c.is_alphanumeric());
    if before.ends_with(char::is_alphabetic) {
        return is_one_word && !(is_exact && written.starts_with(char::is_uppercase));
    }
    is_one_word
        && !is_exact
        && written.starts_with(char::is_lowercase)
        && before.trim_end_matches(' ').ends_with(char::is_alphabetic)
}
