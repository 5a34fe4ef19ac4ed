//! Finds the messages in a text that may also hold prompts, banners and boards.

use std::ops::Range;

use super::phrase::{Meaning, Phrase};

pub struct Found<'a> {
    pub phrase: &'a Phrase,
    pub span: Range<usize>,
}

impl Found<'_> {
    /// The message as written in `text`. A mistaken one runs to the end of its line.
    pub fn quote<'t>(&self, text: &'t str) -> &'t str {
        let rest_of_line = match self.phrase.meaning {
            Meaning::Mistaken => text[self.span.end..].find('\n').unwrap_or(0),
            _ => 0,
        };
        &text[self.span.start..self.span.end + rest_of_line]
    }
}

/// Reads from left to right, taking the longest phrase or piece of known `chatter` at each place.
pub fn scan<'a>(
    text: &str,
    phrases: &'a [Phrase],
    chatter: &[String],
) -> impl Iterator<Item = Found<'a>> {
    let chatter_length = move |rest: &str| {
        chatter.iter().filter(|piece| rest.starts_with(piece.as_str())).map(String::len).max()
    };
    let starts_something = move |rest: &str| {
        chatter_length(rest).is_some()
            || phrases.iter().any(|phrase| phrase.length_in(rest).is_some())
    };
    // The text from `unknown` to `at` is neither a message nor known chatter.
    let (mut unknown, mut at) = (0, 0);
    std::iter::from_fn(move || {
        loop {
            let (before, rest) = (&text[unknown..at], &text[at..]);
            let matches = phrases.iter().filter_map(|phrase| {
                let (written, after) = rest.split_at(phrase.length_in(rest)?);
                let stands_alone = (ends_word(written, after) || starts_something(after))
                    && !(phrase.is_one_word() && is_part_of_prose(before, written, phrase));
                stands_alone.then_some((phrase, written.len()))
            });
            // Of equally long phrases, the first wins.
            let longest = matches.rev().max_by_key(|&(_, length)| length);
            match (longest, chatter_length(rest)) {
                (Some((phrase, length)), known) if Some(length) >= known => {
                    let span = at..at + length;
                    (unknown, at) = (span.end, span.end);
                    return Some(Found { phrase, span });
                }
                (_, Some(length)) => (unknown, at) = (at + length, at + length),
                (_, None) => at += rest.chars().next()?.len_utf8(),
            }
        }
    })
}

/// `Tie` ends a word in `Tie!` and `TieEnter a move`, but not in `Tiene`.
fn ends_word(written: &str, after: &str) -> bool {
    !(written.ends_with(char::is_alphanumeric) && after.starts_with(char::is_alphanumeric))
        || (written.ends_with(char::is_lowercase) && after.starts_with(char::is_uppercase))
}

/// `tie` is prose in `partie` and `it is a tie`, but not in `Result: tie` or `Your moveTie`.
fn is_part_of_prose(before: &str, written: &str, phrase: &Phrase) -> bool {
    let is_exact = written == phrase.text.trim();
    if before.ends_with(char::is_alphabetic) {
        return !(is_exact && written.starts_with(char::is_uppercase));
    }
    !is_exact
        && written.starts_with(char::is_lowercase)
        && before.trim_end_matches(' ').ends_with(char::is_alphabetic)
}
