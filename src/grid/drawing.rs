//! Lines to a board: which of them are its three rows, and where its columns are.

use std::collections::BTreeSet;

use super::{
    Fault, GridError,
    cells::Written,
    line::{Line, Role, board_of},
};
use crate::rules::Board;

/// Where lines of dashes are dividers (`-`), and which lines are the rows (`R`).
const LAYOUTS: [&str; 4] = ["RRR", "R-R-R", "-RRR-", "-R-R-R-"];

pub type Rows<'a> = [&'a Line; 3];

/// The board that `lines` draw, or an error and the line that it is on.
pub fn board(lines: &[Line]) -> Result<Board, (u64, GridError)> {
    let marked = || lines.iter().filter(|line| line.role != Role::Divider && !line.is_hollow());
    let start = marked().next().or(lines.first()).map_or(1, |line| line.number);
    let Some(rows) = rows(lines) else {
        return Err(match marked().nth(3) {
            Some(fourth) => (fourth.number, Fault::NoBlankLine.into()),
            None => (start, Fault::MissingRows(marked().count()).into()),
        });
    };
    let has_letters = rows.iter().any(|row| row.cells.has_letters);
    if let Some(row) = rows.iter().find(|row| has_letters && row.cells.has_digits) {
        return Err((row.number, Fault::LettersAndDigits.into()));
    }
    // A line as wide as a board may have lost its blanks, unless the rows line up.
    let is_wide = |row: &&Line| {
        row.leaves_blanks()
            || row.allows_spaces_as_cells && row.cells.fields == 1 && row.cells.widths[0] >= 9
    };
    if rows.iter().all(|row| is_complete(row))
        && !is_aligned(rows)
        && let Some(row) = rows.into_iter().find(is_wide)
    {
        return Err((row.number, Fault::RowOrGrid.into()));
    }
    let misfit = || rows.into_iter().find(|row| !is_complete(row)).unwrap_or(rows[0]);
    let length = |row: &Line| match row.cells.written[..] {
        [first, _, last] => last.field - first.field + 1,
        _ => row.cells.count,
    };
    placed(rows).ok_or_else(|| (misfit().number, Fault::RowLength(length(misfit())).into()))
}

/// For lines that each could be a board: the one board that they draw, or an error if they can be
/// read both ways. `None` if they are a list.
pub fn rather_than_a_list(lines: &[Line]) -> Option<Result<Board, (u64, GridError)>> {
    let rows = rows(lines)?;
    let drawn = placed(rows)?;
    if is_centred(rows) || is_aligned(rows) && rows.iter().all(|row| row.cells.count == 3) {
        return Some(board(lines));
    }
    let [Ok(a), Ok(b), Ok(c)] = rows.map(|row| row.board.clone()) else { return None };
    let error = Fault::TwoReadings { drawn, listed: [a, b, c] };
    (is_aligned(rows) || is_aligned_but_for_indents(rows))
        .then(|| Err((rows[0].number, error.into())))
}

pub fn rows(lines: &[Line]) -> Option<Rows<'_>> {
    if lines.iter().any(|line| line.role == Role::BadRow) {
        return None;
    }
    if let Some(rows) = rows_between_dividers(lines) {
        return Some(rows);
    }
    let lines: Vec<&Line> = lines.iter().filter(|line| line.role != Role::Divider).collect();
    let mut rest = &lines[..];
    loop {
        let fits = |layout: &&&str| {
            let mut pairs = layout.bytes().zip(rest);
            layout.len() == rest.len()
                && pairs.all(|(role, line)| role == b'R' || line.role == Role::Dashes)
        };
        if let Some(layout) = LAYOUTS.iter().find(fits) {
            let rows = layout.bytes().zip(rest).filter(|&(role, _)| role == b'R');
            return rows.map(|(_, &line)| line).collect::<Vec<_>>().try_into().ok();
        }
        rest = match rest {
            [first, inner @ ..] if first.is_hollow() => inner,
            [inner @ .., last] if last.is_hollow() => inner,
            _ => return None,
        };
    }
}

/// In a tall drawing, each row has lines of padding above and below it.
pub fn rows_between_dividers(lines: &[Line]) -> Option<Rows<'_>> {
    let bands = lines.split(|line| line.role == Role::Divider).filter(|band| !band.is_empty());
    let is_tall = bands.clone().all(|band| band.len() > 1);
    let rows = bands.map(|band| {
        let mut marked = band.iter().filter(|line| !line.is_hollow());
        marked
            .next()
            .or(band.first())
            .filter(|_| marked.next().is_none() && (is_tall || band.len() == 1))
    });
    rows.collect::<Option<Vec<_>>>()?.try_into().ok()
}

/// Whether it has three cells and skips no field, so that its layout does not matter.
fn is_complete(row: &Line) -> bool {
    row.cells.count == 3
        && row.cells.written.windows(2).all(|pair| pair[1].field <= pair[0].field + 1)
}

fn placed(rows: Rows) -> Option<Board> {
    if rows.iter().all(|row| is_complete(row)) {
        return Some(board_of(
            (0..9).zip(rows.iter().flat_map(|row| &row.cells.written).map(|cell| cell.mark)),
        ));
    }
    let layout = Layout::of(rows)?;
    let columns = layout
        .usual_columns(rows)
        .chain(layout.used_columns(rows))
        .find(|columns| cells(rows).all(|(_, cell)| columns.contains(&layout.position(cell))))?;
    let column = |cell| columns.iter().take_while(|&&at| at != layout.position(cell)).count();
    Some(board_of(cells(rows).map(|(row, cell)| (3 * row + column(cell), cell.mark))))
}

/// Whether the marks of these rows stand in just three columns.
pub fn is_aligned(rows: Rows) -> bool {
    let places: BTreeSet<_> = cells(rows).map(|(_, cell)| (cell.field, cell.offset)).collect();
    // In `[X  ][ O ][  X]`, the place within a field counts too.
    let is_in_thirds = rows.iter().any(|row| row.cells.fields == 3 && row.leaves_blanks());
    Layout::of(rows).is_some_and(|layout| layout.used_columns(rows).is_some())
        && (places.len() == 3 || !is_in_thirds)
}

/// Whether every row is three fields, with its marks in their middles, as in `[ X ][   ][ O ]`.
fn is_centred(rows: Rows) -> bool {
    rows.iter().all(|row| row.cells.fields == 3) && cells(rows).all(|(_, cell)| cell.offset == 1)
}

/// Whether these are three full rows that differ only in how far they are indented.
fn is_aligned_but_for_indents(rows: Rows) -> bool {
    let gaps = |row: &Line| match row.cells.written[..] {
        [a, b, c] if row.cells.fields == 1 => Some([b.offset - a.offset, c.offset - b.offset]),
        _ => None,
    };
    rows.iter()
        .all(|row| gaps(row).is_some_and(|own| own[0] == own[1]) && gaps(row) == gaps(rows[0]))
}

fn cells(rows: Rows<'_>) -> impl Iterator<Item = (usize, &Written)> + Clone {
    let numbered = rows.into_iter().enumerate();
    numbered.flat_map(|(index, row)| row.cells.written.iter().map(move |cell| (index, cell)))
}

/// What tells a cell's column.
#[derive(Clone, Copy)]
enum Layout {
    Fields,
    /// Its offset in this field, which is all of the line or all that a frame holds.
    Characters(usize),
}

impl Layout {
    fn of(rows: Rows) -> Option<Layout> {
        let is_framed = |row: &&Line| {
            let cells = &row.cells;
            row.has_bars
                && cells.fields == 3
                && cells.widths[1] >= 3
                && cells.written.iter().all(|cell| cell.field == 1)
        };
        let are_spaced = rows.iter().all(|row| row.allows_spaces_as_cells)
            || rows.iter().all(|row| row.cells.count == 3);
        if rows.iter().all(|row| row.cells.fields == 1) {
            are_spaced.then_some(Layout::Characters(0))
        } else if are_spaced && rows.iter().all(is_framed) {
            Some(Layout::Characters(1))
        } else {
            rows.iter().all(|row| row.cells.has_a_cell_a_field()).then_some(Layout::Fields)
        }
    }

    fn position(self, cell: &Written) -> usize {
        match self {
            Layout::Fields => cell.field,
            Layout::Characters(_) => cell.offset,
        }
    }

    /// Where columns usually are in lines of this width. A column may have no mark to show it.
    fn usual_columns(self, rows: Rows) -> impl Iterator<Item = [usize; 3]> {
        let (middle, widest_step) = match self {
            Layout::Fields => {
                let has_border = rows.iter().all(|row| row.has_bars && row.cells.fields == 5);
                (1 + usize::from(has_border), 1)
            }
            Layout::Characters(field) => {
                let width = rows.iter().map(|row| row.cells.widths[field]).max().unwrap_or(0);
                (width / 2, if width % 2 == 1 { width / 2 } else { 0 })
            }
        };
        let steps = (1..=widest_step.min(4)).rev();
        steps.map(move |step| [middle - step, middle, middle + step])
    }

    /// The three positions that hold every mark. Unless all rows are full, they are evenly spaced.
    fn used_columns(self, rows: Rows) -> Option<[usize; 3]> {
        let used: BTreeSet<usize> = cells(rows).map(|(_, cell)| self.position(cell)).collect();
        let [a, b, c] = Vec::from_iter(used).try_into().ok()?;
        (b - a == c - b || rows.iter().all(|row| row.cells.count == 3)).then_some([a, b, c])
    }
}
