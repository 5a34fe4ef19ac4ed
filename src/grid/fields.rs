//! A line to fields: the texts between its separators, brackets and quotes.

use std::ops::Range;

use crate::parser::{Token, token};

const BARS: [&str; 4] = ["|", "│", "┃", "║"];

/// A blank field holds a place too. That is how an empty cell is written in CSV.
pub struct Field {
    pub span: Range<usize>,
    pub is_quoted: bool,
}

/// What stands between two fields.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Edge {
    LineEnd,
    Separator,
    Open,
    Close,
    Quote,
}

/// Calls `take` with each field of `line`, which has no comment.
pub fn split(line: &[u8], mut take: impl FnMut(Field)) {
    // Beside another separator, a tab is only padding.
    let tabs_separate = line.contains(&b'\t')
        && has_no(line, |edge, token| edge == Edge::Separator && token != Token::Tab);
    let (mut left, mut start, mut at) = (Edge::LineEnd, 0, 0);
    let mut follows_a_list = false;
    // Quotes around several fields only wrap them, as brackets do.
    let mut wrapping_quote = None;
    loop {
        let (edge, token, length) = edge_at(&line[at..]);
        let Some(mut right) = edge.filter(|_| tabs_separate || token != Token::Tab) else {
            at += length;
            continue;
        };
        let mut quoted = None;
        if right == Edge::Quote {
            match closing_quote(line, at + length, token) {
                _ if wrapping_quote.take_if(|quote| *quote == token).is_some() => {
                    right = Edge::Close
                }
                Some(closing) => quoted = Some((at + length..closing.start, closing.end)),
                None => (right, wrapping_quote) = (Edge::Open, Some(token)),
            }
        }
        let text = &line[start..at];
        let is_blank = trimmed(text).is_empty();
        let holds_a_place = match (left, right) {
            (Edge::Close | Edge::Quote, _) | (_, Edge::Open | Edge::Quote) => false,
            // `[1, 2,]` has a trailing comma, but Java prints an empty last cell as `[X,  ]`.
            (Edge::Separator, Edge::Close) => !text.is_empty(),
            (Edge::LineEnd, Edge::Close) => false,
            (Edge::Open, Edge::LineEnd) => false,
            _ => !follows_a_list,
        };
        if !is_blank || holds_a_place {
            take(Field { span: start..at, is_quoted: false });
        }
        follows_a_list =
            right == Edge::Close || follows_a_list && is_blank && right == Edge::Separator;
        at += length;
        if let Some((span, end)) = quoted {
            take(Field { span, is_quoted: true });
            at = end;
        }
        if right == Edge::LineEnd {
            return;
        }
        (left, start) = (right, at);
    }
}

/// The quote that closes one field. A text with two separators is a row or more, not a field.
fn closing_quote(line: &[u8], mut at: usize, quote: Token) -> Option<Range<usize>> {
    let mut separators = 0;
    while separators < 2 {
        match edge_at(&line[at..]) {
            (_, token, length) if token == quote => return Some(at..at + length),
            (Some(Edge::LineEnd | Edge::Open), ..) => return None,
            (edge, _, length) => {
                separators += usize::from(edge == Some(Edge::Separator));
                at += length;
            }
        }
    }
    None
}

/// The edge that starts `text`, if one does, with its token and its length.
#[inline]
fn edge_at(text: &[u8]) -> (Option<Edge>, Token, usize) {
    if text.first().is_some_and(u8::is_ascii_alphanumeric) {
        return (None, Token::Other, 1);
    }
    let (token, length) = token(text);
    let edge = match token {
        Token::End => Edge::LineEnd,
        Token::Comma | Token::Semicolon | Token::Tab => Edge::Separator,
        Token::Open(_) => Edge::Open,
        Token::Close(_) => Edge::Close,
        Token::Quote(_) => Edge::Quote,
        Token::Other if text.starts_with(b"/") => Edge::Separator,
        Token::Other => return (bar(text).map(|_| Edge::Separator), token, bar(text).unwrap_or(1)),
        _ => return (None, token, length),
    };
    (Some(edge), token, length)
}

/// The length of the vertical bar that starts `text`, if one does.
fn bar(text: &[u8]) -> Option<usize> {
    BARS.iter().find(|bar| text.starts_with(bar.as_bytes())).map(|bar| bar.len())
}

fn has_no(mut text: &[u8], is_such: impl Fn(Edge, Token) -> bool) -> bool {
    loop {
        match edge_at(text) {
            (Some(Edge::LineEnd), ..) => return true,
            (Some(edge), token, _) if is_such(edge, token) => return false,
            (.., length) => text = &text[length..],
        }
    }
}

pub fn has_bars(line: &[u8]) -> bool {
    line.contains(&b'|') || !line.is_ascii() && (0..line.len()).any(|at| bar(&line[at..]).is_some())
}

pub fn has_brackets(line: &[u8]) -> bool {
    line.iter().any(|byte| matches!(byte, b'(' | b')' | b'[' | b']' | b'{' | b'}'))
}

/// Whether `text` could be part of a field wherever it stood.
pub fn is_plain(text: &[u8]) -> bool {
    has_no(text, |_, _| true) && !text.iter().any(|&byte| byte == b'#' || byte == b' ')
}

/// `text` without the spaces around it.
pub fn trimmed(mut text: &[u8]) -> &[u8] {
    while let Some(length) = crate::input::space_len(text) {
        text = &text[length..];
    }
    text.trim_ascii_end()
}
