//! Finds the grid in a row that has other columns too.

use std::cmp::Reverse;
use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use super::cells::Line;
use super::error::{GridError, GridErrorKind, GridProblem};
use super::pieces::{Piece, inside_border, pieces};
use super::symbols::Symbols;

/// A grid fills one column, three or nine.
const WIDTHS: [usize; 3] = [1, 3, 9];
/// As many as a spreadsheet has. A wider row is not searched.
const FIELDS_SEARCHED: usize = 16_384;

/// A run of columns. It is written as `cut` takes it, and held as indices from 0.
#[derive(Clone, Debug)]
pub struct Columns(pub(super) Range<usize>);

impl FromStr for Columns {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Columns, Self::Err> {
        let (first, last) = text.split_once('-').unwrap_or((text, text));
        match (first.parse::<usize>(), last.parse()) {
            (Ok(first @ 1..), Ok(last)) if WIDTHS.contains(&(first - 1..last).len()) => {
                Ok(Columns(first - 1..last))
            }
            _ => Err("expected nine columns, three or one, counted from 1, as in 2-10, 2-4 or 2"),
        }
    }
}

impl fmt::Display for Columns {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.len() {
            1 => write!(f, "{}", self.0.end),
            _ => write!(f, "{}-{}", self.0.start + 1, self.0.end),
        }
    }
}

/// What the first row has fixed for all the others.
#[derive(Clone)]
pub struct Table {
    pub separator: u8,
    pub fields: usize,
    pub columns: Columns,
}

impl Table {
    /// The table that `text` is the first row of: at the `named` columns, or else at the one run
    /// that holds a grid.
    pub fn starting_with(
        text: &[u8],
        named: Option<&Columns>,
        symbols: &Symbols,
    ) -> Result<Table, GridError> {
        let mut readings =
            separators_of(text).into_iter().map(|it| Table::divided_by(it, text, named, symbols));
        let likeliest = readings.next().unwrap_or(Err(GridProblem::NoRun.into()));
        match &likeliest {
            Err(error) if error.kind() != GridErrorKind::Ambiguous => {
                readings.find(Result::is_ok).unwrap_or(likeliest)
            }
            _ => likeliest,
        }
    }

    fn divided_by(
        separator: u8,
        text: &[u8],
        named: Option<&Columns>,
        symbols: &Symbols,
    ) -> Result<Table, GridError> {
        let fields = split(text, separator);
        let table = |columns| Table { separator, fields: fields.len(), columns };
        if let Some(named) = named {
            if fields.len() < named.0.end {
                return Err(GridProblem::TooFewFields(named.0.end, fields.len()).into());
            }
            return run(text, &fields, named, symbols).grid().map(|_| table(named.clone()));
        }
        if fields.len() > FIELDS_SEARCHED {
            return Err(GridProblem::TooWide(FIELDS_SEARCHED).into());
        }
        let border = usize::from(inside_border(text).is_some());
        let runs =
            (border..fields.len()).flat_map(|start| WIDTHS.map(|width| start..start + width));
        let mut runs = runs.filter(|run| run.end + border <= fields.len()).map(Columns);
        let holds_a_grid = |columns: &Columns| {
            let cells = run(text, &fields, columns, symbols);
            // Placing a bad character in a long line is slow, and most runs have one.
            !cells.traits().is_spoilt() && cells.grid().is_ok()
        };
        match (runs.find(holds_a_grid), runs.find(holds_a_grid)) {
            (Some(only), None) => Ok(table(only)),
            (Some(first), Some(second)) => {
                Err(GridProblem::SeveralRuns(first.to_string(), second.to_string()).into())
            }
            (None, _) => Err(GridProblem::NoRun.into()),
        }
    }

    pub fn grid(&self, text: &[u8], symbols: &Symbols) -> Result<[u8; 9], GridError> {
        let fields = split(text, self.separator);
        if fields.len() != self.fields {
            return Err(GridProblem::Fields(self.fields, fields.len()).into());
        }
        run(text, &fields, &self.columns, symbols).grid()
    }
}

fn run<'a>(
    text: &'a [u8],
    fields: &[Range<usize>],
    Columns(columns): &Columns,
    symbols: &'a Symbols,
) -> Line<'a> {
    Line::of_span(text, fields[columns.start].start..fields[columns.end - 1].end, symbols)
}

/// What may divide the fields of a row, with what makes the most fields first.
fn separators_of(text: &[u8]) -> Vec<u8> {
    let mut separators = Vec::from(b"\t;|,");
    separators.retain(|&separator| split(text, separator).len() > 1);
    separators.sort_by_cached_key(|&separator| Reverse(split(text, separator).len()));
    if separators.is_empty() { vec![b' '] } else { separators }
}

/// The likeliest separator of a row, and the span of each field.
pub fn fields_of(text: &[u8]) -> (u8, Vec<Range<usize>>) {
    let separator = separators_of(text)[0];
    (separator, split(text, separator))
}

/// The span of each field. Quotes and brackets keep a field whole, and spaces make no empty one.
fn split(text: &[u8], separator: u8) -> Vec<Range<usize>> {
    let separator = if separator == b' ' { Piece::Space } else { Piece::Separator(separator) };
    let mut fields = Vec::new();
    let mut start = 0;
    let mut depth: usize = 0;
    for (piece, at) in pieces(text, 0..text.len()) {
        match piece {
            Piece::Open => depth += 1,
            Piece::Close => depth = depth.saturating_sub(1),
            _ if piece == separator && depth == 0 => {
                fields.push(start..at.start);
                start = at.end;
            }
            _ => {}
        }
    }
    fields.push(start..text.len());
    fields.retain(|field| separator != Piece::Space || !field.is_empty());
    fields
}
