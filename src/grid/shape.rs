//! Reduces a line to its shape: one byte for each cell, space or separator.
//!
//! `["X",null],["","O"]` has the shape `X,., ,O`. A character that is no symbol is a `?`.

use super::symbols::{is_spoilt, traits_of};
use super::{Fault, GridError, Symbols};
use crate::parser::{Token, token};

pub const BRACKETS: &str = "([{";

/// The shape of `text`, and an error for the first bad character or mix of letters and digits.
pub fn of(text: &[u8], symbols: &Symbols) -> (Vec<u8>, Option<GridError>) {
    // Beside another separator a tab is only padding, and so is one that only indents.
    let indent = text.iter().take_while(|&&byte| byte == b'\t').count();
    let has = |characters| Characters::of(&text[indent..]).has_any(characters);
    let is_tabbed = text.contains(&b'\t') && !has(",;/|") && (has("\t") || !has(" ["));
    // The comma after a list ends no cell.
    let last = text.iter().rposition(|byte| !b",; \t".contains(byte));
    let end = last.filter(|&at| b")]}".contains(&text[at])).map_or(text.len(), |at| at + 1);

    let (mut shape, mut error, mut seen) = (Vec::with_capacity(end), None, 0);
    let (mut at, mut open_quotes, mut follows_a_close) = (0, Vec::new(), false);
    while at < end {
        let (token, mut length) = match text[at..] {
            [b';' | b'/' | b'|', ..] => (Token::Comma, 1),
            [b'\t', ..] => (if is_tabbed { Token::Comma } else { Token::Space }, 1),
            [0xe2, ..] if starts_with_a_box_bar(&text[at..]) => (Token::Comma, 3),
            _ => token(&text[at..]),
        };
        let opening = open_quotes.iter().position(|&(quote, _)| quote == token);
        let closed_quote = opening.and_then(|opening| open_quotes.drain(opening..).next());
        match (token, closed_quote) {
            (_, Some((_, start))) => close_quote(&mut shape, start),
            (Token::Comma, _) => shape.push(b','),
            (Token::Space, _) => shape.extend((!follows_a_close).then_some(b' ')),
            (Token::Close(_), _) => _ = shape.pop_if(|last| *last == b','),
            (Token::Open(_), _) => open_field(&mut shape, follows_a_close),
            (Token::Quote(_), _) => {
                open_field(&mut shape, follows_a_close);
                open_quotes.push((token, shape.len()));
            }
            _ => {
                let cell;
                (cell, length) = symbols.first_in(&text[at..]);
                shape.extend(follows_a_close.then_some(b','));
                shape.push(cell);
                seen |= traits_of(&[cell]);
                if error.is_none() && is_spoilt(seen) {
                    let fault = match cell {
                        b'?' => symbols.unexpected(&text[at..at + length]),
                        _ => Fault::LettersAndDigits,
                    };
                    error = Some(GridError::at(text, at, fault));
                }
            }
        }
        let closes = closed_quote.is_some() || matches!(token, Token::Close(_));
        follows_a_close = closes || follows_a_close && token == Token::Space;
        at += length;
    }
    // Bars at both ends of three fields, or of nine, are a border.
    if let [b',', inside @ .., b','] = shape.trim_ascii()
        && Characters::of(text).has_any("|")
        && matches!(fields(inside).count(), 3 | 9..)
    {
        return (inside.to_vec(), error);
    }
    (shape, error)
}

/// A bracket or a quote starts a field, and the spaces before it are no part of any.
fn open_field(shape: &mut Vec<u8>, follows_a_close: bool) {
    if !follows_a_close {
        shape.truncate(shape.trim_ascii_end().len());
    }
    if follows_a_close || shape.last().is_some_and(|&last| last != b',') {
        shape.push(b',');
    }
}

/// `""` is a blank field, and quoted words are one field. In a quoted row or board, such as
/// `"X O"`, each space is an empty cell.
fn close_quote(shape: &mut Vec<u8>, start: usize) {
    match shape.get_mut(start..).unwrap_or_default() {
        [] => shape.push(b' '),
        quoted if quoted.contains(&b'?') && fields(quoted).count() < 9 => quoted.fill(b'?'),
        quoted if matches!(quoted.len(), 3 | 9) && !quoted.contains(&b',') => {
            quoted.iter_mut().filter(|byte| **byte == b' ').for_each(|byte| *byte = b'.');
        }
        _ => {}
    }
}

/// The fields of a shape, blank ones too, since that is how CSV writes an empty cell.
pub fn fields(shape: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    shape.split(|&byte| byte == b',')
}

/// The cells that have a symbol. A bad character counts, to tell a spoilt row from a spoilt grid.
pub fn written(shape: &[u8]) -> impl Iterator<Item = u8> {
    shape.iter().copied().filter(|byte| !matches!(byte, b' ' | b','))
}

/// The cells of one field, which is an empty cell if it is blank.
pub fn cells_in(field: &[u8]) -> impl Iterator<Item = u8> {
    written(field).chain(written(field).next().is_none().then_some(b' '))
}

/// One byte for each field, unless one of them holds several cells.
pub fn cell_of_each_field(shape: &[u8]) -> Option<Vec<u8>> {
    let cells: Vec<u8> = fields(shape).flat_map(cells_in).collect();
    (cells.len() == fields(shape).count()).then_some(cells)
}

/// Whether a blank field splits a group of three symbols, and so is a cell and no row's end.
pub fn has_a_gap(shape: &[u8]) -> bool {
    let mut before = 0;
    fields(shape).any(|field| {
        before += written(field).count();
        field.trim_ascii().is_empty() && before % 3 != 0
    })
}

/// Whether it is three boxes with any marks in their middles, as in `[ X ][   ][ O ]`.
pub fn is_boxed(shape: &[u8]) -> bool {
    matches!(shape, [b' ', _, b' ', b',', b' ', _, b' ', b',', b' ', _, b' '])
}

/// The ASCII characters of a text, as bits. A bar such as `│` counts as `|`.
#[derive(Clone, Copy)]
pub struct Characters(u128);

impl Characters {
    pub fn of(text: &[u8]) -> Characters {
        let bit = |at: usize| match text[at] {
            ascii @ ..128 => 1 << ascii,
            _ => u128::from(starts_with_a_box_bar(&text[at..])) << b'|',
        };
        Characters((0..text.len()).fold(0, |bits, at| bits | bit(at)))
    }

    #[inline]
    pub fn has_any(self, ascii: &str) -> bool {
        ascii.bytes().any(|character| self.0 >> character & 1 == 1)
    }
}

fn starts_with_a_box_bar(text: &[u8]) -> bool {
    ["│", "┃", "║"].iter().any(|bar| text.starts_with(bar.as_bytes()))
}

/// Whether a bracket opens in the first field of `text`, as in `[1, 1` or `array([1, 1`.
pub fn starts_a_list(text: &[u8]) -> bool {
    let first = text.trim_ascii_start().iter().find(|byte| b"([{,;|\t\"'".contains(byte));
    matches!(first, Some(b'(' | b'[' | b'{'))
}
