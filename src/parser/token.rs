use crate::input::space_len;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    Digit,
    Dot,
    Space,
    Tab,
    Comma,
    Semicolon,
    Arrow,
    Star,
    /// Brackets carry the closing byte of their kind.
    Open(u8),
    Close(u8),
    /// Curly quotes stand as their straight forms.
    Quote(u8),
    Other,
    /// The end of the line, or the start of a comment.
    End,
}

/// The token that starts `text`, and its length in bytes.
#[inline(always)]
pub fn token(text: &[u8]) -> (Token, usize) {
    match *text {
        [] => (Token::End, 0),
        [b'0'..=b'9', ..] => (Token::Digit, 1),
        [b'.', ..] => (Token::Dot, 1),
        [b' ', ..] => (Token::Space, 1),
        [b'\t', ..] => (Token::Tab, 1),
        [b',', ..] => (Token::Comma, 1),
        [b';', ..] => (Token::Semicolon, 1),
        [b'*', ..] => (Token::Star, 1),
        [b'-', b'>', ..] => (Token::Arrow, 2),
        [b'(', ..] => (Token::Open(b')'), 1),
        [b'[', ..] => (Token::Open(b']'), 1),
        [b'{', ..] => (Token::Open(b'}'), 1),
        [byte @ (b')' | b']' | b'}'), ..] => (Token::Close(byte), 1),
        [byte @ (b'"' | b'\''), ..] => (Token::Quote(byte), 1),
        _ => rare_token(text),
    }
}

fn rare_token(text: &[u8]) -> (Token, usize) {
    let starts_with = |symbols: &[&str]| symbols.iter().any(|s| text.starts_with(s.as_bytes()));
    match text {
        [b'#'] | [b'#', b'#', ..] => (Token::End, 0),
        [b'#', rest @ ..] if space_len(rest).is_some() => (Token::End, 0),
        _ if starts_with(&["→"]) => (Token::Arrow, 3),
        _ if starts_with(&["“", "”"]) => (Token::Quote(b'"'), 3),
        _ if starts_with(&["‘", "’"]) => (Token::Quote(b'\''), 3),
        _ => space_len(text).map_or((Token::Other, 1), |len| (Token::Space, len)),
    }
}

/// Each token before the comment, with its offset.
pub fn tokens(line: &[u8]) -> impl Iterator<Item = (usize, Token)> {
    let mut next = 0;
    std::iter::from_fn(move || {
        let (offset, (token, len)) = (next, token(&line[next..]));
        next += len;
        (token != Token::End).then_some((offset, token))
    })
}

pub fn without_comment(line: &[u8]) -> &[u8] {
    if !line.contains(&b'#') {
        return line;
    }
    let end = tokens(line).last().map(|(offset, _)| offset + token(&line[offset..]).1);
    &line[..end.unwrap_or(0)]
}
