//! The texts that count as messages, however they are cased, spaced, punctuated, accented or spelt.

use std::collections::BTreeMap;
use std::ops::Bound;

use itertools::Itertools;
use unicode_normalization::char::{decompose_canonical, is_combining_mark};

use crate::formatter::Message;

/// A message with fewer letters than this may have one wrong, and a longer one two.
const SHORT_MESSAGE_LETTERS: usize = 10;
/// A shorter message cannot be misspelt, since any change makes another word.
const FEWEST_LETTERS: usize = 3;
/// The words that may be added or dropped, in English and Spanish. Any other may change the sense.
const ARTICLES: [&str; 7] = ["a", "an", "the", "el", "la", "un", "una"];
const ARTICLE_LETTERS: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Meaning {
    Message(Message),
    /// It is meant as a message, but is never right: its wording is not accepted, or it names no
    /// player.
    Invalid,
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
    /// The judge's messages. Only these may be misspelt.
    messages: Vec<(Words, Phrase)>,
}

impl Vocabulary {
    /// A text keeps the first meaning that it is given.
    pub fn add(&mut self, text: &str, meaning: Meaning) {
        let start = text.find(char::is_alphanumeric).unwrap_or(0);
        let key = plain_letters(text[start..].trim_start()).map(|(_, letter)| letter).collect();
        let alike = self.by_letters.entry(key).or_default();
        if alike.iter().all(|phrase| phrase.text != text) {
            let phrase = Phrase { text: text.to_owned(), meaning };
            if let Meaning::Message(_) = meaning {
                self.messages.push((Words::of(text), phrase.clone()));
            }
            alike.push(phrase);
        }
    }

    /// The judge's message that is exactly `line`.
    pub fn message(&self, line: &[u8]) -> Option<Meaning> {
        let (_, phrase) =
            self.messages.iter().find(|(_, phrase)| phrase.text.as_bytes() == line)?;
        Some(phrase.meaning)
    }

    /// The message that `line` misspells, if it is near just one.
    pub fn misspelt_by(&self, line: &str) -> Option<&Phrase> {
        let words = Words::of(line);
        let mut near = self.messages.iter().filter(|(message, _)| words.are_near(message));
        let (_, first) = near.next()?;
        near.all(|(_, other)| other.meaning == first.meaning).then_some(first)
    }

    /// The phrases that `text` starts with, each with its length in bytes to its last letter.
    pub fn at_start_of(&self, text: &str) -> Vec<(&Phrase, usize)> {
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

/// Each letter in its plain form, with where it ends. In a text that starts with a symbol, such
/// as the message `=`, symbols count as letters.
fn plain_letters(text: &str) -> impl Iterator<Item = (usize, char)> {
    let is_symbolic = !text.starts_with(char::is_alphanumeric);
    let counts = move |c: char| c.is_alphanumeric() || (is_symbolic && !c.is_whitespace());
    let letters = text.char_indices().filter(move |&(_, c)| counts(c));
    letters.map(|(at, c)| (at + c.len_utf8(), plain_letter(c)))
}

/// `letter` in lower case and without its accents. The digit 0 is taken for the letter O.
fn plain_letter(letter: char) -> char {
    let (mut base, mut has_only_accents) = (None, true);
    decompose_canonical(letter, |part| match base {
        None => base = Some(part),
        // Hangul decomposes too, but into letters.
        Some(_) => has_only_accents &= is_combining_mark(part),
    });
    match base.filter(|_| has_only_accents).unwrap_or(letter) {
        '0' => 'o',
        base => base.to_lowercase().next().unwrap_or(base),
    }
}

/// A text's words, without case, accents or punctuation.
struct Words {
    words: Vec<String>,
    letters: usize,
}

impl Words {
    fn of(text: &str) -> Words {
        let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        let words =
            words.map(|word| String::from_iter(word.chars().map(plain_letter))).collect_vec();
        Words { letters: words.iter().map(|word| word.chars().count()).sum(), words }
    }

    /// Whether these words name the same player as `message`, and differ from it by a letter or
    /// two, or by an article.
    fn are_near(&self, message: &Words) -> bool {
        let wrong_letters = if message.letters < SHORT_MESSAGE_LETTERS { 1 } else { 2 };
        self.letters.min(message.letters) >= FEWEST_LETTERS
            && self.letters.abs_diff(message.letters) <= ARTICLE_LETTERS
            && self.players().eq(message.players())
            && (self.adds_an_article_to(message)
                || message.adds_an_article_to(self)
                || self.words.len() == message.words.len()
                    && strsim::osa_distance(&self.words.concat(), &message.words.concat())
                        <= wrong_letters)
    }

    /// The words that name a player: X, O, or in a teacher's own messages a number.
    fn players(&self) -> impl Iterator<Item = &String> {
        let is_number = |word: &str| word.chars().all(char::is_numeric);
        self.words.iter().filter(move |word| matches!(word.as_str(), "x" | "o") || is_number(word))
    }

    fn adds_an_article_to(&self, fewer: &Words) -> bool {
        let shared = self.words.iter().zip(&fewer.words).take_while(|(a, b)| a == b).count();
        self.words.get(shared + 1..) == Some(&fewer.words[shared..])
            && ARTICLES.contains(&&*self.words[shared])
    }
}
