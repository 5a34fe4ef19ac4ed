//! Finds the messages in a text that may also hold prompts, banners and boards.

use std::ops::Range;

use unicode_normalization::char::is_combining_mark;

use super::vocabulary::{Meaning, Phrase, Vocabulary};

/// A phrase, and where it was seen.
pub struct Sighting<'a> {
    pub phrase: &'a Phrase,
    pub span: Range<usize>,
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

/// Reads from left to right, taking the longest phrase or piece of known `chatter` at each place.
pub fn scan<'a>(
    text: &str,
    vocabulary: &'a Vocabulary,
    chatter: &[String],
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
                stands_alone
                    .then_some((length, Sighting { phrase, span: at - head..at + length + tail }))
            });
            // Of equally long phrases, the one that is written exactly wins, and then the first.
            let longest = matches.rev().max_by_key(|(length, seen)| {
                (*length, text[seen.span.clone()] == *seen.phrase.text.trim())
            });
            match (longest, chatter_length(rest)) {
                (Some((_, seen)), known) if Some(seen.span.end - at) >= known => {
                    (unknown, at) = (seen.span.end, seen.span.end);
                    return Some(seen);
                }
                (_, Some(length)) => (unknown, at) = (at + length, at + length),
                (_, None) => at += rest.chars().next()?.len_utf8(),
            }
        }
    })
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
