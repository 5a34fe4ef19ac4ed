//! Which texts stand for which cells. Past this file, a cell is one byte: one of the usual
//! symbols, [`BLANK_CELL`] or [`NO_CELL`].

use std::str::FromStr;

use super::error::GridProblem;
use crate::rules::{Board, Cell, Player};
use crate::text::excerpt;

/// An empty field, or a space that counts as a cell.
pub const BLANK_CELL: u8 = b' ';
/// A character that is no symbol.
pub const NO_CELL: u8 = b'?';

/// What some cells are and how they are written, as bits.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Traits(u32);

/// X and O are nine bits apart, so that [`board_of`] can shift each to its cell's place.
const X: u32 = 1;
const O: u32 = 1 << 9;
const DIGIT: u32 = 1 << 18;
const LETTER: u32 = 1 << 19;
/// There is a symbol for an empty cell. With digits there always is.
const SPELT: u32 = 1 << 20;
const BLANK: u32 = 1 << 21;

static TRAITS: [u32; 256] = {
    let mut table = [0; 256];
    let mut byte = 0;
    while byte < 256 {
        table[byte] = match byte as u8 {
            b'1' => X | DIGIT | SPELT,
            b'2' => O | DIGIT | SPELT,
            b'0' => DIGIT | SPELT,
            b'X' | b'x' => X | LETTER,
            b'O' | b'o' => O | LETTER,
            b'.' | b'_' | b'-' | b'b' | b'B' => SPELT,
            BLANK_CELL => BLANK,
            _ => DIGIT | LETTER,
        };
        byte += 1;
    }
    table
};

impl Traits {
    #[inline]
    pub fn of(cells: &[u8]) -> Traits {
        Traits(cells.iter().fold(0, |all, &cell| all | TRAITS[usize::from(cell)]))
    }

    #[inline]
    pub fn and(self, other: Traits) -> Traits {
        Traits(self.0 | other.0)
    }

    /// Whether some cell is no symbol, or letters stand beside digits, where a `0` might be an O.
    #[inline]
    pub fn is_spoilt(self) -> bool {
        self.0 & (DIGIT | LETTER) == DIGIT | LETTER
    }

    #[inline]
    pub fn has_a_mark(self) -> bool {
        self.0 & (X | O) != 0
    }

    #[inline]
    pub fn has_a_blank(self) -> bool {
        self.0 & BLANK != 0
    }

    #[inline]
    pub fn has_an_empty_symbol(self) -> bool {
        self.0 & SPELT != 0
    }

    /// Whether empty cells are written with a symbol, and never left blank.
    pub fn spells_empty_cells(self) -> bool {
        self.has_an_empty_symbol() && !self.has_a_blank()
    }

    /// Whether `other` writes no empty cell in a way that these cells do not.
    #[inline]
    pub fn covers_empty_cells_of(self, other: Traits) -> bool {
        other.0 & (SPELT | BLANK) & !self.0 == 0
    }
}

#[inline]
pub fn is_usual_symbol(byte: u8) -> bool {
    TRAITS[usize::from(byte)] & (SPELT | X | O) != 0
}

/// The board of nine cells that are not spoilt.
#[inline]
pub fn board_of(cells: &[u8; 9]) -> Board {
    let all = cells.iter().rev().fold(0, |all, &cell| 2 * all + TRAITS[usize::from(cell)]);
    let marks = |player| Cell::ALL.into_iter().filter(move |c| all & player << c.index() != 0);
    Board::new(Player::X, marks(X).collect(), marks(O).collect())
}

/// The usual digits and letters, or a user's own symbols for the two players and an empty cell.
#[derive(Clone, Debug, Default)]
pub struct Symbols(Option<[String; 3]>);

impl Symbols {
    pub fn are_usual(&self) -> bool {
        self.0.is_none()
    }

    /// The cell that starts `word`, which is not empty, and its length in bytes.
    pub(super) fn first_in(&self, word: &[u8]) -> (u8, usize) {
        let own = self.0.iter().flat_map(|own| {
            // Like digits, symbols that have one for an empty cell leave no space in doubt.
            own.iter().zip(if own[2].is_empty() { *b"XO." } else { *b"120" })
        });
        let matching = own.filter(|(own, _)| !own.is_empty() && word.starts_with(own.as_bytes()));
        match matching.max_by_key(|(own, _)| own.len()) {
            Some((own, cell)) => (cell, own.len()),
            None if self.are_usual() && is_usual_symbol(word[0]) => (word[0], 1),
            None if [b"null", b"none"].iter().any(|null| word.eq_ignore_ascii_case(*null)) => {
                (b'.', word.len())
            }
            None => (NO_CELL, character_length(word)),
        }
    }

    pub(super) fn unexpected(&self, text: &[u8]) -> GridProblem {
        let symbols = match &self.0 {
            None => "1, 2 or 0, or else X, O or one of . _ - b (see --symbols)".to_owned(),
            Some(own) => format!("one of the symbols {}", excerpt(own.join(","))),
        };
        GridProblem::Character(excerpt(&text[..character_length(text)]), symbols)
    }
}

/// The bytes of the first character of `text`. A byte that is not UTF-8 is a character.
pub fn character_length(text: &[u8]) -> usize {
    let start = text[..text.len().min(4)].utf8_chunks().next();
    start.and_then(|chunk| chunk.valid().chars().next()).map_or(1, char::len_utf8)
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
