//! Where the columns of a drawing's three rows are.

use super::{
    line::Line,
    shape::{self, written},
};

/// The farthest apart that columns are looked for, when the marks do not show all three.
const WIDEST_STEP: usize = 4;

/// What shows where the columns are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Evidence {
    /// A ruler, boxes, or three marks in each row in the same places.
    Plain,
    Marks,
    /// Columns that are centred in the lines hold the marks.
    Width,
    None,
}

/// The cells for every way to set three columns under the marks, from the left.
pub fn readings(rows: [&Line; 3], ruler: Option<&Line>) -> Vec<([u8; 9], Evidence)> {
    let is_full = rows.iter().all(|row| row.cell_count == 3);
    let are_spaced = is_full || rows.iter().all(|row| row.spaces_are_cells);
    let may_be_framed = rows[1].number == rows[0].number + 1;
    let by_character =
        all_three(rows.map(|row| characters(row, may_be_framed))).filter(|_| are_spaced);
    let steps = if by_character.is_some() { WIDEST_STEP } else { 1 };
    let Some(places) = by_character.or_else(|| by_field(rows)) else { return Vec::new() };
    let width = places.iter().map(Vec::len).fold(3, usize::max);
    let cell = |row: usize, at: usize| places[row].get(at).copied().unwrap_or(b' ');
    let used: Vec<usize> = (0..width).filter(|&at| (0..3).any(|r| cell(r, at) != b' ')).collect();
    let cells = |columns: &[usize]| {
        let holds_all = columns.len() == 3 && used.iter().all(|at| columns.contains(at));
        holds_all.then(|| std::array::from_fn(|index| cell(index / 3, columns[index % 3])))
    };
    let names = ruler.and_then(|ruler| match steps {
        1 => shape::cell_of_each_field(&ruler.shape),
        _ => Some(ruler.shape.clone()),
    });
    let names = names.unwrap_or_default();
    let named: Vec<usize> = (0..names.len()).filter(|&at| names[at] != b' ').collect();
    let is_boxed = steps == 1 && rows.iter().all(|row| shape::is_boxed(&row.shape));
    let plain = if is_boxed { cells(&[0, 1, 2]) } else { cells(&used).filter(|_| is_full) };
    if let Some(cells) = cells(&named).or(plain) {
        return vec![(cells, Evidence::Plain)];
    } else if let Some(cells) = cells(&used).filter(|_| used[0] + used[2] == 2 * used[1]) {
        return vec![(cells, Evidence::Marks)];
    }

    // Bars at both ends are a border. A spreadsheet or a grid's width may pad the lines.
    let has_border = rows[0].has_bars() && (steps > 1 || width == 5);
    let is_trimmed = rows.iter().all(|row| row.may_be_trimmed());
    let may_be_padded = steps == 1 || rows[0].grid.is_ok();
    let layouts = (1..=steps).flat_map(|step| (0..width).map(move |start| (start, step)));
    let readings = layouts.filter_map(|(start, step)| {
        let end = start + 2 * step + 1;
        let cells = cells(&[start, start + step, end - 1])?;
        if start + end == width && (steps > 1 || width == 3 || has_border) {
            return Some((cells, Evidence::Width));
        }
        let fits = is_trimmed || end <= width && (end + 1 >= width || may_be_padded);
        (fits && !has_border).then_some((cells, Evidence::None))
    });
    readings.collect()
}

/// A byte for each character of a bare row, or of all that its frame holds.
fn characters(row: &Line, may_be_framed: bool) -> Option<Vec<u8>> {
    let inside = match shape::fields(&row.shape).collect::<Vec<_>>()[..] {
        [all] if !row.has_any(b"\"'") && !row.has_brackets() => all,
        [_, inside @ [_, _, _, ..], _] if may_be_framed && row.has_bars() => inside,
        _ => return None,
    };
    (written(inside).count() == row.cell_count).then(|| inside.to_vec())
}

fn by_field(rows: [&Line; 3]) -> Option<[Vec<u8>; 3]> {
    // Spaces before a lone mark would be cells, and one cell on each line is a piece of a list.
    let is_spaced =
        |row: &&Line| row.field_count == 1 && row.cell_count > 0 && row.shape[0] == b' ';
    let cells = all_three(rows.map(|row| shape::cell_of_each_field(&row.shape)))?;
    let has_columns = cells.iter().any(|row| row.len() > 2 || row.trim_ascii_end().len() > 1);
    (has_columns && !rows.iter().any(is_spaced)).then_some(cells)
}

pub fn all_three<T>([a, b, c]: [Option<T>; 3]) -> Option<[T; 3]> {
    Some([a?, b?, c?])
}
