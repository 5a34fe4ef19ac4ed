//! The two readers of a single line: a grid on a line, and a row of fields.

use std::ops::Range;

use super::line::Line;
use super::shape::{self, cells_in, written};
use super::symbols::{LETTER, Traits, is_spoilt, traits_of};
use super::{Fault, GridError};

/// The most columns that a spreadsheet has. A longer row is not searched for a grid.
const FIELD_LIMIT: usize = 16_384;

#[derive(Clone, Copy)]
pub struct Reading {
    pub cells: [u8; 9],
    /// The field that it starts in, from 0, if others were ignored.
    pub first_column: Option<usize>,
}

impl Reading {
    pub fn warning(&self) -> Option<String> {
        let field = self.first_column? + 1;
        Some(format!("ignored the columns beside the grid, which starts in field {field}"))
    }
}

/// Reads the grid on `line`. With `pads`, a short line is filled with empty cells.
pub fn read(line: &Line, pads: bool) -> Result<Reading, GridError> {
    if is_record(line) {
        return Err(Fault::Record.into());
    }
    let fields = || shape::fields(&line.shape).map(<[u8]>::trim_ascii);
    // Spaces divide fields too, unless some field is blank or the line is like `id: 100000001`.
    let has_words = !fields().any(<[u8]>::is_empty) && !line.has_any(":");
    let words =
        line.shape.split(|byte| b" ,".contains(byte)).filter(|word| has_words && !word.is_empty());
    let grid = grid_on_a_line(line, pads);
    grid.map(|cells| Reading { cells, first_column: None }).or_else(|error| {
        let row = row_of_fields(line, fields()).or_else(|| row_of_fields(line, words));
        row.unwrap_or(Err(error))
    })
}

/// Nine symbols divided in any way, or nine places of which the blank ones are empty cells.
pub fn grid_on_a_line(line: &Line, pads: bool) -> Result<[u8; 9], GridError> {
    line.error.clone().map_or(Ok(()), Err)?;
    let Line { shape, cell_count, spaces_are_cells, .. } = line;
    // ` X | O | X ` is three padded cells, but `XO / X /O  ` is three rows.
    let has_rows = || !shape::is_boxed(shape) || line.has_any("([{/");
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
fn row_of_fields<'a>(
    line: &Line,
    fields: impl Iterator<Item = &'a [u8]>,
) -> Option<Result<Reading, GridError>> {
    if line.cell_count + line.field_count <= 9 {
        return None;
    }
    let fields: Vec<&[u8]> = fields.take(FIELD_LIMIT + 1).collect();
    let traits = |run: &Range<usize>| run.clone().fold(0, |all, at| all | traits_of(fields[at]));
    let is_run = |run: &Range<usize>| {
        let is_its_share = |field: &&[u8]| cells_in(field).count() * run.len() == 9;
        fields.get(run.clone()).is_some_and(|run| run.iter().all(is_its_share))
    };
    let runs = [9, 3, 1].map(|length| (0..fields.len()).map(move |start| start..start + length));
    let mut runs: Vec<_> = runs.into_iter().flatten().filter(is_run).collect();
    runs.retain(|run| !is_spoilt(traits(run)));
    // Beside a grid of letters, a digit is no cell.
    let letters: Traits = runs.iter().fold(0, |all, run| all | traits(run) & LETTER);
    runs.retain(|run| !is_spoilt(traits(run) | letters));
    let is_written = |at: usize| !fields[at].is_empty();
    let run = runs.iter().find(|&run| run.clone().all(is_written)).or(runs.first())?;

    // A list has no other columns, though a label may follow it.
    let is_piece =
        shape::starts_a_list(&line.text) && (run.start > 0 || fields.len() > run.end + 1);
    if is_piece || fields.len() > FIELD_LIMIT || are_decimals(&fields[run.clone()].join(&b',')) {
        return None;
    } else if runs.iter().cloned().flatten().any(|at| !run.contains(&at) && is_written(at)) {
        return Some(Err(Fault::TwoRuns.into()));
    }
    let cells: Vec<u8> = fields[run.clone()].iter().flat_map(|field| cells_in(field)).collect();
    // No warning is needed if the grid starts the row with a letter, and only blanks follow it.
    let is_alone = traits(&(0..1)) & LETTER != 0 && !(run.end..fields.len()).any(is_written);
    let first_column = (run.start > 0 || !is_alone).then_some(run.start);
    Some(Ok(Reading { cells: cells.try_into().ok()?, first_column }))
}

/// Whether `line` has a key, as in `"board":` or `{board:`.
pub fn is_record(line: &Line) -> bool {
    let ends_a_key = |pair: &[u8]| pair == b"\":" || pair == b"':";
    line.has_any(":") && (line.has_any("{") || line.text.windows(2).any(ends_a_key))
}

/// `1.0, 2.0, 0.0` would otherwise pass for nine cells.
fn are_decimals(shape: &[u8]) -> bool {
    let words = shape.split(|byte| matches!(byte, b' ' | b','));
    words.filter(|word| matches!(word, [b'0'..=b'2', b'.', b'0'])).count() == 3
}
