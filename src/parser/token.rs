use crate::text::{character_length, space_length};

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
        [b'a'..=b'z' | b'A'..=b'Z', ..] => (Token::Other, 1),
        _ => rare_token(text),
    }
}

fn rare_token(text: &[u8]) -> (Token, usize) {
    let starts_with = |symbols: &[&str]| symbols.iter().any(|s| text.starts_with(s.as_bytes()));
    match text {
        [b'#'] => (Token::End, 0),
        [b'#', ..] => {
            let hashes = text.iter().take_while(|&&byte| byte == b'#').count();
            let is_a_comment = space_length(&text[hashes..]).is_some();
            // The whole run is one token, so that its last `#` does not pass for a lone one.
            if is_a_comment { (Token::End, 0) } else { (Token::Other, hashes) }
        }
        _ if starts_with(&["→"]) => (Token::Arrow, 3),
        _ if starts_with(&["“", "”"]) => (Token::Quote(b'"'), 3),
        _ if starts_with(&["‘", "’"]) => (Token::Quote(b'\''), 3),
        _ => space_length(text)
            .map_or((Token::Other, character_length(text)), |len| (Token::Space, len)),
    }
}

/// Each token before the comment, with its length.
pub fn tokens(mut text: &[u8]) -> impl Iterator<Item = (Token, usize)> {
    std::iter::from_fn(move || {
        let (token, len) = token(text);
        text = &text[len..];
        (token != Token::End).then_some((token, len))
    })
}

pub fn without_comment(line: &[u8]) -> &[u8] {
    if line.contains(&b'#') { &line[..tokens(line).map(|(_, len)| len).sum()] } else { line }
}
