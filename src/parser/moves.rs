//! The general parser: moves, the gaps between them, and the `*`.

use std::ops::Range;

use super::{PlaylistError, Problem, Token, token};
use crate::rules::Square;
use crate::text;

/// Keeps a line of nothing but brackets from taking many times its size in memory.
const NESTING_LIMIT: usize = 100;

/// What one line holds. It is reused from line to line, to save allocations.
#[derive(Debug, Default)]
pub struct Moves {
    pub squares: Vec<Square>,
    pub ends_game: bool,
    /// The moves are a list in brackets, which is a whole game.
    pub is_list: bool,
    unclosed: Vec<Opener>,
}

impl Moves {
    /// Whether the line was blank, a comment or an empty row.
    pub fn is_nothing(&self) -> bool {
        self.squares.is_empty() && !self.ends_game && !self.is_list
    }
}

/// A bracket or a quote that is still open.
#[derive(Debug)]
struct Opener {
    span: Range<usize>,
    closer: u8,
    moves_before: usize,
}

/// Reads the moves of `line` for a board of `size` by `size`. An error calls it line 1.
pub fn parse_line(line: &[u8], size: u8, moves: &mut Moves) -> Parsed<()> {
    moves.squares.clear();
    moves.ends_game = false;
    moves.is_list = false;
    moves.unclosed.clear();
    let mut parser = Parser { line, at: 0, size, moves, last_closed: None, list: None };
    parser.line().map_err(|error| match memchr::memchr(0, line) {
        Some(nul) => PlaylistError::new(1, text::column(line, nul), Problem::Binary),
        None => error,
    })
}

/// Reads a line that must be one move.
pub fn parse_move(line: &[u8], size: u8) -> Parsed<Square> {
    let mut moves = Moves::default();
    parse_line(line, size, &mut moves)?;
    match moves.squares[..] {
        [square] if !moves.ends_game => Ok(square),
        _ => Err(PlaylistError::new(1, 1, Problem::NotOneMove)),
    }
}

type Parsed<T> = Result<T, PlaylistError>;

struct Parser<'a> {
    line: &'a [u8],
    at: usize,
    size: u8,
    moves: &'a mut Moves,
    /// The offset of the opener that was closed last.
    last_closed: Option<usize>,
    /// The offset of the first list, and how many moves it has.
    list: Option<(usize, usize)>,
}

/// How a move is written.
struct Move {
    start: usize,
    /// What stands between its row and its column.
    joiner: Token,
    follows_opener: bool,
}

/// All that stands before, between or after moves. An opener or a closer is a bracket or a quote.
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
    fn line(&mut self) -> Parsed<()> {
        let mut previous: Option<Move> = None;
        let mut gap = self.gap()?;
        while self.peek() != Token::End {
            self.check_next(&gap, previous.is_some())?;
            if self.peek() == Token::Star {
                self.moves.ends_game = true;
                self.at += 1;
                gap = self.gap()?;
            } else {
                let next = self.one_move(gap.ends_with_opener)?;
                gap = match previous {
                    Some(previous) => self.gap_after_pair(&previous, &gap, &next)?,
                    None => self.gap()?,
                };
                previous = Some(next);
            }
        }
        self.moves.is_list = self.list.is_some();
        match (gap.arrow, self.moves.unclosed.pop(), self.list) {
            (Some(arrow), ..) => Err(self.error(arrow, Problem::LooseArrow)),
            (_, Some(opener), _) => Err(self.quoting(opener.span, Problem::Unpaired)),
            (.., Some((start, count))) if count < self.moves.squares.len() => {
                Err(self.error(start, Problem::ListAndMore))
            }
            _ => Ok(()),
        }
    }

    /// Closes the last opener. Brackets are a list unless all they hold is one bare move or the `*`.
    /// So are several moves in quotes, inside brackets.
    fn close(&mut self) -> Parsed<()> {
        let Some(opener) = self.moves.unclosed.pop() else { return Ok(()) };
        let start = opener.span.start;
        let count = self.moves.squares.len() - opener.moves_before;
        let holds_a_pair = self.last_closed.is_some_and(|inner| inner > start);
        self.last_closed = Some(start);
        let is_a_list = match count {
            _ if !b")]}".contains(&opener.closer) => count > 1 && !self.moves.unclosed.is_empty(),
            0 => !self.moves.ends_game,
            1 => holds_a_pair,
            _ => true,
        };
        if is_a_list && self.list.get_or_insert((start, count)).0 < start {
            return Err(self.error(start, Problem::ListAndMore));
        }
        Ok(())
    }

    /// Reads up to the next number, star or stray text.
    #[inline(always)]
    fn gap(&mut self) -> Parsed<Gap> {
        let mut gap = Gap::default();
        let mut only_spaces = true;
        loop {
            let (token, len) = token(&self.line[self.at..]);
            let span = self.at..self.at + len;
            let awaited = self.moves.unclosed.last().map(|opener| opener.closer);
            match token {
                Token::Space | Token::Tab => {
                    gap.separator.get_or_insert(Token::Space);
                    gap.tabs += usize::from(token == Token::Tab);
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
                    self.close()?;
                    gap.starts_with_closer |= only_spaces;
                    // `[] *` is a game of no moves; `1.1 [] 2.2` has lost one.
                    if std::mem::take(&mut gap.ends_with_opener) {
                        gap.empty_cell.get_or_insert(self.at);
                    }
                }
                Token::Close(_) => return Err(self.quoting(span, Problem::Unpaired)),
                Token::Quote(_) if self.quoted_digits().is_some() => return Ok(gap),
                Token::Open(_) | Token::Quote(_) if self.moves.unclosed.len() == NESTING_LIMIT => {
                    return Err(self.error(self.at, Problem::TooDeep(NESTING_LIMIT)));
                }
                Token::Open(closer) | Token::Quote(closer) => {
                    let moves_before = self.moves.squares.len();
                    self.moves.unclosed.push(Opener { span, closer, moves_before });
                    gap.ends_with_opener = true;
                }
                _ => return Ok(gap),
            }
            only_spaces &= matches!(token, Token::Space | Token::Tab);
            self.at += len;
        }
    }

    /// Checks that a move or the star comes next, and that no move is missing in `gap`.
    fn check_next(&self, gap: &Gap, follows_move: bool) -> Parsed<()> {
        let refuse = |problem: fn(String) -> Problem| Err(self.quoting_from(self.at, problem));
        let empty_cell = match (self.peek(), gap.arrow) {
            _ if self.moves.ends_game => return refuse(Problem::AfterStar),
            (Token::Dot | Token::Other, _) => return refuse(Problem::Stray),
            _ if follows_move && gap.separator.is_none() => return refuse(Problem::Touching),
            _ if follows_move && gap.tabs > 1 && gap.punctuation.is_none() => Some(self.at),
            _ if follows_move => gap.empty_cell,
            (_, Some(arrow)) => return Err(self.error(arrow, Problem::LooseArrow)),
            (Token::Star, None) => gap.punctuation,
            (_, None) => gap.punctuation.or(gap.empty_cell),
        };
        empty_cell.map_or(Ok(()), |offset| Err(self.error(offset, Problem::EmptyCell)))
    }

    /// Reads the gap after `second`, and checks that the two moves can be told apart.
    fn gap_after_pair(&mut self, first: &Move, between: &Gap, second: &Move) -> Parsed<Gap> {
        if first.joiner != second.joiner {
            return Err(self.quoting(second.start..self.at, Problem::MixedJoiners));
        }
        if between.separator != Some(first.joiner) {
            return self.gap();
        }
        // The separator is also the joiner, so each move needs its own brackets: `(1,1),(2,2)`.
        if first.follows_opener && between.starts_with_closer && second.follows_opener {
            let after = self.gap()?;
            if after.starts_with_closer {
                return Ok(after);
            }
        }
        Err(self.quoting_from(first.start, Problem::Ambiguous))
    }

    fn one_move(&mut self, follows_opener: bool) -> Parsed<Move> {
        let start = self.at;
        let (Some(row), Some(joiner), Some(column)) = (self.number(), self.joiner(), self.number())
        else {
            return Err(self.quoting_from(start, Problem::HalfMove));
        };
        let (row, column) = (self.coordinate(row, start)?, self.coordinate(column, start)?);
        self.moves.squares.push(Square { row, column });
        Ok(Move { start, joiner, follows_opener })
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
    #[inline(always)]
    fn coordinate(&self, digits: Range<usize>, start: usize) -> Parsed<u8> {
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

    #[inline(always)]
    fn skip_spaces(&mut self) -> bool {
        let start = self.at;
        while let (Token::Space | Token::Tab, len) = token(&self.line[self.at..]) {
            self.at += len;
        }
        self.at > start
    }

    #[inline(always)]
    fn peek(&self) -> Token {
        token(&self.line[self.at..]).0
    }

    #[cold]
    fn error(&self, offset: usize, problem: Problem) -> PlaylistError {
        PlaylistError::new(1, text::column(self.line, offset), problem)
    }

    #[cold]
    fn quoting(&self, span: Range<usize>, problem: impl Fn(String) -> Problem) -> PlaylistError {
        self.error(span.start, problem(text::excerpt(self.line[span].trim_ascii_end())))
    }

    fn quoting_from(&self, start: usize, problem: fn(String) -> Problem) -> PlaylistError {
        self.quoting(start..self.line.len(), problem)
    }
}
