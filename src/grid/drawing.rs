//! The reader of a drawing: three rows, with any dividers, padding and ruler around them.

use super::columns::{self, Drawing, Rows, all_three};
use super::line::{Line, NAMES, Role};
use super::symbols::{is_spoilt, traits_of};
use super::{Fault, Form, GridError, Options};

/// The lines of a drawing, below any ruler and top border. The first layout that fits is taken.
/// `R` is a row, `.` is padding between bars, `_` is blank, `=` is a divider, and `-` is a divider
/// or just three dashes.
const LAYOUTS: [&str; 11] = [
    ".R.-.R.-.R.",
    ".R-.R-.R.",
    ".R-.R-.R",
    "RRR",
    "-R-R-R-",
    "R-R-R",
    "-RRR-",
    "R=RR",
    ".RRR.",
    "_RRR",
    ".=RRR",
];

/// How many of `lines` could be the start of a drawing.
pub fn reach(lines: &[Line]) -> usize {
    LAYOUTS.iter().map(|layout| reach_of(layout, lines)).max().unwrap_or(0)
}

/// The lines of the drawing that `lines` start with, and its three rows. Unless `may_touch` is set,
/// adjacent rows are no drawing if a fourth follows at once.
pub fn find(lines: &[Line], may_touch: bool) -> Option<(&[Line], Rows<'_>)> {
    let top = ornaments_at_top(lines);
    LAYOUTS.iter().find_map(|layout| {
        let (block, below) = lines.split_at_checked(top + layout.len())?;
        // A Markdown table may be followed by the blank header of the next.
        let has_a_fourth_row = layout.contains("RR")
            && !layout.starts_with(".=")
            && below.first().is_some_and(|line| line.role == Role::Row);
        if reach_of(layout, lines) < block.len() || has_a_fourth_row && !may_touch {
            return None;
        }
        let rows = layout.match_indices('R').map(|(at, _)| &block[top + at]);
        Some((block, rows.collect::<Vec<_>>().try_into().ok()?))
    })
}

fn ornaments_at_top(lines: &[Line]) -> usize {
    lines.iter().take(3).take_while(|line| line.is_ornament()).count()
}

fn reach_of(layout: &str, lines: &[Line]) -> usize {
    let fits = |&(place, line): &(char, &Line)| match place {
        // A spoilt row stays with its drawing, so that they get one error.
        'R' => matches!(line.role, Role::Row | Role::Blank | Role::SpoiltRow),
        '.' => line.cell_count == 0 && line.has_any("|"),
        '_' => line.role == Role::Blank,
        '=' => line.role == Role::Divider,
        _ => line.is_stroke,
    };
    let top = ornaments_at_top(lines);
    top + layout.chars().zip(&lines[top..]).take_while(fits).count()
}

/// Reads the cells of a drawing from [`find`]. An error comes with its line's number.
pub fn read(block: &[Line], rows: Rows, options: &Options) -> Result<Drawing, (u64, GridError)> {
    let ruler = block.iter().find(|line| line.role == Role::Ruler);
    let unnamed = ruler.and_then(|_| without_names(rows, options));
    let rows = unnamed.as_ref().map_or(rows, <[Line; 3]>::each_ref);
    let mut seen = 0;
    for row in rows {
        seen |= traits_of(&row.shape);
        if row.role != Role::Row && !row.is_blank() {
            return Err((row.number, row.error_or(Fault::RowLength(row.cell_count))));
        } else if is_spoilt(seen) {
            return Err((row.number, Fault::LettersAndDigits.into()));
        }
    }
    let is_certain = options.form == Some(Form::Drawn) || block.iter().any(Line::is_ornament);
    columns::read(rows, ruler, is_certain).ok_or((rows[0].number, Fault::Columns.into()))
}

/// The rows without the 1, 2 and 3 or the a, b and c that they start with, if they do.
fn without_names(rows: Rows, options: &Options) -> Option<[Line; 3]> {
    let mut texts = rows.map(|row| row.text.clone());
    let names = texts.each_mut().map(|text| text.iter_mut().find(|byte| !b" \t|".contains(byte)));
    let names = all_three(names)?.map(|name| std::mem::replace(name, b' '));
    let unnamed = |row: usize| Line::read(rows[row].number, &texts[row], options);
    NAMES.contains(&&names).then(|| std::array::from_fn(unnamed))
}
