//! Says why a line is no grid or no row, and what would mend it.

use super::cells::parts_of;
use super::error::{GridError, GridErrorKind, Problem};
use super::line::Line;
use super::symbols::{Symbols, UNKNOWN};
use crate::text::{column, excerpt};

pub const UNEVEN: &str = "expected 9 cells together, apart or in rows of 3, with no comma after";
pub const BARE_SPACES: &str = "a space is no cell: write each empty cell as `.`, or use --lines \
    if each line is a whole grid, or --drawn if each is a row of three characters";
pub const DIVIDER: &str = "this could be a divider or an empty grid: remove it, or write 000000000";
const MANY_GRIDS: &str = "expected one grid on a line: split the list with `jq -c '.[]'`";

pub fn explain(problem: Problem, line: Line, symbols: &Symbols) -> GridError {
    let first = line.text.trim_ascii_start().first();
    let is_a_list = first == Some(&b'[');
    let (expected, fields) = match problem {
        Problem::Cells(expected, Some(columns)) => (expected, &line.fields[columns]),
        Problem::Cells(expected, None) => (expected, line.between_bars().unwrap_or(line.fields)),
        Problem::SeveralRuns(..) if is_a_list => return Problem::Size(MANY_GRIDS).into(),
        _ => return problem.into(),
    };
    if line.has_only_letters() && line.text.contains(&b' ') && line.text.len() <= 9 {
        return Problem::Size(BARE_SPACES).into();
    }
    // A symbol such as `-1` is made of cells, so it shows only if each field is taken for one.
    let is_a_row = fields.len() == 3 && fields.iter().any(|field| field.end - field.start == 1);
    let mut parts = Vec::new();
    for field in fields {
        let whole = line.content(field);
        if fields.len() == expected || is_a_row || symbols.of(whole) != UNKNOWN {
            parts.push(whole)
        } else {
            parts.extend(parts_of(line, field))
        }
    }
    let Some(unknown) = parts.iter().find(|part| symbols.of(part) == UNKNOWN) else {
        let message = match parts.len() {
            found if found == expected => UNEVEN.to_owned(),
            18.. if is_a_list => MANY_GRIDS.to_owned(),
            found => format!("expected {expected} cells, found {found}"),
        };
        return GridError { kind: GridErrorKind::Size, column: 1, message };
    };
    let advice = match first {
        Some(b'{') => "a record is not a grid: pick the grid out, as in `jq -c .board`",
        _ if parts.len() == expected => "a cell is 1 2 0, or X O . _ - b, or one of --symbols",
        _ => "found no grid here (a title needs `# ` before it, and other symbols need --symbols)",
    };
    let column = column(line.text, unknown.as_ptr().addr() - line.text.as_ptr().addr());
    let message = format!("unexpected `{}`: {advice}", excerpt(unknown));
    GridError { kind: GridErrorKind::Symbol, column, message }
}
