//! Which texts stand for which cells.

use std::str::FromStr;

use super::{Fault, fields};
use crate::{
    rules::{Board, Cell, Player},
    text::excerpt,
};

const MARKS: [Option<Player>; 3] = [Some(Player::X), Some(Player::O), None];

/// The usual digits and letters, or a user's own symbols for the two players and an empty cell.
#[derive(Clone, Debug, Default)]
pub struct Symbols(Option<[String; 3]>);

/// One cell, as it was written.
#[derive(Clone, Copy)]
pub struct Symbol {
    pub mark: Option<Player>,
    pub bytes: usize,
    /// Among the usual symbols, a `0` beside letters might be an O.
    pub is_digit: bool,
    pub is_letter: bool,
}

impl Symbols {
    /// The symbol that starts `text`.
    pub fn first_in(&self, text: &[u8]) -> Option<Symbol> {
        let Some(own) = &self.0 else { return usual(*text.first()?) };
        let starts = |(own, _): &(&String, _)| !own.is_empty() && text.starts_with(own.as_bytes());
        let (own, mark) = own.iter().zip(MARKS).filter(starts).max_by_key(|(own, _)| own.len())?;
        Some(Symbol { mark, bytes: own.len(), is_digit: false, is_letter: false })
    }

    pub(super) fn unexpected(&self, character: &[u8]) -> Fault {
        match &self.0 {
            None => Fault::Character(excerpt(character)),
            Some(own) => Fault::NotASymbol(excerpt(character), excerpt(own.join(","))),
        }
    }

    /// Whether a space may be an empty cell, which needs every symbol to be as wide as one.
    pub fn allow_spaces_as_cells(&self) -> bool {
        self.0.as_ref().is_none_or(|own| own.iter().all(|symbol| symbol.chars().count() <= 1))
    }

    /// The fast path: the board that these nine bytes are, if they are usual and hold a mark.
    #[inline]
    pub fn compact_board(&self, text: &[u8; 9]) -> Option<Board> {
        const X: u8 = 1;
        const O: u8 = 2;
        const DIGIT: u8 = 4;
        const LETTER: u8 = 8;
        static KINDS: [u8; 256] = {
            let mut kinds = [DIGIT | LETTER; 256];
            let mut byte = 0;
            while byte < 256 {
                if let Some(Symbol { mark, is_digit, is_letter, .. }) = usual(byte as u8) {
                    let mark = match mark {
                        Some(Player::X) => X,
                        Some(Player::O) => O,
                        None => 0,
                    };
                    kinds[byte] = mark + is_digit as u8 * DIGIT + is_letter as u8 * LETTER;
                }
                byte += 1;
            }
            kinds
        };
        let kinds = text.map(|byte| KINDS[usize::from(byte)]);
        let all = kinds.iter().fold(0, |all, kind| all | kind);
        let marks = |player| Cell::ALL.into_iter().filter(move |c| kinds[c.index()] & player != 0);
        let is_plain = self.0.is_none() && all & (X | O) != 0 && all < DIGIT | LETTER;
        is_plain.then(|| Board::new(Player::X, marks(X).collect(), marks(O).collect()))
    }
}

const fn usual(byte: u8) -> Option<Symbol> {
    let mark = match byte {
        b'1' | b'X' | b'x' => Some(Player::X),
        b'2' | b'O' | b'o' => Some(Player::O),
        b'0' | b'.' | b'_' | b'-' | b'b' | b'B' => None,
        _ => return None,
    };
    let is_letter = mark.is_some() && byte.is_ascii_alphabetic();
    Some(Symbol { mark, bytes: 1, is_digit: byte.is_ascii_digit(), is_letter })
}

impl FromStr for Symbols {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Symbols, Self::Err> {
        let symbols: Vec<String> = text.split(',').map(|symbol| symbol.trim().into()).collect();
        let Ok([first, second, empty]) = <[String; 3]>::try_from(symbols) else {
            return Err("expected three symbols, like 1,-1,0");
        };
        if first.is_empty() || second.is_empty() {
            return Err("each player needs a symbol; only the empty cell may have none");
        }
        if first == second || first == empty || second == empty {
            return Err("the three symbols must differ");
        }
        let symbols = [first, second, empty];
        match symbols.iter().all(|symbol| fields::is_plain(symbol.as_bytes())) {
            true => Ok(Symbols(Some(symbols))),
            false => Err("a symbol cannot hold a space, a quote, a bracket or one of ; | / #"),
        }
    }
}
