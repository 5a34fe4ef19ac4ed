//! Which texts stand for which cells.

/// What a cell holds and how it is written, as bits.
pub type Symbol = u8;

pub const UNKNOWN: Symbol = 1;
pub const FIRST: Symbol = 1 << 1;
pub const SECOND: Symbol = 1 << 2;
/// An empty cell that is not written as `0`.
pub const BLANK: Symbol = 1 << 3;
pub const ZERO: Symbol = 1 << 4;
pub const DIGIT: Symbol = 1 << 5;
pub const LETTER: Symbol = 1 << 6;

const ALWAYS_BLANK: [&str; 4] = ["", " ", "null", "None"];

/// The usual digits and letters, or a user's own symbols for the two players and an empty cell.
#[derive(Clone, Debug)]
pub struct Symbols {
    by_byte: [Symbol; 256],
    others: Vec<(String, Symbol)>,
    pub(super) are_usual: bool,
}

impl Symbols {
    fn new<'a>(named: impl Iterator<Item = (&'a str, Symbol)>, are_usual: bool) -> Symbols {
        let mut symbols = Symbols { by_byte: [UNKNOWN; 256], others: Vec::new(), are_usual };
        for (text, symbol) in named.chain(ALWAYS_BLANK.map(|text| (text, BLANK))) {
            match *text.as_bytes() {
                [byte] => symbols.by_byte[usize::from(byte)] = symbol,
                _ => symbols.others.push((text.to_owned(), symbol)),
            }
        }
        symbols
    }

    /// The first player's symbol, the second's, and an empty cell's.
    pub fn own(texts: [&str; 3]) -> Symbols {
        Symbols::new(texts.into_iter().zip([FIRST, SECOND, BLANK]), false)
    }

    pub(super) fn of(&self, text: &[u8]) -> Symbol {
        if text.len() <= 1 {
            return self.by_byte[usize::from(*text.first().unwrap_or(&b' '))];
        }
        self.others.iter().find(|(other, _)| other.as_bytes() == text).map_or(UNKNOWN, |it| it.1)
    }
}

impl Default for Symbols {
    fn default() -> Symbols {
        let digits = [("1", FIRST | DIGIT), ("2", SECOND | DIGIT), ("0", ZERO | DIGIT)];
        let letters = [("X", FIRST), ("x", FIRST), ("O", SECOND), ("o", SECOND)];
        let letters = letters.map(|(text, player)| (text, player | LETTER));
        let blanks = [".", "_", "-", "b"].map(|text| (text, BLANK));
        Symbols::new(digits.into_iter().chain(letters).chain(blanks), true)
    }
}
