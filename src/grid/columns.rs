//! Finds the three columns of a drawing from its three rows.

use super::line::{Line, Role};
use super::shape::{self, written};

/// Three rows no wider than this are a drawing to any reader.
const NARROW: usize = 5;
/// The farthest apart that columns are looked for, when the marks do not show all three.
const WIDEST_STEP: usize = 4;

pub type Rows<'a> = [&'a Line; 3];

/// How well a reading fits its lines, from worst to best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    /// It needs blanks that may have been trimmed, or a column that nothing shows.
    Assumed,
    /// A column that has no mark is taken to be where the lines' width puts it.
    Centred,
    /// It needs nothing but what is written.
    Exact,
    /// Any person would take it for a drawing.
    Plain,
    /// Dividers, a ruler or the user say that it is one.
    Certain,
}

pub struct Drawing {
    pub cells: [u8; 9],
    pub fit: Fit,
    /// Whether its empty column could be another one. The winner would be the same.
    pub may_be_shifted: bool,
}

/// The best reading of `rows` as one drawing. `is_certain` is whether they are known to be one.
pub fn read(rows: Rows, ruler: Option<&Line>, is_certain: bool) -> Option<Drawing> {
    let readings = readings(rows, ruler, is_certain);
    let (cells, fit) = readings.iter().copied().rev().max_by_key(|&(_, fit)| fit)?;
    let is_plain = rows.iter().all(|row| row.shape.len() <= NARROW || shape::is_boxed(&row.shape));
    // Bare rows may be indented, so their width proves nothing.
    let may_be_shifted = readings.iter().any(|(other, _)| *other != cells)
        && (fit == Fit::Assumed || rows.iter().all(|row| row.is_bare()));
    let fit = if is_plain { Fit::Plain } else { fit };
    Some(Drawing { cells, fit: if is_certain { Fit::Certain } else { fit }, may_be_shifted })
}

/// A board and its fit for each placing of three evenly spaced columns that covers every mark.
fn readings(rows: Rows, ruler: Option<&Line>, is_certain: bool) -> Vec<([u8; 9], Fit)> {
    let Places { lines, are_fields, are_grids } = Places::of(rows, ruler, is_certain);
    let width = lines.iter().map(Vec::len).fold(3, usize::max);
    let cell = |line: &Vec<u8>, at: usize| line.get(at).copied().unwrap_or(b' ');
    let is_used = |&at: &usize| lines.iter().any(|line| cell(line, at) != b' ');
    let used: Vec<usize> = (0..width).filter(is_used).collect();
    if rows.iter().all(|row| row.cell_count == 3) {
        return Vec::from_iter(in_order(rows, used.len() == 3, is_certain));
    } else if lines.is_empty() || !are_fields && !rows.iter().all(|row| row.spaces_are_cells) {
        return Vec::new();
    }
    let is_exact = used.len() == 3 && rows[0].field_count < 9;
    let is_trimmed = rows.iter().all(|row| row.may_be_trimmed());
    let steps = match used[..] {
        [first, second, _] if is_exact => second - first..=second - first,
        _ => 1..=if are_fields { 1 } else { WIDEST_STEP },
    };
    let first_mark = used.first().copied().unwrap_or(0);
    let mut readings = Vec::new();
    for (step, before) in steps.flat_map(|step| [2, 1, 0].map(|before| (step, before))) {
        let Some(first) = first_mark.checked_sub(before * step) else { continue };
        let columns = [first, first + step, first + 2 * step];
        let fit = match (width - 1).checked_sub(columns[2]) {
            _ if !used.iter().all(|at| columns.contains(at)) => continue,
            _ if is_exact => Fit::Exact,
            Some(margin) if margin == first && (!are_fields || margin == 0) => Fit::Centred,
            // Blanks after the last column must be one space of padding, or empty fields or cells.
            Some(margin) if margin <= 1 || are_fields || are_grids => Fit::Assumed,
            _ if is_trimmed || used.is_empty() => Fit::Assumed,
            _ => continue,
        };
        readings.push((std::array::from_fn(|at| cell(&lines[at / 3], columns[at % 3])), fit));
    }
    readings
}

/// The rows and any ruler, each as one byte for every position where a column could be.
struct Places {
    lines: Vec<Vec<u8>>,
    are_fields: bool,
    are_grids: bool,
}

impl Places {
    /// The positions are cells if each row is also a grid, or else characters, or else fields.
    fn of(rows: Rows, ruler: Option<&Line>, is_certain: bool) -> Places {
        let ruler = ruler.filter(|ruler| ruler.has_any("|") == rows[0].has_any("|"));
        let each = |places: &dyn Fn(&Line) -> Option<Vec<u8>>| {
            rows.into_iter().chain(ruler).map(places).collect::<Option<Vec<_>>>()
        };
        let may_be_framed = rows[1].number == rows[0].number + 1;
        let grids = each(&|row| Some(row.grid.as_ref().ok().filter(|_| !is_certain)?.cells.into()));
        let are_grids = grids.is_some();
        let lines = grids.or_else(|| each(&|row| characters(row, may_be_framed)));
        let are_fields = lines.is_none() || rows[0].field_count >= 9;
        let lines = lines.or_else(|| each(&fields));
        let lines = lines.filter(|_| !is_a_column(rows)).unwrap_or_default();
        Places { lines, are_fields, are_grids }
    }
}

/// Reads rows of three symbols in order. `None` if they are unaligned and may hold blank cells.
fn in_order(rows: Rows, are_aligned: bool, is_certain: bool) -> Option<([u8; 9], Fit)> {
    let is_wide = |row: &&Line| row.grid.is_ok() || row.is_bare() && row.shape.len() >= 9;
    let length = rows[0].shape.trim_ascii().len();
    let is_only_indented = rows
        .map(|row| row.shape.trim_ascii())
        .iter()
        .all(|marks| marks.len() == length && marks[length / 2] != b' ' && !marks.contains(&b','));
    let may_be_ragged = (is_certain || is_only_indented || !rows.iter().any(is_wide))
        && !rows.iter().any(|row| shape::has_a_gap(&row.shape));
    let cells: Vec<u8> = rows.iter().flat_map(|row| written(&row.shape)).collect();
    let fit = if are_aligned { Fit::Plain } else { may_be_ragged.then_some(Fit::Exact)? };
    Some((cells.try_into().ok()?, fit))
}

/// Whether each row is one cell, with quotes or a comma, as in a list with a cell on each line.
fn is_a_column(rows: Rows) -> bool {
    rows.iter().all(|row| matches!(row.shape.trim_ascii(), [_] | [_, b',']))
        && rows.iter().any(|row| row.has_any("\"',"))
}

/// A byte for each character of a bare row, or of all that its frame holds.
fn characters(row: &Line, may_be_framed: bool) -> Option<Vec<u8>> {
    let inside = match shape::fields(&row.shape).collect::<Vec<_>>()[..] {
        [all] => all,
        [_, inside @ [_, _, _, ..], _] if may_be_framed && row.has_any("|") => inside,
        _ => return None,
    };
    (written(inside).count() == row.cell_count).then(|| inside.to_vec())
}

/// A byte for each field. `None` for an indented row with no separator, whose spaces may be cells.
fn fields(row: &Line) -> Option<Vec<u8>> {
    let is_spaced = row.field_count == 1 && row.role != Role::Gap && row.shape.starts_with(b" ");
    shape::cell_of_each_field(&row.shape).filter(|_| !is_spaced)
}

pub fn all_three<T>([a, b, c]: [Option<T>; 3]) -> Option<[T; 3]> {
    Some([a?, b?, c?])
}
