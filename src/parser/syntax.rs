//! The three ways in which the judge can be asked to read a playlist.

use super::{
    Moves, Problem, SyntaxError, parse_line,
    token::{Token, tokens},
};
use crate::text::excerpt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    Any,
    /// Only the exercise's own form: `r.c` or `*`.
    Exact,
    /// Each line is a game, with or without its `*`.
    GameALine,
}

impl Syntax {
    /// Reads the moves of `line`, for the 3×3 board.
    pub fn parse(self, line: &[u8], moves: &mut Moves) -> Result<(), SyntaxError> {
        if self == Syntax::Exact {
            check_exact(line)?;
        }
        parse_line(line, 3, moves)?;
        if self == Syntax::GameALine {
            // `[]` is a game of no moves, where a blank line is nothing.
            let opens_a_game = |(_, token)| matches!(token, Token::Digit | Token::Open(_));
            moves.ends_game |= tokens(line).any(opens_a_game);
        }
        Ok(())
    }
}

fn check_exact(line: &[u8]) -> Result<(), SyntaxError> {
    let offset = match line {
        [b'*'] | [b'0'..=b'9', b'.', b'0'..=b'9'] => return Ok(()),
        [b'0'..=b'9', b'.', b'0'..=b'9', ..] => 3,
        [b'0'..=b'9', b'.', ..] => 2,
        [b'0'..=b'9' | b'*', ..] => 1,
        _ => 0,
    };
    Err(SyntaxError { column: offset + 1, problem: Problem::NotExact(excerpt(line)) })
}
