use std::ops::Range;

use super::symbols::Symbols;

/// A grid fills nine columns of a table, three or one.
pub const WIDTHS: [usize; 3] = [9, 3, 1];

#[derive(Clone, Default)]
pub struct Options {
    pub symbols: Symbols,
    pub form: Option<Form>,
    /// Counted from 0.
    pub columns: Option<Range<usize>>,
    /// A person is typing, so a bad line is not held in case it is a title.
    pub is_typed: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// Each line is one grid.
    Lines,
    /// Each grid is three rows.
    Drawn,
}
