//! A grid on each line, alone or among other columns.

use std::collections::HashSet;
use std::ops::Range;

use super::cells::{board_of, cells_in, cells_on};
use super::drawing::is_divider;
use super::error::Problem;
use super::explain::{DIVIDER, UNEVEN};
use super::line::{Field, Line};
use super::options::{Form, Options, WIDTHS};
use super::symbols::Symbols;
use crate::rules::Board;
use crate::text::character_length;

const GRID_NAMES: [&str; 8] =
    ["board", "boards", "grid", "grids", "state", "position", "tablero", "tableros"];

/// The first row fixes the number of fields, and the columns that hold the grid.
#[derive(Default)]
pub struct Table {
    /// How many fields the header has and how many the first row has, or 0 for none.
    pub names: usize,
    pub width: usize,
    pub columns: Option<Range<usize>>,
    /// Where the header's names put the grid, if they do.
    named: Option<Range<usize>>,
}

impl Table {
    pub fn under(header: Line) -> Table {
        let names = Vec::from_iter(header.fields.iter().map(|field| header.content(field)));
        let is_of_a_cell = |name: &&[u8]| matches!(name, [_] | [.., b'0'..=b'9']);
        let cells = names.iter().position(is_of_a_cell).map(|at| at..at + 9);
        let cells = cells.filter(|_| names.iter().copied().filter(is_of_a_cell).count() == 9);
        let board = names.iter().position(|name| name.eq_ignore_ascii_case(b"board"));
        let named = cells.or(board.map(|at| at..at + 1));
        Table { names: names.len(), named, ..Table::default() }
    }

    pub fn read(&mut self, line: Line, options: &Options) -> Result<Board, Problem> {
        let found = line.fields.len();
        if line.is_blank_row() && options.form != Some(Form::Lines) {
            let doubt = "this blank row could be a gap or an empty grid: remove it, or use --lines";
            return Err(Problem::Ambiguous(doubt));
        }
        // A header may lack the name of the first column, as R writes it.
        let lacks_a_name = found == self.names + 1 && !line.text.contains(&b'/');
        if self.names > 1 && found != self.names && !lacks_a_name {
            return Err(Problem::Fields(self.names, found));
        }
        let follows_header = self.names > 0 && self.width == 0;
        if follows_header && line.text.contains(&b'|') && is_divider(line.text) {
            return Err(Problem::Ambiguous(DIVIDER));
        }
        let columns = match self.columns.as_ref().or(options.columns.as_ref()) {
            Some(columns) => columns.clone(),
            None => match cells_on(line, options) {
                Some(_) if is_ragged(line) => return Err(Problem::Size(UNEVEN)),
                Some(cells) => {
                    self.width = found;
                    return board_of(cells);
                }
                None if self.width > 0 => return Err(Problem::Cells(9, None)),
                None => find_columns(line, &options.symbols)?,
            },
        };
        // Where the header names the grid, another run is only a lookalike, such as an id.
        let named =
            self.named.clone().filter(|it| it.len() == columns.len() && found == self.names);
        if options.columns.is_none() && named.as_ref().is_some_and(|named| *named != columns) {
            return Err(Problem::Cells(9, named));
        }
        if self.width > 0 && found != self.width {
            return Err(Problem::Fields(self.width, found));
        }
        let present = columns.start.min(found)..columns.end.min(found);
        (self.width, self.columns) = (found, Some(columns));
        let cells = cells_in(line, &line.fields[present.clone()], &options.symbols);
        board_of(cells.ok_or(Problem::Cells(9, Some(present)))?)
    }
}

/// The one run of fields that is a grid.
fn find_columns(line: Line, symbols: &Symbols) -> Result<Range<usize>, Problem> {
    let runs_of = |width| (width..line.fields.len() + 1).map(move |end| end - width..end);
    let mut runs = WIDTHS.into_iter().flat_map(runs_of).filter(|run| {
        let fields = &line.fields[run.clone()];
        cells_in(line, fields, symbols).is_some_and(|cells| board_of(cells).is_ok())
            || symbols.are_usual && may_be_a_spoilt_grid(line, fields)
    });
    // The field outside a border is no empty cell.
    let is_inside = |run: &Range<usize>| run.start > 0 && run.end < line.fields.len();
    let first = runs.next().filter(|run| line.between_bars().is_none() || is_inside(run));
    let first = first.ok_or(Problem::Cells(9, None))?;
    runs.next().map_or(Ok(first.clone()), |second| Err(Problem::SeveralRuns(first, second)))
}

/// Nine lone digits or nine lone letters. Counting them keeps the columns from sliding past one.
fn may_be_a_spoilt_grid(line: Line, fields: &[Field]) -> bool {
    let all = |test: fn(&[u8]) -> bool| fields.iter().all(|field| test(line.content(field)));
    fields.len() == 9
        && (all(|text| matches!(text, [] | [b'0'..=b'9'] | [b'-', b'0'..=b'9']))
            || all(|text| text.len() == character_length(text) && !matches!(text, [b'0'..=b'9'])))
}

/// Whether a list ends in a comma, or has a short row as `[[1,1],[2,2,2,1],[2,1,1]]` does.
fn is_ragged(line: Line) -> bool {
    let ends_a_list = |field: &Field| matches!(line.text[field.end..], [b']' | b')', ..]);
    let ends = (0..line.fields.len()).filter(|&index| ends_a_list(&line.fields[index]));
    let is_nested = matches!(line.text, [b'[' | b'(', b'[' | b'(', ..]) && line.fields.len() == 9;
    matches!(line.text, [.., b',', b']' | b')'])
        || is_nested && ends.clone().count() == 3 && ends.ne([2, 5, 8])
}

/// Nine or more different names, or fields of which one names the grid.
pub fn is_header(line: Line) -> bool {
    let named = line.fields.iter().filter(|field| field.words > 0);
    let lower_case = |field| String::from_utf8_lossy(line.content(field)).to_lowercase();
    let names: HashSet<String> = named.clone().map(lower_case).collect();
    let has_any = |wanted: &[&str]| wanted.iter().any(|&name| names.contains(name));
    let count = named.count();
    count >= 9 && names.len() == count && !has_any(&["x", "o"])
        || (line.has_separators || count == 1) && has_any(&GRID_NAMES)
}
