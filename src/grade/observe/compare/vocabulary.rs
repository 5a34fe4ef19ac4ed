//! The texts that count as messages, however they are cased, spaced, punctuated or accented.

use std::{collections::BTreeMap, ops::Bound};

use unicode_normalization::char::{decompose_canonical, is_combining_mark};

use super::{Flaw, Flaws, slip::Words};
use crate::formatter::Message;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Meaning {
    Message(Message),
    /// A line of a teacher's file that is none of the judge's messages.
    Other(usize),
    /// Meant as a message but never right: another wording, or a message that lacks its player.
    Mistaken,
}

#[derive(Clone, Debug)]
pub struct Phrase {
    pub text: String,
    pub meaning: Meaning,
}

/// Phrases by their plain letters, so that finding one costs the same however many there are.
#[derive(Default)]
pub struct Vocabulary {
    by_letters: BTreeMap<String, Vec<Phrase>>,
    /// The judge's messages. Only these may be misspelt: a teacher's own answers can be too alike.
    messages: Vec<(Words, Phrase)>,
}

impl Vocabulary {
    /// A text keeps the first meaning that it is given.
    pub fn add(&mut self, text: &str, meaning: Meaning) {
        if self.meaning(text).is_some() {
            return;
        }
        let phrase = Phrase { text: text.to_owned(), meaning };
        if let Meaning::Message(_) = meaning {
            self.messages.push((Words::of(text), phrase.clone()));
        }
        self.by_letters.entry(key(text)).or_default().push(phrase);
    }

    /// The meaning of exactly this text.
    fn meaning(&self, text: &str) -> Option<Meaning> {
        let alike = self.by_letters.get(&key(text))?;
        alike.iter().find(|phrase| phrase.text == text).map(|phrase| phrase.meaning)
    }

    pub fn messages(&self) -> impl Iterator<Item = &Phrase> {
        self.messages.iter().map(|(_, phrase)| phrase)
    }

    /// The message that `line` misspells, if it is near just one.
    pub fn misspelt_by(&self, line: &str) -> Option<&Phrase> {
        let words = Words::of(line);
        let mut near = self.messages.iter().filter(|(message, _)| words.are_near(message));
        let (_, first) = near.next()?;
        near.all(|(_, other)| other.meaning == first.meaning).then_some(first)
    }

    pub fn phrases(&self) -> impl Iterator<Item = &Phrase> {
        self.by_letters.values().flatten()
    }

    /// The phrases that `text` starts with, each with its length in bytes to its last letter.
    pub fn starting(&self, text: &str) -> Vec<(&Phrase, usize)> {
        let (mut key, mut found) = (String::new(), Vec::new());
        if text.starts_with(char::is_whitespace) {
            return found;
        }
        for (length, letter) in plain_letters(text) {
            key.push(letter);
            let from_key = (Bound::Included(&*key), Bound::Unbounded);
            match self.by_letters.range::<str, _>(from_key).next() {
                Some((next, alike)) if *next == key => {
                    found.extend(alike.iter().map(|phrase| (phrase, length)));
                }
                Some((next, _)) if next.starts_with(&key) => {}
                _ => break,
            }
        }
        found
    }
}

fn key(text: &str) -> String {
    let start = text.find(char::is_alphanumeric).unwrap_or(0);
    plain_letters(text[start..].trim_start()).map(|(_, letter)| letter).collect()
}

/// Each letter in its plain form, with where it ends. In a text that starts with a symbol, such
/// as the message `=`, symbols count as letters.
fn plain_letters(text: &str) -> impl Iterator<Item = (usize, char)> {
    let is_symbolic = !text.starts_with(char::is_alphanumeric);
    let counts = move |c: char| c.is_alphanumeric() || (is_symbolic && !c.is_whitespace());
    let letters = text.char_indices().filter(move |&(_, c)| counts(c));
    letters.map(|(at, c)| (at + c.len_utf8(), plain_letter(c)))
}

pub fn plain_letter(letter: char) -> char {
    if letter == '0' { 'o' } else { lower(unaccented(letter)) }
}

fn lower(letter: char) -> char {
    letter.to_lowercase().next().unwrap_or(letter)
}

fn unaccented(letter: char) -> char {
    let mut parts = (None, true);
    decompose_canonical(letter, |part| match parts.0 {
        None => parts.0 = Some(part),
        // Hangul decomposes too, but into letters.
        Some(_) => parts.1 &= is_combining_mark(part),
    });
    parts.0.filter(|_| parts.1).unwrap_or(letter)
}

impl Phrase {
    /// One word, like `Tie`, can turn up in chatter by chance.
    pub fn is_one_word(&self) -> bool {
        !self.text.trim().contains(char::is_whitespace)
    }

    /// The punctuation before its first letter and after its last.
    pub fn margins(&self) -> (&str, &str) {
        let (text, is_margin) = (self.text.trim(), |c: char| !c.is_alphanumeric());
        match text.find(char::is_alphanumeric) {
            Some(start) => (&text[..start], &text[text.trim_end_matches(is_margin).len()..]),
            None => ("", ""),
        }
    }

    /// How `written`, a match of this phrase, differs from it.
    pub fn flaws(&self, written: &str) -> Flaws {
        let only = |text: &str, kind: fn(char) -> bool| -> Vec<char> {
            text.chars().filter(|&c| kind(c)).collect()
        };
        let differs_in = |kind| only(&self.text, kind) != only(written, kind);
        let letters = only(&self.text, char::is_alphanumeric);
        let pairs = letters.into_iter().zip(only(written, char::is_alphanumeric));
        let mut flaws: Flaws = (pairs.filter(|(wanted, got)| wanted != got))
            .map(|(wanted, got)| match got {
                '0' => Flaw::ZeroForO,
                _ if lower(wanted) == lower(got) => Flaw::Case,
                _ => Flaw::Accents,
            })
            .collect();
        let spaces = |text| str::chars(text).map(|c| c.is_whitespace().then_some(c));
        if differs_in(is_combining_mark) {
            flaws.insert(Flaw::Accents);
        } else if differs_in(|c| !c.is_alphanumeric() && !c.is_whitespace()) {
            flaws.insert(Flaw::Punctuation);
        } else if !spaces(self.text.trim()).eq(spaces(written)) {
            flaws.insert(Flaw::Spacing);
        }
        flaws
    }
}
