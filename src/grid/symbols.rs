//! Which texts stand for which cells.

use std::str::FromStr;

use super::Fault;
use crate::rules::{Board, Cell, Player};
use crate::text::excerpt;

/// What a cell is and how it is written, as bits. Those of several cells are joined with `|`.
pub type Traits = u32;

/// X and O are nine bits apart, so that [`board_of`] can shift each to its cell's place.
const X: Traits = 1;
const O: Traits = 1 << 9;
pub const MARK: Traits = X | O;
const DIGIT: Traits = 1 << 18;
pub const LETTER: Traits = 1 << 19;
/// Empty cells are written as a symbol, so spaces are only spaces. Any digit implies this.
pub const SPELT: Traits = 1 << 20;
/// An empty cell is left blank.
pub const BLANK: Traits = 1 << 21;

static TRAITS: [Traits; 256] = {
    let (mut table, mut byte) = ([0; 256], 0);
    while byte < 256 {
        table[byte] = match byte as u8 {
            b'1' => X | DIGIT | SPELT,
            b'2' => O | DIGIT | SPELT,
            b'0' => DIGIT | SPELT,
            b'X' | b'x' => X | LETTER,
            b'O' | b'o' => O | LETTER,
            b'.' | b'_' | b'-' | b'b' | b'B' => SPELT,
            b' ' | b',' => BLANK,
            _ => DIGIT | LETTER,
        };
        byte += 1;
    }
    table
};

#[inline]
pub fn traits_of(cells: &[u8]) -> Traits {
    cells.iter().fold(0, |all, &cell| all | TRAITS[usize::from(cell)])
}

/// Whether some cell is no symbol, or letters stand beside digits, where a `0` might be an O.
#[inline]
pub fn is_spoilt(traits: Traits) -> bool {
    traits & (DIGIT | LETTER) == DIGIT | LETTER
}

#[inline]
pub fn is_symbol(byte: u8) -> bool {
    traits_of(&[byte]) & (SPELT | MARK) != 0
}

/// The board for nine cells, each a usual symbol or a space.
#[inline]
pub fn board_of(cells: &[u8; 9]) -> Board {
    let all = cells.iter().rev().fold(0, |all, &cell| 2 * all + TRAITS[usize::from(cell)]);
    let marks =
        |player: Traits| Cell::ALL.into_iter().filter(move |c| all & player << c.index() != 0);
    Board::new(Player::X, marks(X).collect(), marks(O).collect())
}

/// Whether the first word of `text` is `null` or `none`, in any case.
pub fn starts_with_null(text: &[u8]) -> bool {
    let word = text.split(|byte| !byte.is_ascii_alphabetic()).next().unwrap_or_default();
    word.eq_ignore_ascii_case(b"null") || word.eq_ignore_ascii_case(b"none")
}

/// The usual digits and letters, or a user's own symbols for the two players and an empty cell.
#[derive(Clone, Debug, Default)]
pub struct Symbols(Option<[String; 3]>);

impl Symbols {
    pub fn are_usual(&self) -> bool {
        self.0.is_none()
    }

    /// The usual symbol for the cell that starts `text`, or `?`, and its length in `text`.
    pub fn first_in(&self, text: &[u8]) -> (u8, usize) {
        let starts = |(own, _): &(&String, _)| !own.is_empty() && text.starts_with(own.as_bytes());
        let own = self.0.iter().flatten().zip(*b"XO.").filter(starts);
        match own.max_by_key(|(own, _)| own.len()) {
            Some((own, cell)) => (cell, own.len()),
            None if self.are_usual() && is_symbol(text[0]) => (text[0], 1),
            None if starts_with_null(&text[..text.len().min(5)]) => (b'.', 4),
            None => (b'?', 1 + text[1..].iter().take(3).take_while(|&&b| b & 0xc0 == 0x80).count()),
        }
    }

    pub(super) fn unexpected(&self, character: &[u8]) -> Fault {
        let symbols = match &self.0 {
            None => "1, 2 or 0, or else X, O or one of . _ - b (see --symbols)".to_owned(),
            Some(own) => format!("one of the symbols {}", excerpt(own.join(","))),
        };
        Fault::Character(excerpt(character), symbols)
    }

    /// Whether a space may be an empty cell, which needs every symbol to be as wide as one.
    pub fn allow_spaces_as_cells(&self) -> bool {
        self.0.iter().flatten().all(|symbol| symbol.chars().count() <= 1)
    }
}

impl FromStr for Symbols {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Symbols, Self::Err> {
        let symbols: Vec<String> = text.split(',').map(|symbol| symbol.trim().into()).collect();
        let Ok([first, second, empty]) = <[String; 3]>::try_from(symbols) else {
            return Err("expected three symbols, like 1,-1,0");
        };
        let is_reserved = |c: char| c.is_whitespace() || "\"'“”‘’()[]{};|│┃║/#".contains(c);
        if first.is_empty() || second.is_empty() {
            Err("each player needs a symbol; only the empty cell may have none")
        } else if first == second || first == empty || second == empty {
            Err("the three symbols must differ")
        } else if [&first, &second, &empty].iter().any(|symbol| symbol.contains(is_reserved)) {
            Err("a symbol cannot hold a space, a quote, a bracket or one of ; | / #")
        } else {
            Ok(Symbols(Some([first, second, empty])))
        }
    }
}
