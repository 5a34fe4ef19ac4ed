//! Cuts a line into words, quoted texts, brackets, separators and spaces.

use std::ops::Range;

use super::symbols::character_length;
use crate::parser::{Token, token};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Piece {
    Word,
    /// With the span of what is inside the quotes.
    Quoted(Range<usize>),
    Open,
    Close,
    /// `,`, `;`, `/`, a tab, or `|` for any bar.
    Separator(u8),
    Space,
}

/// Each piece of `text[span]`, with its own span in `text`.
pub fn pieces(text: &[u8], span: Range<usize>) -> impl Iterator<Item = (Piece, Range<usize>)> {
    let text = &text[..span.end];
    let mut at = span.start;
    std::iter::from_fn(move || {
        let start = at;
        let (piece, end) = match punctuation(text.get(at..).filter(|rest| !rest.is_empty())?) {
            Some((piece, length)) => (piece, at + length),
            None => quoted(text, at).unwrap_or_else(|| (Piece::Word, end_of_word(text, at))),
        };
        at = end;
        Some((piece, start..end))
    })
}

fn punctuation(text: &[u8]) -> Option<(Piece, usize)> {
    match (text, token(text)) {
        (&[separator @ (b',' | b';' | b'/' | b'|' | b'\t'), ..], _) => {
            Some((Piece::Separator(separator), 1))
        }
        (_, (Token::Space, length)) => Some((Piece::Space, length)),
        (_, (Token::Open(_), length)) => Some((Piece::Open, length)),
        (_, (Token::Close(_), length)) => Some((Piece::Close, length)),
        _ => {
            let bar = ["│", "┃", "║"].into_iter().find(|bar| text.starts_with(bar.as_bytes()))?;
            Some((Piece::Separator(b'|'), bar.len()))
        }
    }
}

fn end_of_word(text: &[u8], mut at: usize) -> usize {
    while at < text.len() && punctuation(&text[at..]).is_none() {
        at += character_length(&text[at..]);
    }
    at
}

/// The text in quotes that starts at `start`, and its end. As in CSV, two quotes stand for one.
fn quoted(text: &[u8], start: usize) -> Option<(Piece, usize)> {
    let (quote @ Token::Quote(_), length) = token(&text[start..]) else { return None };
    let inside = start + length;
    let mut at = inside;
    while at < text.len() {
        let length = character_length(&text[at..]);
        if token(&text[at..]).0 != quote {
            at += length;
        } else if token(&text[at + length..]).0 == quote {
            at += length + character_length(&text[at + length..]);
        } else {
            return Some((Piece::Quoted(inside..at), at + length));
        }
    }
    None
}

/// How many more brackets `text` opens than it closes.
pub fn brackets_opened(text: &[u8]) -> isize {
    let change =
        |(piece, _)| isize::from(piece == Piece::Open) - isize::from(piece == Piece::Close);
    pieces(text, 0..text.len()).map(change).sum()
}

/// The span between the bars at both ends of `text`, if it has them.
pub fn inside_border(text: &[u8]) -> Option<Range<usize>> {
    let mut solid = pieces(text, 0..text.len()).filter(|(piece, _)| *piece != Piece::Space);
    match (solid.next()?, solid.last()?) {
        ((Piece::Separator(b'|'), first), (Piece::Separator(b'|'), last)) => {
            Some(first.end..last.start)
        }
        _ => None,
    }
}
