use crate::input::LineError;

/// What is wrong with a playlist, and where. It displays as `LINE:COLUMN: message`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{line}:{column}: {}", self.message())]
pub struct PlaylistError {
    line: u64,
    column: usize,
    pub(crate) problem: Problem,
    pub(crate) may_be_a_grid: bool,
}

impl PlaylistError {
    pub(crate) fn new(line: u64, column: usize, problem: Problem) -> PlaylistError {
        PlaylistError { line, column, problem, may_be_a_grid: false }
    }

    pub(crate) fn on_line(self, line: u64) -> PlaylistError {
        PlaylistError { line, ..self }
    }

    /// What kind of fault it is.
    pub fn kind(&self) -> PlaylistErrorKind {
        match self.problem {
            Problem::OffBoard(..) | Problem::Zero(..) => PlaylistErrorKind::OffBoard,
            Problem::NotExact(_) => PlaylistErrorKind::NotStrict,
            Problem::LineTooLong => PlaylistErrorKind::LineTooLong,
            Problem::NoPlaylist => PlaylistErrorKind::Empty,
            Problem::Unended(_) => PlaylistErrorKind::Unended,
            _ => PlaylistErrorKind::Syntax,
        }
    }

    /// The line, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The column, from 1, in characters.
    pub fn column(&self) -> usize {
        self.column
    }

    /// What is wrong and what was expected. The wording may change between releases.
    pub fn message(&self) -> String {
        let hint = if self.may_be_a_grid { "; a grid is judged with `triqui grid`" } else { "" };
        format!("{}{hint}", self.problem)
    }
}

/// The kinds of [`PlaylistError`], to match on.
///
/// ```
/// use triqui::{JudgeError, PlaylistErrorKind, games};
///
/// let Some(Err(JudgeError::Invalid(error))) = games("*\n1.1".as_bytes(), Default::default()).last()
/// else { panic!("the second game has no end") };
/// assert_eq!(error.kind(), PlaylistErrorKind::Unended);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PlaylistErrorKind {
    /// The text is no move, or could mean two things.
    Syntax,
    /// A row or a column is not from 1 to 3.
    OffBoard,
    /// Only the exercise's own form was allowed, and a line has another.
    NotStrict,
    /// A line is longer than 1 MiB.
    LineTooLong,
    /// The input has no game.
    Empty,
    /// The last game has no `*`.
    Unended,
}

/// What is wrong. Each `String` is a printable excerpt of the offending text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Problem {
    #[error("`{0}` is off the board: rows and columns go from 1 to {1}")]
    OffBoard(String, u8),
    #[error("`{0}` is off the board: counting starts at 1, so rows and columns go from 1 to {1}")]
    Zero(String, u8),
    #[error("`{0}` has a leading zero: expected a move like 2.3")]
    LeadingZero(String),
    #[error("`{0}` is not a whole move: expected a row and a column, like 2.3")]
    HalfMove(String),
    #[error("unexpected `{0}`: expected a move like 2.3, or `*` (a comment starts with `# `)")]
    Stray(String),
    #[error(
        "unexpected `{0}` after `*`: expected the end of the line (a comment starts with `# `)"
    )]
    AfterStar(String),
    #[error("`{0}` puts the column first: expected the row first, here and in each move")]
    ColumnFirst(String),
    #[error(
        "`{0}` is not a row and a column: if the cells are numbered 1 to 9, \
         write 1 as 1.1, 2 as 1.2, 4 as 2.1, and so on to 9 as 3.3"
    )]
    Numbered(String),
    #[error("an empty cell, where a move may be missing: expected a move like 2.3")]
    EmptyCell,
    #[error("an arrow that leads nowhere: expected a move on each side of it")]
    LooseArrow,
    #[error("`{0}` touches the move before it: expected a space or a comma between them")]
    Touching(String),
    #[error("`{0}` is not joined like the line's first move: expected one joiner for all")]
    MixedJoiners(String),
    #[error(
        "`{0}` could be split more than one way: expected moves like `1.1 2.2` or `(1,1),(2,2)`"
    )]
    Ambiguous(String),
    #[error("`{0}` has no partner: expected brackets and quotes to pair up on their line")]
    Unpaired(String),
    #[error("brackets and quotes nest deeper than the limit of {0}: expected a move like (2,3)")]
    TooDeep(usize),
    #[error("binary data: expected text in UTF-8, or in UTF-16 with a byte-order mark")]
    Binary,
    #[error("`{0}` is not the exercise's own form: expected one `r.c` or `*`, then LF or CRLF")]
    NotExact(String),
    #[error("expected one move, like 2.3")]
    NotOneMove,
    #[error("{}: expected a playlist, with a move on each line", LineError::TooLong)]
    LineTooLong,
    #[error("no playlist: expected moves like 2.3, one a line, ended by `*`")]
    NoPlaylist,
    #[error(
        "the game that starts on line {0} has no end: expected `*`, \
         or --lines if each line is a game"
    )]
    Unended(u64),
    #[error("no game follows this label: expected moves, or `*` for a game of none")]
    LabelAlone,
    #[error(
        "a list in brackets is a whole game, and this game has more: use --lines, and no lone `*`, \
         if each line is a game, and `jq -c '.[]'` to split a list of games"
    )]
    ListAndMore,
    #[error("a game starts after a `*` on this line: expected each game to start on a new line")]
    SharesALine,
}
