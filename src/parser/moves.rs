//! The general parser: moves, the gaps between them, and the `*`.

use std::ops::Range;

use super::{
    Problem, SyntaxError,
    token::{Token, token},
};
use crate::{rules::Square, text};

/// Keeps a line of nothing but brackets from taking many times its size in memory.
const NESTING_LIMIT: usize = 100;

/// What one line holds. It is reused from line to line, to save an allocation.
#[derive(Debug, Default)]
pub struct Moves {
    pub squares: Vec<Square>,
    pub ends_game: bool,
    /// Room for [`Parser::unclosed`].
    brackets: Vec<(usize, u8)>,
}

/// Reads the moves of `line` for a board of `size` by `size`.
pub fn parse_line(line: &[u8], size: u8, moves: &mut Moves) -> Result<(), SyntaxError> {
    moves.squares.clear();
    moves.ends_game = false;
    moves.brackets.clear();
    let mut parser = Parser { line, at: 0, size, unclosed: std::mem::take(&mut moves.brackets) };
    let parsed = parser.line(moves);
    moves.brackets = parser.unclosed;
    parsed.map_err(|error| match memchr::memchr(0, line) {
        Some(nul) => SyntaxError { column: text::column(line, nul), problem: Problem::Binary },
        None => error,
    })
}

struct Parser<'a> {
    line: &'a [u8],
    at: usize,
    size: u8,
    /// The offset of each open bracket or quote, and the byte that closes it.
    unclosed: Vec<(usize, u8)>,
}

struct Move {
    square: Square,
    start: usize,
    joiner: Token,
    /// A bracket or quote opens just before it.
    opened: bool,
}

/// All that stands before, between or after moves.
#[derive(Default)]
struct Gap {
    /// The first comma, semicolon or arrow, or else `Space` for white space.
    separator: Option<Token>,
    /// The offsets of the first separator other than white space, and of the first arrow.
    punctuation: Option<usize>,
    arrow: Option<usize>,
    /// The offset of a second separator, or of a pair of brackets or quotes around nothing.
    empty_cell: Option<usize>,
    tabs: usize,
    starts_with_closer: bool,
    ends_with_opener: bool,
}

impl Parser<'_> {
    fn line(&mut self, moves: &mut Moves) -> Result<(), SyntaxError> {
        let mut previous: Option<Move> = None;
        // The previous move follows its own joiner, so it has to be bracketed.
        let mut must_close: Option<usize> = None;
        loop {
            let gap = self.gap()?;
            if let Some(start) = must_close.take().filter(|_| !gap.starts_with_closer) {
                return Err(self.quoting(start..self.line.len(), Problem::Ambiguous));
            }
            match self.peek() {
                Token::End => return self.end(&gap),
                _ if moves.ends_game => return Err(self.quoting_rest(Problem::AfterStar)),
                Token::Star => {
                    self.check_gap(&gap, previous.is_some())?;
                    moves.ends_game = true;
                    self.at += 1;
                }
                Token::Digit | Token::Quote(_) => {
                    self.check_gap(&gap, previous.is_some())?;
                    let next = self.one_move(gap.ends_with_opener)?;
                    if let Some(previous) = previous {
                        must_close = self.check_neighbours(&previous, &gap, &next)?;
                    }
                    moves.squares.push(next.square);
                    previous = Some(next);
                }
                _ => return Err(self.quoting_rest(Problem::Stray)),
            }
        }
    }

    /// Reads up to the next number, star or stray text.
    fn gap(&mut self) -> Result<Gap, SyntaxError> {
        let mut gap = Gap::default();
        let mut only_spaces = true;
        loop {
            let (token, len) = token(&self.line[self.at..]);
            let awaited = self.unclosed.last().map(|&(_, closer)| closer);
            match token {
                Token::Space | Token::Tab => {
                    gap.separator.get_or_insert(Token::Space);
                    gap.tabs += usize::from(token == Token::Tab);
                    self.at += len;
                    continue;
                }
                Token::Comma | Token::Semicolon | Token::Arrow => {
                    if gap.punctuation.is_some() {
                        gap.empty_cell.get_or_insert(self.at);
                    } else {
                        (gap.separator, gap.punctuation) = (Some(token), Some(self.at));
                    }
                    if token == Token::Arrow {
                        gap.arrow.get_or_insert(self.at);
                    }
                    gap.ends_with_opener = false;
                }
                Token::Close(closer) | Token::Quote(closer) if awaited == Some(closer) => {
                    self.unclosed.pop();
                    gap.starts_with_closer |= only_spaces;
                    // `[] *` is a game of no moves; `1.1 [] 2.2` has lost one.
                    if std::mem::take(&mut gap.ends_with_opener) {
                        gap.empty_cell.get_or_insert(self.at);
                    }
                }
                Token::Close(_) => {
                    return Err(self.quoting(self.at..self.at + len, Problem::Unpaired));
                }
                Token::Quote(_) if self.quoted_digits().is_some() => return Ok(gap),
                Token::Open(_) | Token::Quote(_) if self.unclosed.len() == NESTING_LIMIT => {
                    return Err(self.error(self.at, Problem::TooDeep(NESTING_LIMIT)));
                }
                Token::Open(closer) | Token::Quote(closer) => {
                    self.unclosed.push((self.at, closer));
                    gap.ends_with_opener = true;
                }
                _ => return Ok(gap),
            }
            only_spaces = false;
            self.at += len;
        }
    }

    /// Checks the gap before a move or a star.
    fn check_gap(&self, gap: &Gap, follows_move: bool) -> Result<(), SyntaxError> {
        let empty_cell = match (follows_move, self.peek()) {
            (true, _) if gap.separator.is_none() => {
                return Err(self.quoting_rest(Problem::Touching));
            }
            (true, _) if gap.tabs > 1 && gap.punctuation.is_none() => Some(self.at),
            (true, _) => gap.empty_cell,
            (false, _) if gap.arrow.is_some() => return self.check_no_arrow(gap),
            (false, Token::Star) => gap.punctuation,
            (false, _) => gap.punctuation.or(gap.empty_cell),
        };
        empty_cell.map_or(Ok(()), |offset| Err(self.error(offset, Problem::EmptyCell)))
    }

    fn check_no_arrow(&self, gap: &Gap) -> Result<(), SyntaxError> {
        gap.arrow.map_or(Ok(()), |offset| Err(self.error(offset, Problem::LooseArrow)))
    }

    /// Checks that two moves can be told apart. If that depends on a bracket closing after
    /// the second, returns where the first starts.
    fn check_neighbours(
        &self,
        first: &Move,
        gap: &Gap,
        second: &Move,
    ) -> Result<Option<usize>, SyntaxError> {
        if first.joiner != second.joiner {
            Err(self.quoting(second.start..self.at, Problem::MixedJoiners))
        } else if gap.separator != Some(first.joiner) {
            Ok(None)
        } else if first.opened && gap.starts_with_closer && second.opened {
            Ok(Some(first.start))
        } else {
            Err(self.quoting(first.start..self.line.len(), Problem::Ambiguous))
        }
    }

    fn end(&self, gap: &Gap) -> Result<(), SyntaxError> {
        self.check_no_arrow(gap)?;
        self.unclosed.last().map_or(Ok(()), |&(offset, _)| {
            let len = token(&self.line[offset..]).1;
            Err(self.quoting(offset..offset + len, Problem::Unpaired))
        })
    }

    fn one_move(&mut self, opened: bool) -> Result<Move, SyntaxError> {
        let start = self.at;
        let (Some(row), Some(joiner), Some(column)) = (self.number(), self.joiner(), self.number())
        else {
            return Err(self.quoting(start..self.line.len(), Problem::HalfMove));
        };
        let square =
            Square { row: self.coordinate(row, start)?, column: self.coordinate(column, start)? };
        Ok(Move { square, start, joiner, opened })
    }

    /// The span of a number's digits. Spreadsheets may put quotes around each number.
    fn number(&mut self) -> Option<Range<usize>> {
        let bare = self.digits(self.at).map(|digits| (digits.end, digits));
        let (end, digits) = bare.or_else(|| self.quoted_digits())?;
        self.at = end;
        Some(digits)
    }

    fn digits(&self, start: usize) -> Option<Range<usize>> {
        let count = self.line[start..].iter().take_while(|byte| byte.is_ascii_digit()).count();
        (count > 0).then_some(start..start + count)
    }

    /// Where a number in quotes ends, and the span of its digits.
    fn quoted_digits(&self) -> Option<(usize, Range<usize>)> {
        let (opener @ Token::Quote(_), len) = token(&self.line[self.at..]) else { return None };
        let digits = self.digits(self.at + len)?;
        let (closer, len) = token(&self.line[digits.end..]);
        (closer == opener).then_some((digits.end + len, digits))
    }

    fn joiner(&mut self) -> Option<Token> {
        if let [b'0'..=b'9', b'.', b'0'..=b'9', ..] = self.line[self.at.saturating_sub(1)..] {
            self.at += 1;
            return Some(Token::Dot);
        }
        let spaced = self.skip_spaces();
        match self.peek() {
            joiner @ (Token::Comma | Token::Semicolon) => {
                self.at += 1;
                self.skip_spaces();
                Some(joiner)
            }
            _ => spaced.then_some(Token::Space),
        }
    }

    /// The value of `digits`, in the move that starts at `start` and has just been read.
    fn coordinate(&self, digits: Range<usize>, start: usize) -> Result<u8, SyntaxError> {
        let digits = &self.line[digits];
        let value =
            digits.iter().fold(0u8, |n, digit| n.saturating_mul(10).saturating_add(digit - b'0'));
        let span = start..self.at;
        match value {
            0 => Err(self.quoting(span, |text| Problem::Zero(text, self.size))),
            _ if value > self.size => {
                Err(self.quoting(span, |text| Problem::OffBoard(text, self.size)))
            }
            _ if digits.starts_with(b"0") => Err(self.quoting(span, Problem::LeadingZero)),
            _ => Ok(value),
        }
    }

    fn skip_spaces(&mut self) -> bool {
        let start = self.at;
        while let (Token::Space | Token::Tab, len) = token(&self.line[self.at..]) {
            self.at += len;
        }
        self.at > start
    }

    fn peek(&self) -> Token {
        token(&self.line[self.at..]).0
    }

    #[cold]
    fn error(&self, offset: usize, problem: Problem) -> SyntaxError {
        SyntaxError { column: text::column(self.line, offset), problem }
    }

    #[cold]
    fn quoting(&self, span: Range<usize>, problem: impl Fn(String) -> Problem) -> SyntaxError {
        self.error(span.start, problem(text::excerpt(self.line[span].trim_ascii_end())))
    }

    fn quoting_rest(&self, problem: fn(String) -> Problem) -> SyntaxError {
        self.quoting(self.at..self.line.len(), problem)
    }
}
