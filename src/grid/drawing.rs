//! A grid that is drawn: three rows, with only dividers and rulers among them.

use super::cells::{board_of, cells_in, cells_on, framed_cells};
use super::error::{GridError, Problem};
use super::explain::{BARE_SPACES, explain};
use super::line::{Field, Line};
use super::options::Options;
use super::symbols::UNKNOWN;
use crate::rules::Board;
use crate::text::space_length;

/// The names of a drawing's columns, or of its rows.
const RULERS: [[u8; 3]; 2] = [*b"123", *b"abc"];

const FEW_ROWS: Problem = Problem::Size("too few rows: write three lines, or one like XXX/OO./...");
const FOURTH_ROW: Problem = Problem::Size("a fourth row: drop padding, or add a blank line");
const UNLIKE_ROWS: &str = "these rows can be read in two ways: write an empty cell as `.`, \
    and a divider like -+-+-";

pub fn is_ruler(line: Line) -> bool {
    let names = line.fields.iter().flat_map(|field| &line.text[field.start..field.end]);
    RULERS.iter().any(|&ruler| names.clone().map(u8::to_ascii_lowercase).eq(ruler))
}

pub fn is_divider(mut text: &[u8]) -> bool {
    loop {
        text = match text {
            [] => return true,
            [b'-' | b'_' | b'=' | b'+' | b':' | b'|', rest @ ..] => rest,
            // Unicode's characters for drawing boxes.
            [0xe2, 0x94 | 0x95, _, rest @ ..] => rest,
            _ => match space_length(text) {
                Some(length) => &text[length..],
                None => return false,
            },
        }
    }
}

/// Whether nine cells may be one row that is underlined, as `_X_|___|_O_` may.
pub fn may_be_underlined(text: &[u8]) -> bool {
    matches!(text.trim_ascii(), [b'_', _, b'_', b'|', b'_', _, b'_', b'|', b'_', _, b'_'])
}

/// Puts a space in place of the name that starts a row, and returns that name.
pub fn take_row_name(text: &mut [u8]) -> Option<u8> {
    let indent = text.len() - text.trim_ascii_start().len();
    let (first, rest) = text[indent..].split_first_mut()?;
    let is_a_name = RULERS.as_flattened().contains(&first.to_ascii_lowercase())
        && !rest.first().is_some_and(|&next| next.is_ascii_alphanumeric() || next == b'_');
    is_a_name.then(|| std::mem::replace(first, b' ').to_ascii_lowercase())
}

/// Without all three names, one that was taken may have been a cell, as in `1,2,0` under `a,b,c`.
pub fn are_row_names(mut names: impl Iterator<Item = u8>) -> bool {
    let mut names: [u8; 3] = std::array::from_fn(|_| names.next().unwrap_or_default());
    names.sort_unstable();
    names == [0; 3] || RULERS.contains(&names)
}

/// The board of a drawing that starts on line `start`. An error comes with its own line.
pub fn read<'a>(
    start: u64,
    rows: impl Iterator<Item = (u64, &'a [u8])>,
    options: &Options,
    fields: &mut Vec<Field>,
) -> (u64, Result<Board, GridError>) {
    let (mut cells, mut count) = ([UNKNOWN; 9], 0);
    let (mut first_ends, mut most_fields, mut fields_allowed) = (None, 0, usize::MAX);
    for (number, text) in rows {
        let line = Line::split(text, fields);
        let refuse = |problem| (number, Err(explain(problem, line, &options.symbols)));
        let Some(row) = cells_on::<3>(line, options) else {
            return refuse(Problem::Cells(3, None));
        };
        let Some(place) = cells.get_mut(count..count + 3) else { return refuse(FOURTH_ROW) };
        place.copy_from_slice(&row);
        count += 3;
        // Spaced rows must line up, or three grids of three marks each would pass for a drawing.
        if options.form.is_none() && !line.has_separators && !text.trim_ascii().ends_with(b",") {
            let ends = word_ends(text);
            if *first_ends.get_or_insert(ends) != ends {
                return refuse(Problem::Ambiguous(BARE_SPACES));
            }
        }
        // Beside rows with more fields, `---` may be a divider, and `X O` or `| X | O` cut short.
        let is_padded = || cells_in::<3>(line, line.fields, &options.symbols).is_none();
        most_fields = most_fields.max(line.fields.len());
        fields_allowed = fields_allowed.min(match line.fields.len() {
            ..3 if is_divider(text) || is_padded() => 2,
            3 => 4,
            _ => usize::MAX,
        });
        let is_empty_lists = line.fields.iter().all(|it| it.words == 0) && text.contains(&b'[');
        if most_fields > fields_allowed || is_empty_lists || is_off_centre(line) {
            return refuse(Problem::Ambiguous(UNLIKE_ROWS));
        }
    }
    (start, if count < 9 { Err(FEW_ROWS) } else { board_of(cells) }.map_err(GridError::from))
}

/// Whether a lone mark between two bars may be in a frame, as in `|X  |`, and not the middle cell.
fn is_off_centre(line: Line) -> bool {
    let [Field { words: 0, .. }, mark, Field { words: 0, .. }] = line.fields else { return false };
    let is_a_space = |byte: &&u8| **byte == b' ';
    let margin = line.text.iter().take_while(is_a_space).count();
    let before = line.text[..mark.start].iter().rev().take_while(is_a_space).count();
    let after = line.text[mark.end..].iter().take_while(is_a_space).count();
    let is_lopsided = mark.words == 1 && before.abs_diff(after) > 1;
    is_lopsided && margin <= before + after && framed_cells(line.text).is_none()
}

/// The columns at which the words of `text` end, as bits.
fn word_ends(text: &[u8]) -> u64 {
    let characters = text.iter().filter(|&&byte| !(0x80..0xc0).contains(&byte));
    let in_words = (0..).zip(characters).filter(|(_, byte)| !b" []()".contains(byte));
    let columns = in_words.fold(0, |bits, (column, _)| bits | 1_u64.rotate_left(column));
    columns & !(columns >> 1)
}
