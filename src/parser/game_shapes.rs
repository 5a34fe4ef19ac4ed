//! The fast path for whole games: those that differ only in their rows and columns are parsed once.
//!
//! Reading a game here takes no branch that depends on its length or its moves, as the processor
//! would often guess such a branch wrong.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::Syntax;
use super::line_shapes::{LineShape, cell, fixed_bits};
use crate::rules::{Cells, LastMoves};

/// No game is over in fewer moves than this, and none can place more than that.
const FEWEST_MOVES: usize = 5;
const MOST_MOVES: usize = 9;
/// The bytes of a game in the exercise's own form, at most. Up to twice as many are remembered.
const SHORT_GAME: usize = 48;
const LONGEST_GAME: usize = 2 * SHORT_GAME;
/// A column is less than this far after its row.
const GAP_LIMIT: usize = 16;

/// Any offset that fits in a byte lies within this, with a gap too, so none needs a bounds check.
type Window = [u8; 256 + GAP_LIMIT];

/// The latest shape of a game of each length, from five moves to nine.
pub struct GameShapes {
    syntax: Syntax,
    by_moves: [GameShape; MOST_MOVES - FEWEST_MOVES + 1],
    are_short: bool,
}

/// The lines of a game, up to the end of the one that ends it.
#[derive(Clone, Copy)]
// Aligned masks take fewer instructions to apply.
#[repr(C, align(16))]
pub struct GameShape {
    mask: [u8; LONGEST_GAME],
    bits: [u8; LONGEST_GAME],
    /// The offset of each move's row, in the order of [`LastMoves`], and how far on its column is.
    rows: [u8; MOST_MOVES],
    gap: u8,
    /// An offset and the byte there, which a longer game lacks: the `*`, or else the last LF.
    ending: [u8; 2],
    moves: u8,
    pub length: u8,
    pub lines: u8,
    pub lines_before_first_move: u8,
}

impl GameShapes {
    pub fn new(syntax: Syntax) -> GameShapes {
        GameShapes { syntax, by_moves: [GameShape::UNKNOWN; _], are_short: true }
    }

    /// The shape and the moves of the game that starts `text`, if that shape is known.
    #[inline(always)]
    pub fn read(&self, text: &[u8]) -> Option<(&GameShape, LastMoves)> {
        let window: &Window = text.first_chunk()?;
        let [shorter @ .., longest] = &self.by_moves;
        let shape = shorter.iter().rfold(longest, |longer, shape| {
            let [offset, byte] = shape.ending;
            select_unpredictable(window[usize::from(offset)] == byte, shape, longer)
        });
        let fits = shape.fits(window, 0..SHORT_GAME)
            && (self.are_short || shape.fits(window, SHORT_GAME..LONGEST_GAME));
        fits.then(|| (shape, shape.moves_in(window)))
    }

    /// Remembers the shape of the game that starts `text`, if it can have one.
    #[cold]
    pub fn learn(&mut self, text: &[u8]) {
        let shape = text.first_chunk().and_then(|window| GameShape::of(window, self.syntax));
        if let Some(shape) = shape {
            self.by_moves[usize::from(shape.moves) - FEWEST_MOVES] = shape;
            self.are_short &= usize::from(shape.length) <= SHORT_GAME;
        }
    }
}

impl GameShape {
    /// No text fits it.
    const UNKNOWN: GameShape = GameShape {
        mask: [0; _],
        bits: [1; _],
        rows: [0; _],
        gap: 0,
        ending: [0; _],
        moves: 0,
        length: 0,
        lines: 0,
        lines_before_first_move: 0,
    };

    fn of(window: &Window, syntax: Syntax) -> Option<GameShape> {
        let mut shape = GameShape::UNKNOWN;
        let (mut digits, mut has_a_list) = (Vec::new(), false);
        for line in window[..LONGEST_GAME].split_inclusive(|&byte| byte == b'\n') {
            let parsed = LineShape::of(line, syntax)?;
            // A list is a whole game, so nothing may add to it.
            let adds_moves = parsed.is_list || !parsed.moves.is_empty();
            if has_a_list && adds_moves || parsed.is_list && !digits.is_empty() {
                return None;
            }
            has_a_list |= parsed.is_list;
            digits.extend(parsed.moves.iter().map(|pair| pair.map(|at| shape.length + at as u8)));
            shape.length += line.len() as u8;
            shape.lines += 1;
            shape.lines_before_first_move += u8::from(digits.is_empty());
            if parsed.ends_game {
                return shape.with_text(&window[..shape.length.into()]).with_moves(&digits);
            }
        }
        None
    }

    fn with_text(mut self, text: &[u8]) -> GameShape {
        self.bits = [0; _];
        for (offset, &byte) in text.iter().enumerate() {
            self.mask[offset] = fixed_bits(byte);
            self.bits[offset] = fixed_bits(byte) & byte;
        }
        let ending = memchr::memrchr(b'*', text).unwrap_or(text.len() - 1);
        GameShape { ending: [ending as u8, text[ending]], ..self }
    }

    /// `digits` has the offsets of each move's row and column.
    fn with_moves(mut self, digits: &[[u8; 2]]) -> Option<GameShape> {
        let gap = digits.first().map(|[row, column]| column - row)?;
        let is_regular = (FEWEST_MOVES..=MOST_MOVES).contains(&digits.len())
            && usize::from(gap) < GAP_LIMIT
            && digits.iter().all(|[row, column]| column - row == gap);
        if !is_regular {
            return None;
        }
        for slot in 0..MOST_MOVES {
            self.rows[slot] = match digits.iter().nth_back(slot) {
                Some(&[row, _]) => row,
                None => self.rows[slot - 2],
            };
        }
        Some(GameShape { gap, moves: digits.len() as u8, ..self })
    }

    #[inline(always)]
    fn fits(&self, window: &Window, offsets: Range<usize>) -> bool {
        let difference = |offset: usize| (window[offset] & self.mask[offset]) ^ self.bits[offset];
        offsets.fold(0, |any, offset| any | difference(offset)) == 0
    }

    #[inline(always)]
    fn moves_in(&self, window: &Window) -> LastMoves {
        let columns = &window[usize::from(self.gap) % GAP_LIMIT..];
        let mut cells = [Cells::default(); MOST_MOVES];
        for (slot, &row) in cells.iter_mut().zip(&self.rows) {
            *slot = cell(window[usize::from(row)], columns[usize::from(row)]).into();
        }
        LastMoves { cells, count: self.moves.into() }
    }
}
