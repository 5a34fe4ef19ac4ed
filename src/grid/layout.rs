//! The lines around grids: dividers, rulers, headings, and the structure of JSON.

use std::collections::HashSet;

use super::cells::Line;
use super::error::{GridError, GridProblem};
use super::pieces::{Piece, brackets_opened, pieces};
use super::symbols::{BLANK_CELL, NO_CELL};
use super::table::fields_of;
use crate::text::has_a_word;

/// This many symbols may be what is left of a grid.
const SYMBOLS_OF_A_SPOILT_GRID: usize = 4;

pub fn is_fence(text: &[u8]) -> bool {
    text.trim_ascii_start().starts_with(b"```") || text.trim_ascii_start().starts_with(b"~~~")
}

/// Whether it is all strokes, as `---+---` and `┌───┬───┐` are. It may be empty cells too.
pub fn is_strokes(text: &[u8]) -> bool {
    let is_bar = |c: char| c.is_whitespace() || "|│┃║".contains(c);
    let is_stroke = |c: char| "-_=+:–—".contains(c) || matches!(c, '\u{2500}'..='\u{257f}');
    let text = String::from_utf8_lossy(text);
    // A spreadsheet pads a divider with empty fields.
    let text = text.trim_end_matches([',', ';']);
    text.chars().all(|c| is_bar(c) || is_stroke(c)) && !text.chars().all(is_bar)
}

/// Whether it names the columns of a drawing, as 1 to 3 or as a to c.
pub fn is_ruler(text: &[u8]) -> bool {
    let words = pieces(text, 0..text.len()).flat_map(|(piece, at)| match piece {
        Piece::Word => &text[at],
        Piece::Quoted(inside) => &text[inside],
        _ => &[],
    });
    let names: Vec<u8> = words.map(u8::to_ascii_lowercase).take(4).collect();
    names == b"123" || names == b"abc"
}

/// Whether it only opens or closes lists, as `[` and `], [` do.
pub fn is_only_brackets(text: &[u8]) -> bool {
    let is_gap = |piece: &Piece| matches!(piece, Piece::Space | Piece::Separator(b',' | b'\t'));
    let solid = pieces(text, 0..text.len()).map(|(piece, _)| piece).filter(|piece| !is_gap(piece));
    let mut solid = solid.peekable();
    solid.peek().is_some()
        && solid.skip_while(|piece| *piece == Piece::Close).all(|piece| piece == Piece::Open)
}

/// Whether it has a key, as in `"board":`.
pub fn has_a_key(text: &[u8]) -> bool {
    pieces(text, 0..text.len()).any(|(piece, at)| {
        matches!(piece, Piece::Quoted(_)) && text[at.end..].trim_ascii_start().starts_with(b":")
    })
}

/// The titles and the header above the first grid.
#[derive(Default)]
pub struct Headings {
    /// How many names the last one has, if it has several fields.
    header_names: Option<usize>,
}

impl Headings {
    /// Whether `line` is a title or a header, and could not be a spoilt grid.
    pub fn admit(&self, line: &Line) -> bool {
        let text = String::from_utf8_lossy(line.text);
        let (separator, names) = names_in(line.text);
        let are_different = names.iter().collect::<HashSet<_>>().len() == names.len();
        // A spreadsheet writes its errors like `#VALUE!`.
        if text.contains(|c: char| c.is_control() && c != '\t')
            || text.starts_with('#')
            || !are_different && separator != b' '
        {
            return false;
        }
        let symbols_in = |group: &[u8]| group.iter().filter(|&&cell| cell != NO_CELL).count();
        let is_mostly_symbols = |group: &&[u8]| 2 * symbols_in(group) > group.len();
        // The empty fields after a lone title are a spreadsheet's padding.
        let is_padded = names.len() == 1 && self.header_names.is_none();
        let cells = line.groups().filter(|&group| !(is_padded && group == [BLANK_CELL]));
        let mut symbols = cells.filter(is_mostly_symbols).map(symbols_in);
        // Nine cells would repeat, so nine different fields are names even if they are numbers.
        if are_different && names.len() >= 9 {
            return symbols.all(|count| count < SYMBOLS_OF_A_SPOILT_GRID);
        }
        let may_be_data = self.header_names.is_some() || brackets_opened(line.text) > 0;
        symbols.sum::<usize>() < if may_be_data { 1 } else { SYMBOLS_OF_A_SPOILT_GRID }
            && self.header_names != Some(names.len())
            && has_a_word(&text)
            && line.groups().any(|group| group.len() >= 3 && !is_mostly_symbols(&group))
    }

    pub fn add(&mut self, line: &Line) {
        let (separator, names) = names_in(line.text);
        self.header_names = Some(names.len()).filter(|&count| count > 1 && separator != b' ');
    }

    /// Checks that the first row has a field for each name, if each cell has a field.
    pub fn check_first_row(&self, line: &Line) -> Result<(), GridError> {
        let fields = fields_of(line.text).1.len();
        match self.header_names {
            Some(names) if names > fields && fields >= 9 => {
                Err(GridProblem::Fields(names, fields).into())
            }
            _ => Ok(()),
        }
    }
}

/// The separator of a row, and each field that is not blank.
fn names_in(text: &[u8]) -> (u8, Vec<&[u8]>) {
    let (separator, fields) = fields_of(text);
    let names = fields.into_iter().map(|field| text[field].trim_ascii());
    (separator, names.filter(|name| !matches!(*name, b"" | b"\"\"")).collect())
}
