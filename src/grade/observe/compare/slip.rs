//! Tells a misspelt message from other text.

use super::vocabulary::plain_letter;

/// A message with fewer letters than this may have one wrong, and a longer one two.
const SHORT_MESSAGE_LETTERS: usize = 10;
/// In a message shorter than this, any change makes another word.
const FEWEST_LETTERS: usize = 3;
const SMALL_WORD_LETTERS: usize = 3;

/// A message as it should be, and as a program spelt it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Slip {
    pub message: String,
    pub written: String,
}

/// A text's words, without case, accents or punctuation.
#[derive(Clone, Debug)]
pub struct Words {
    words: Vec<String>,
    letters: usize,
}

impl Words {
    pub fn of(text: &str) -> Words {
        let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        let words: Vec<String> =
            words.map(|word| word.chars().map(plain_letter).collect()).collect();
        Words { letters: words.iter().map(|word| word.chars().count()).sum(), words }
    }

    /// Whether these words name the same player as `message`, and differ from it by a letter or
    /// two, or by one small word.
    pub fn are_near(&self, message: &Words) -> bool {
        let wrong_letters = if message.letters < SHORT_MESSAGE_LETTERS { 1 } else { 2 };
        self.letters.min(message.letters) >= FEWEST_LETTERS
            && self.letters.abs_diff(message.letters) <= SMALL_WORD_LETTERS
            && self.players().eq(message.players())
            && (self.adds_a_word_to(message)
                || message.adds_a_word_to(self)
                || strsim::osa_distance(&self.words.concat(), &message.words.concat())
                    <= wrong_letters)
    }

    /// A teacher's own messages may number the players.
    fn players(&self) -> impl Iterator<Item = &String> {
        let is_number = |word: &str| word.chars().all(char::is_numeric);
        self.words.iter().filter(move |word| matches!(word.as_str(), "x" | "o") || is_number(word))
    }

    /// One word alone, such as `tie`, does not make a message of the words around it.
    fn adds_a_word_to(&self, fewer: &Words) -> bool {
        let shared = self.words.iter().zip(&fewer.words).take_while(|(a, b)| a == b).count();
        fewer.words.len() > 1 && self.words.get(shared + 1..) == Some(&fewer.words[shared..])
    }
}
