//! The two readers of a single line: a grid on a line, and a row of fields.

use std::ops::Range;

use super::{
    Fault, GridError,
    line::Line,
    list,
    shape::{self, written},
    symbols::{LETTER, Traits, is_spoilt, traits_of},
};

/// A spreadsheet's most. A longer row is not searched for a grid.
const FIELD_LIMIT: usize = 16_384;

#[derive(Clone, Copy)]
pub struct Reading {
    pub cells: [u8; 9],
    /// The field that it starts in, from 0, if others were ignored.
    pub among_columns: Option<usize>,
}

/// With `pads`, a short line is filled with empty cells.
pub fn read(line: &Line, pads: bool) -> Result<Reading, GridError> {
    if list::is_record(&line.text) {
        return Err(Fault::Record.into());
    }
    let grid = grid_on_a_line(line, pads).map(|cells| Reading { cells, among_columns: None });
    let may_have_columns =
        line.field_count > 9 || grid.is_err() && line.cell_count + line.field_count > 9;
    if !may_have_columns || line.field_count > FIELD_LIMIT {
        return grid;
    }
    let is_list = list::starts_a_list(&line.text);
    // Bars at both ends are a border.
    let inside = line.shape.trim_ascii().strip_prefix(b",").and_then(|s| s.strip_suffix(b","));
    let inside = inside.filter(|_| line.field_count >= 11 && line.has_bars());
    let fields = shape::fields(inside.unwrap_or(&line.shape)).map(<[u8]>::trim_ascii);
    let words = fields.clone().flat_map(|field| {
        field.split(|&byte| byte == b' ').filter(|word| !word.is_empty() || field.is_empty())
    });
    match row_of_fields(fields.collect(), is_list) {
        Some(Ok(row)) => Ok(row),
        _ if grid.is_ok() => grid,
        // A reader that found nine cells got further than one that did not.
        row => row.or_else(|| row_of_fields(words.collect(), is_list)).unwrap_or(grid),
    }
}

/// Nine symbols, divided in any way, or nine characters, where a space is an empty cell.
pub fn grid_on_a_line(line: &Line, pads: bool) -> Result<[u8; 9], GridError> {
    line.error.clone().map_or(Ok(()), Err)?;
    let Line { shape, cell_count, spaces_are_cells, .. } = line;
    // ` X | O | X ` is three padded cells, but `XO / X /O  ` is three rows.
    let has_rows = || !shape::is_boxed(shape) || line.has_brackets() || line.has_any(b"/");
    let mut cells = match (line.field_count, &shape[..]) {
        _ if *cell_count == 9 && are_decimals(shape) => return Err(Fault::Decimals.into()),
        _ if *cell_count == 9 && !shape::has_a_gap(shape) => written(shape).collect(),
        (1, _) if !spaces_are_cells => written(shape).collect(),
        (1, _) => shape.clone(),
        (3, [_, _, _, b',', _, _, _, b',', ..]) if *spaces_are_cells && has_rows() => {
            shape.iter().copied().filter(|&byte| byte != b',').collect()
        }
        _ => shape::cell_of_each_field(shape).ok_or(Fault::Length(*cell_count))?,
    };
    if pads && cells.len() < 9 {
        cells.resize(9, b' ');
    }
    cells.try_into().map_err(|cells: Vec<u8>| match cells.len() {
        ..9 if line.may_be_trimmed() => Fault::Trimmed(cells.len()).into(),
        length => Fault::Length(length).into(),
    })
}

/// The only run of nine adjacent cells, in nine fields, three or one. `None` if there is no run.
fn row_of_fields(fields: Vec<&[u8]>, is_list: bool) -> Option<Result<Reading, GridError>> {
    let traits = |run: &Range<usize>| run.clone().fold(0, |all, at| all | traits_of(fields[at]));
    let sizes: Vec<usize> = fields.iter().map(|field| written(field).count().max(1)).collect();
    let runs = [9, 3, 1].into_iter().flat_map(|length| {
        let windows = sizes.windows(length).enumerate();
        let windows = windows.filter(move |(_, sizes)| sizes.iter().all(|size| size * length == 9));
        windows.map(move |(start, _)| start..start + length)
    });
    let mut runs: Vec<_> = runs.filter(|run| !is_spoilt(traits(run))).collect();
    // Beside a grid of letters, a digit is no cell.
    let letters: Traits = runs.iter().fold(0, |all, run| all | traits(run) & LETTER);
    runs.retain(|run| !is_spoilt(traits(run) | letters));
    let full = runs.iter().find(|&run| run.clone().all(|at| !fields[at].is_empty()));
    let run = full.or(runs.first())?;

    let is_other = |at: usize| !run.contains(&at) && !fields[at].is_empty();
    // A list has no other columns, though a label may follow it.
    let is_piece = is_list && (run.start > 0 || fields.len() > run.end + 1 || runs.len() > 1);
    if is_piece || are_decimals(&fields[run.clone()].join(&b',')) {
        return None;
    } else if runs.iter().any(|rival| rival.clone().any(is_other)) {
        return Some(Err(Fault::TwoRuns.into()));
    }
    // A blank field after the grid may instead be its last cell.
    let ignores = (0..fields.len()).any(is_other) || runs.len() > 1 && full.is_none();
    let cells =
        fields[run.clone()].iter().flat_map(|f| written(f).chain(f.is_empty().then_some(b' ')));
    let cells = cells.collect::<Vec<_>>().try_into().ok()?;
    Some(Ok(Reading { cells, among_columns: ignores.then_some(run.start) }))
}

/// `1.0, 2.0, 0.0` would otherwise pass for nine cells.
fn are_decimals(shape: &[u8]) -> bool {
    let words = shape.split(|byte| matches!(byte, b' ' | b','));
    words.filter(|word| matches!(word, [b'0'..=b'2', b'.', b'0'])).count() == 3
}
