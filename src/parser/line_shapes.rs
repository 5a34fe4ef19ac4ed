//! The fast path for lines: those that differ only in their rows and columns are parsed only once.
//!
//! The general parser reads the first `(1, 2)`, and leaves its shape here. Every later line of that
//! shape, such as `(3, 1)`, takes one masked comparison. No form needs code of its own.

use super::token::without_comment;
use super::{Moves, Syntax, starts_with_a_word};
use crate::input::strip_boms;
use crate::rules::Cell;

/// How many bytes one comparison covers.
const CHUNK: usize = 16;
/// The bits in which the digits from 0 to 3 differ.
const DIGIT_BITS: u8 = 0b11;
/// Limits on what is remembered, so that memory stays flat. Other lines go to the general parser.
const LONGEST_LINE: usize = 256;
const SHAPES_OF_A_LENGTH: usize = 16;

/// The shapes of the lines of one input.
pub struct LineShapes {
    syntax: Syntax,
    /// By the length of the line, with its line end.
    by_length: Vec<Vec<LineShape>>,
    /// The latest shapes of the two commonest kinds, which are tried before a line's end is sought.
    pub lone_move: LoneMove,
    lone_star: (Pattern, usize),
}

pub(super) struct LineShape {
    patterns: Vec<Pattern>,
    /// The offsets of each move's row and column.
    pub moves: Vec<[usize; 2]>,
    pub ends_game: bool,
    pub is_list: bool,
    has_a_comment: bool,
}

#[derive(Clone, Copy)]
pub struct KnownLine {
    pub ends_game: bool,
    pub is_list: bool,
}

/// The shape of a short line that holds one move and no `*`.
#[derive(Clone, Copy)]
pub struct LoneMove {
    pattern: Pattern,
    length: usize,
    digits: [usize; 2],
}

/// The bits that a chunk of a line must have.
#[derive(Clone, Copy)]
struct Pattern {
    mask: u128,
    bits: u128,
}

impl Pattern {
    const NEVER: Pattern = Pattern { mask: 0, bits: 1 };

    /// Matches `text` with its digits' low two bits free, and any bytes after it in the chunk.
    const fn of(text: &[u8]) -> Pattern {
        let (mut pattern, mut offset) = (Pattern { mask: 0, bits: 0 }, 0);
        while offset < text.len() {
            let mask = fixed_bits(text[offset]);
            pattern.mask |= (mask as u128) << (8 * offset);
            pattern.bits |= ((text[offset] & mask) as u128) << (8 * offset);
            offset += 1;
        }
        pattern
    }

    #[inline(always)]
    fn fits(self, chunk: &[u8; CHUNK]) -> bool {
        u128::from_le_bytes(*chunk) & self.mask == self.bits
    }
}

impl LoneMove {
    const LF: LoneMove = LoneMove { pattern: Pattern::of(b"1.1\n"), length: 4, digits: [0, 2] };
    const CRLF: LoneMove = LoneMove { pattern: Pattern::of(b"1.1\r\n"), length: 5, digits: [0, 2] };

    /// Calls `take` with this shape. The exercise's own two are passed as constants, so that the
    /// compiler makes a tighter loop for each.
    #[inline(always)]
    pub fn with<T>(self, mut take: impl FnMut(LoneMove) -> T) -> T {
        match self.pattern.bits {
            bits if bits == LoneMove::LF.pattern.bits => take(LoneMove::LF),
            bits if bits == LoneMove::CRLF.pattern.bits => take(LoneMove::CRLF),
            _ => take(self),
        }
    }

    /// The move, if the first line of `text` has this shape, and what follows that line.
    #[inline(always)]
    pub fn read<'a>(&self, text: &'a [u8]) -> Option<(Cell, &'a [u8])> {
        let chunk = text.first_chunk().filter(|chunk| self.pattern.fits(chunk))?;
        // The offsets are under `CHUNK` already. `%` only lets the compiler drop the bounds checks.
        let [row, column] = self.digits;
        Some((cell(chunk[row % CHUNK], chunk[column % CHUNK])?, &text[self.length % CHUNK..]))
    }
}

impl LineShapes {
    pub fn new(syntax: Syntax) -> LineShapes {
        let lone_move = LoneMove { pattern: Pattern::NEVER, length: 0, digits: [0; 2] };
        LineShapes { syntax, by_length: Vec::new(), lone_move, lone_star: (Pattern::NEVER, 0) }
    }

    /// Puts the moves of the first line of `text` in `cells`. Returns what else is known of that
    /// line, and what follows it. `None` leaves the line to the general parser.
    #[inline(always)]
    pub fn read<'a>(
        &mut self,
        text: &'a [u8],
        cells: &mut Vec<Cell>,
    ) -> Option<(KnownLine, &'a [u8])> {
        cells.clear();
        let (star, length) = self.lone_star;
        if star.fits(text.first_chunk()?) {
            return Some((KnownLine { ends_game: true, is_list: false }, &text[length..]));
        }
        self.read_by_length(text, cells)
    }

    #[inline(never)]
    fn read_by_length<'a>(
        &mut self,
        text: &'a [u8],
        cells: &mut Vec<Cell>,
    ) -> Option<(KnownLine, &'a [u8])> {
        // A lone CR ends a line too, even inside a comment.
        let end = memchr::memchr2(b'\n', b'\r', &text[..text.len().min(LONGEST_LINE)])?;
        let length = match text[end..] {
            [b'\n', ..] => end + 1,
            [b'\r', b'\n', ..] => end + 2,
            _ => return None,
        };
        let chunks = text.as_chunks().0.get(..length.div_ceil(CHUNK))?;
        if self.by_length.len() <= length {
            self.by_length.resize_with(length + 1, Vec::new);
        }
        let shapes = &mut self.by_length[length];
        let fits =
            |shape: &LineShape| shape.patterns.iter().zip(chunks).all(|(p, chunk)| p.fits(chunk));
        let shape = match shapes.iter().position(fits) {
            Some(index) => &shapes[index],
            None if shapes.len() == SHAPES_OF_A_LENGTH || starts_with_a_word(text) => return None,
            None => {
                shapes.push(LineShape::of(&text[..length], self.syntax)?);
                shapes.last()?
            }
        };
        for &[row, column] in &shape.moves {
            cells.push(cell(text[row], text[column])?);
        }
        let pattern = shape.patterns[0];
        match (&shape.moves[..], shape.ends_game) {
            _ if length >= CHUNK || shape.is_list || shape.has_a_comment => {}
            (&[digits], false) => self.lone_move = LoneMove { pattern, length, digits },
            ([], true) => self.lone_star = (pattern, length),
            _ => {}
        }
        Some((KnownLine { ends_game: shape.ends_game, is_list: shape.is_list }, &text[length..]))
    }
}

impl LineShape {
    /// `line` includes its LF.
    #[cold]
    pub fn of(line: &[u8], syntax: Syntax) -> Option<LineShape> {
        let content = line.strip_suffix(b"\r\n").or(line.strip_suffix(b"\n"))?;
        let text = if syntax == Syntax::Exact { content } else { strip_boms(content) };
        let mut parsed = Moves::default();
        if text.contains(&b'\r') || syntax.parse(text, &mut parsed).is_err() {
            return None;
        }
        // A comment's words are no part of the shape. Only its `#` and the space after that are.
        let comment = &text[without_comment(text).len()..];
        let words = comment.iter().position(|&byte| byte == b' ').map(|at| comment.len() - at - 1);
        let fixed = words.map_or(line, |words| &line[..content.len() - words]);
        // Each row and column is one digit, so the line's first digits are the moves'.
        let digits = (0..line.len()).filter(|&offset| line[offset].is_ascii_digit());
        let digits: Vec<usize> = digits.take(2 * parsed.squares.len()).collect();
        Some(LineShape {
            patterns: fixed.chunks(CHUNK).map(Pattern::of).collect(),
            moves: digits.as_chunks().0.to_vec(),
            ends_game: parsed.ends_game,
            is_list: parsed.is_list,
            has_a_comment: words.is_some(),
        })
    }
}

/// The bits of `byte` that are the same in every text of one shape.
pub(super) const fn fixed_bits(byte: u8) -> u8 {
    if byte.is_ascii_digit() { !DIGIT_BITS } else { u8::MAX }
}

/// The cell of two digits from 0 to 3, or `None` if either is 0.
#[inline(always)]
pub(super) fn cell(row: u8, column: u8) -> Option<Cell> {
    const fn index(row: u8, column: u8) -> usize {
        4 * row as usize + column as usize
    }
    // It has room for any two bytes, which spares masking them.
    static CELLS: [Option<Cell>; index(u8::MAX, u8::MAX) + 1] = {
        let (mut table, mut number) = ([None; _], 0);
        while number < Cell::ALL.len() {
            let cell = Cell::ALL[number];
            table[index(b'0' + cell.row(), b'0' + cell.column())] = Some(cell);
            number += 1;
        }
        table
    };
    CELLS[index(row, column)]
}
