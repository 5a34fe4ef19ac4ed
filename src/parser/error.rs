/// What is wrong with a line, and the column where it starts.
#[derive(Debug, PartialEq, Eq)]
pub struct SyntaxError {
    pub column: usize,
    pub problem: Problem,
}

/// Each `String` is a printable excerpt of the offending text.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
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
    #[error("`{0}` is one heading too many: expected a move like 2.3 (a comment starts with `# `)")]
    ExtraHeading(String),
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
}
