//! Three rows may be one drawing, or a grid each. The reading that fits them better is the answer.

use std::cmp::Ordering;

use super::columns::{Fit, Rows, all_three};
use super::line::{Line, Role};
use super::one_line::grid_on_a_line;
use super::symbols::{SPELT, board_of};
use super::{Fault, GridError, Options, drawing};

pub enum Choice {
    /// The cells of the one grid, with any warning.
    Drawn([u8; 9], Option<Fault>),
    /// The lines are to be answered one by one, after any warning.
    Lines(Option<Fault>),
    Refused(u64, GridError),
}

/// `around` are the lines just above and just below `block`.
pub fn choose(block: &[Line], rows: Rows, around: [Option<&Line>; 2], options: &Options) -> Choice {
    let drawing = match drawing::read(block, rows, options) {
        _ if block.iter().all(Line::is_blank) && options.form.is_none() => {
            return Choice::Lines(None);
        }
        Err(_) if rows[0].grid.is_ok() || block[0].role == Role::Blank => {
            return Choice::Lines(None);
        }
        Err((line, error)) => return Choice::Refused(line, error),
        Ok(drawing) => drawing,
    };
    // Next to a one-line grid with no symbol for an empty cell, the rows are probably grids too.
    let is_similar = |line: &Line| line.grid.is_ok() && !line.is_blank() && line.empties() != SPELT;
    let [is_below_one, is_above_one] = around.map(|line| line.is_some_and(is_similar));
    let may_be_listed = is_below_one || is_above_one || rows[0].field_count >= 9;
    let is_sure = drawing.fit == Fit::Certain || drawing.fit == Fit::Plain && !may_be_listed;
    let grids = all_three(rows.map(|row| grid_on_a_line(row, row.may_be_trimmed()).ok()));
    let Some(grids) = grids.filter(|_| !is_sure) else {
        let is_doubtful = drawing.may_be_shifted && options.shows_cells;
        return Choice::Drawn(drawing.cells, is_doubtful.then_some(Fault::EmptyColumn));
    };
    let both = Fault::TwoReadings(board_of(&drawing.cells), grids.each_ref().map(board_of));
    let fit = if rows.iter().all(|row| row.grid.is_ok()) { Fit::Exact } else { Fit::Assumed };
    match drawing.fit.cmp(&fit) {
        // A fourth grid shows that they are a list.
        _ if fit == Fit::Exact && is_above_one => Choice::Lines(None),
        Ordering::Greater => Choice::Drawn(drawing.cells, Some(both)),
        Ordering::Less => Choice::Lines(Some(both)),
        Ordering::Equal => Choice::Refused(rows[0].number, both.into()),
    }
}
