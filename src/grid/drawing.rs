//! The reader of a drawing: three rows, with any dividers, padding and ruler around them.

use super::{
    Fault, GridError, Options,
    columns::{self, Evidence},
    line::{Line, Part},
    shape::{self, written},
    symbols::{is_spoilt, is_symbol, traits_of},
};

/// Where lines like `---` are dividers, and which lines are the rows.
const LAYOUTS: [&str; 4] = ["-R-R-R-", "R-R-R", "-RRR-", "RRR"];

type Rows<'a> = [&'a Line; 3];

pub struct Drawing<'a> {
    pub rows: Rows<'a>,
    pub cells: [u8; 9],
    pub evidence: Evidence,
    /// Whether its empty row or column could be another one. The winner would be the same.
    pub may_be_shifted: bool,
}

/// The drawing that `lines` are, or an error and the line that it is on. Unless it `is_certain`
/// that they are one, rows as wide as grids must line up.
pub fn read(lines: &[Line], is_certain: bool) -> Result<Drawing<'_>, (u64, GridError)> {
    let drawn: Vec<&Line> = lines.iter().filter(|line| line.part == Part::Row).collect();
    let refuse =
        |line: &Line, fault: Fault| (line.number, line.error.clone().unwrap_or(fault.into()));
    if let Some(bad) = drawn.iter().find(|row| row.error.is_some() || row.cell_count > 3) {
        return Err(refuse(bad, Fault::RowLength(bad.cell_count)));
    }
    let rows = rows(lines).ok_or_else(|| match drawn[..] {
        [_, _, _, fourth, ..] => refuse(fourth, Fault::NoBlankLine),
        _ => refuse(drawn.first().unwrap_or(&&lines[0]), Fault::MissingRows(drawn.len())),
    })?;
    let traits = rows.map(|row| traits_of(&row.shape));
    if is_spoilt(traits[0] | traits[1] | traits[2]) {
        let row = if is_spoilt(traits[0] | traits[1]) { rows[1] } else { rows[2] };
        return Err(refuse(row, Fault::LettersAndDigits));
    }
    let readings = columns::readings(rows, lines.first().filter(|line| line.part == Part::Ruler));
    let centred = readings.iter().find(|(_, evidence)| *evidence == Evidence::Width);
    let best = centred.or(readings.first()).copied().or_else(|| in_order(rows, is_certain));
    let short = rows.into_iter().find(|row| row.cell_count < 3 && !row.spaces_are_cells);
    let (cells, evidence) = best.ok_or_else(|| match short {
        Some(row) => refuse(row, Fault::RowLength(row.cell_count)),
        None => refuse(rows[0], Fault::Columns),
    })?;
    let is_odd =
        |row: &&Line| lines.len() > 3 || rows.iter().any(|r| r.shape.len() > row.shape.len());
    let may_be_shifted = readings.iter().any(|(other, _)| *other != cells)
        || rows.iter().filter(|row| row.part == Part::Blank).any(is_odd);
    Ok(Drawing { rows, cells, evidence, may_be_shifted })
}

/// Three cells in each row need no columns.
fn in_order(rows: Rows, is_certain: bool) -> Option<([u8; 9], Evidence)> {
    let is_wide =
        |row: &&Line| row.spaces_are_cells && row.field_count == 1 && row.shape.len() >= 9;
    let is_only_indented = rows.iter().all(|row| {
        let (own, first) = (row.shape.trim_ascii(), rows[0].shape.trim_ascii());
        row.field_count == 1 && own.len() == first.len() && own.get(own.len() / 2) != Some(&b' ')
    });
    let may_be_grids = rows.iter().any(|row| row.grid.is_ok() || is_wide(row));
    let cells: Vec<u8> = rows.iter().flat_map(|row| written(&row.shape)).collect();
    let has_a_gap = rows.iter().any(|row| shape::has_a_gap(&row.shape));
    let fits = !has_a_gap && (is_certain || is_only_indented || !may_be_grids);
    Some((cells.try_into().ok().filter(|_| fits)?, Evidence::Marks))
}

/// Whether `line` could be a row. A grid could only if its marks are spaced as a row's are.
pub fn may_be_row(line: &Line) -> bool {
    let Line { shape, cell_count, field_count, .. } = line;
    let is_spaced = match field_count {
        9.. if line.has_brackets() || line.has_bars() && *field_count > 9 => false,
        9.. => shape::cell_of_each_field(shape).is_some_and(|row| row.trim_ascii().len() <= 3),
        // In `[X  ][ O ][  X]`, the place within a field counts too.
        3 if line.grid.is_ok() => {
            let mut offsets = (0..shape.len()).filter(|&at| is_symbol(shape[at])).map(|at| at % 4);
            offsets.next().is_none_or(|first| offsets.all(|offset| offset == first))
        }
        _ => *cell_count == 3 || *field_count >= 3 || line.spaces_are_cells,
    };
    line.error.is_none() && *cell_count <= 3 && is_spaced
}

/// `line` as a drawing sees it: without its number, or the underlines of `_X_|_O_|___`.
pub fn as_row(line: Line, is_numbered: bool, options: &Options) -> Line {
    let is_underlined = |field: &[u8]| matches!(field, [b'_', _, b'_']);
    let text: Vec<u8> = match line.text.iter().position(|byte| !b" \t|".contains(byte)) {
        _ if line.part != Part::Row => return line,
        Some(at) if is_numbered && line.grid.is_err() && b"123abcABC".contains(&line.text[at]) => {
            [&line.text[..at], b" ", &line.text[at + 1..]].concat()
        }
        _ if line.cell_count == 9
            && line.text.trim_ascii().split(|&b| b == b'|').all(is_underlined) =>
        {
            line.text.iter().map(|&byte| if byte == b'_' { b' ' } else { byte }).collect()
        }
        _ => return line,
    };
    Line { grid: line.grid, part: Part::Row, ..Line::read(line.number, &text, options) }
}

pub fn rows(lines: &[Line]) -> Option<Rows<'_>> {
    if let Some(rows) = rows_between_dividers(lines) {
        return Some(rows);
    }
    let lines: Vec<&Line> = lines.iter().filter(|line| !line.is_ruler_or_divider()).collect();
    let count = |lines: &[&Line], part| lines.iter().filter(|line| line.part == part).count();
    let marked = |lines: &[&Line]| lines.iter().filter(|line| !line.is_hollow()).count();
    LAYOUTS.iter().find_map(|layout| {
        // Padding may be left out around it, but not enough to be another drawing.
        let window = lines.windows(layout.len()).rfind(|window| {
            marked(window) == marked(&lines)
                && count(window, Part::Row) + 3 > count(&lines, Part::Row)
                && layout.bytes().zip(*window).all(|(role, line)| role == b'R' || line.is_stroke())
        })?;
        let rows = layout.bytes().zip(window).filter(|&(role, _)| role == b'R');
        rows.map(|(_, &line)| line).collect::<Vec<_>>().try_into().ok()
    })
}

/// In a tall drawing, each row has lines of padding above or below it.
pub fn rows_between_dividers(lines: &[Line]) -> Option<Rows<'_>> {
    let bands = lines.split(Line::is_ruler_or_divider).filter(|band| !band.is_empty());
    bands.clone().nth(2)?;
    let is_tall = bands.clone().all(|band| band.len() > 1);
    let rows = bands.map(|band| {
        let mut marked = band.iter().filter(|line| !line.is_hollow());
        let row = marked.next().or(band.first());
        row.filter(|_| marked.next().is_none() && (is_tall || band.len() == 1))
    });
    rows.collect::<Option<Vec<_>>>()?.try_into().ok()
}
