use super::Flaws;
use crate::playlist::Message;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    Message(Message),
    /// A line of a teacher's file that is none of the judge's messages.
    Other(usize),
    /// Meant as a message but never right: another wording, or a message that lacks its player.
    Mistaken,
}

/// A text that counts as a message, in any letter case and spacing.
#[derive(Clone, Debug)]
pub struct Phrase {
    pub text: String,
    pub meaning: Meaning,
    letters: Vec<char>,
}

impl Phrase {
    pub fn new(text: &str, meaning: Meaning) -> Phrase {
        Phrase { text: text.to_owned(), meaning, letters: letters(text).collect() }
    }

    /// One word, like `Tie`, can turn up in chatter by chance.
    pub fn is_one_word(&self) -> bool {
        !self.text.trim().contains(char::is_whitespace)
    }

    /// The length in bytes of this phrase at the start of `text`, if it is there.
    pub fn length_in(&self, text: &str) -> Option<usize> {
        let mut rest = text.chars();
        for (index, &wanted) in self.letters.iter().enumerate() {
            let got = if index == 0 { rest.next() } else { rest.find(|c| !c.is_whitespace()) }?;
            if !(same_letter(wanted, got) || is_zero_for_o(wanted, got)) {
                return None;
            }
        }
        Some(text.len() - rest.as_str().len()).filter(|&length| length > 0)
    }

    /// Notes how `written`, a match of this phrase, differs from it.
    pub fn note_flaws(&self, written: &str, flaws: &mut Flaws) {
        for (&wanted, got) in self.letters.iter().zip(letters(written)) {
            flaws.zero_for_o |= is_zero_for_o(wanted, got);
            flaws.case |= wanted != got && same_letter(wanted, got);
        }
        let spaces = |text| str::chars(text).map(|c| c.is_whitespace().then_some(c));
        flaws.spacing |= !spaces(self.text.trim()).eq(spaces(written));
    }
}

fn letters(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|c| !c.is_whitespace())
}

fn same_letter(wanted: char, got: char) -> bool {
    match wanted.is_ascii() && got.is_ascii() {
        true => wanted.eq_ignore_ascii_case(&got),
        false => wanted.to_lowercase().eq(got.to_lowercase()),
    }
}

fn is_zero_for_o(wanted: char, got: char) -> bool {
    (wanted, got) == ('O', '0')
}
