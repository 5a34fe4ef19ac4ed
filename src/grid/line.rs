//! One line: what it is on its own, and what it could be in a drawing.

use super::one_line::{self, Reading};
use super::shape::{self, BRACKETS};
use super::symbols::{BLANK, SPELT, Symbols, Traits, traits_of};
use super::{Fault, Form, GridError, Options};
use crate::parser::Heading;

/// A bad line with at most this many cells is taken for a bad row, and not for a bad grid.
pub const LONGEST_ROW: usize = 5;

/// How a drawing may name its rows or its columns.
pub const NAMES: [&[u8; 3]; 6] = [b"123", b"abc", b"ABC", b"321", b"cba", b"CBA"];

/// What a line could be in a drawing.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// It is blank, and too short for a row.
    Gap,
    /// Spaces or commas alone: a gap, or a row of empty cells.
    Blank,
    Row,
    /// It was meant as a row, but has a bad character or a wrong number of cells.
    SpoiltRow,
    Divider,
    /// The names of the columns.
    Ruler,
    Other,
}

pub struct Line {
    pub number: u64,
    /// The line without its comment.
    pub text: Vec<u8>,
    /// The line with one byte for each cell, space or separator. See [`shape`].
    pub shape: Vec<u8>,
    characters: shape::Characters,
    /// The first character that is no cell.
    pub error: Option<GridError>,
    /// How many cells have a symbol.
    pub cell_count: usize,
    pub field_count: usize,
    pub spaces_are_cells: bool,
    /// What it reads as, if it is taken for a whole grid.
    pub grid: Result<Reading, GridError>,
    /// Whether it is like `---+---`. With just three dashes, it may be a row too.
    pub is_stroke: bool,
    pub role: Role,
}

impl Line {
    pub fn read(number: u64, text: &[u8], Options { symbols, form, .. }: &Options) -> Line {
        let (shape, error) = shape::of(text, symbols);
        let mut line = Line {
            number,
            text: text.to_vec(),
            characters: shape::Characters::of(text),
            cell_count: shape::written(&shape).count(),
            field_count: shape::fields(&shape).count(),
            spaces_are_cells: symbols.allow_spaces_as_cells() && traits_of(&shape) & SPELT == 0,
            is_stroke: is_stroke(text, &shape),
            shape,
            error,
            grid: Err(Fault::NoGrid.into()),
            role: Role::Other,
        };
        line.grid = match form {
            Some(Form::Drawn) => Err(line.error_or(Fault::RowLength(line.cell_count))),
            _ => one_line::read(&line, form.is_some() && !line.has_any(BRACKETS)),
        };
        // As a row, `_X_|_O_|___` is three underlined cells.
        let is_underlined = |field: &[u8]| matches!(field.trim_ascii(), [b'_', _, b'_']);
        if line.field_count == 3 && shape::fields(&line.shape).all(is_underlined) {
            line.shape.iter_mut().filter(|byte| **byte == b'_').for_each(|byte| *byte = b' ');
            (line.cell_count, line.spaces_are_cells) = (shape::written(&line.shape).count(), true);
        }
        Line { role: line.find_role(), ..line }
    }

    fn find_role(&self) -> Role {
        let is_blank = self.cell_count == 0 && !self.has_any("([{/|");
        let names = self.text.split(|byte| b" \t|".contains(byte)).filter(|name| !name.is_empty());
        match (self.may_be_row(), is_blank) {
            (false, true) => Role::Gap,
            (true, true) => Role::Blank,
            (true, false) => Role::Row,
            _ if self.is_stroke => Role::Divider,
            _ if NAMES.iter().any(|all| names.clone().eq(all.chunks(1))) => Role::Ruler,
            _ if self.grid.is_err() && (1..=LONGEST_ROW).contains(&self.cell_count) => {
                Role::SpoiltRow
            }
            _ => Role::Other,
        }
    }

    /// The error for its first bad character, or else `otherwise`.
    pub fn error_or(&self, otherwise: Fault) -> GridError {
        self.error.clone().unwrap_or(otherwise.into())
    }

    pub fn has_any(&self, characters: &str) -> bool {
        self.characters.has_any(characters)
    }

    /// Whether it could be a row. Nine fields could only be one that a spreadsheet has padded.
    fn may_be_row(&self) -> bool {
        let are_adjacent = |cells: Vec<u8>| cells.trim_ascii().len() <= 3;
        let is_spaced = match self.field_count {
            9.. if self.has_any(BRACKETS) => false,
            9.. => shape::cell_of_each_field(&self.shape).is_some_and(are_adjacent),
            3.. => true,
            _ => self.cell_count == 3 || self.spaces_are_cells,
        };
        let is_wide = self.cell_count > 0 || self.field_count >= 3 || self.shape.len() >= 3;
        self.error.is_none() && self.cell_count <= 3 && is_spaced && is_wide
    }

    pub fn is_blank(&self) -> bool {
        matches!(self.role, Role::Gap | Role::Blank)
    }

    /// Whether it is a ruler or a divider, which only a drawing has.
    pub fn is_ornament(&self) -> bool {
        matches!(self.role, Role::Ruler | Role::Divider)
    }

    /// The kind of heading that it is, unless it may be a grid, good or bad.
    pub fn heading(&self, symbols: &Symbols) -> Option<&'static str> {
        let is_symbol = |c: char| symbols.first_in(c.to_string().as_bytes()).0 != b'?';
        let heading = Heading::of(&String::from_utf8_lossy(&self.text), is_symbol)?;
        let words = self.shape.split(|byte| b" ,".contains(byte));
        let cells: usize = words.filter(|word| !word.contains(&b'?')).map(<[u8]>::len).sum();
        // A spreadsheet pads a title with blank fields, which read as an empty grid after it.
        let is_grid =
            self.grid.as_ref().is_ok_and(|grid| cells > 0 || grid.first_column == Some(0));
        match heading.names.len() {
            _ if is_grid || self.is_ornament() || one_line::is_record(self) => None,
            9.. => Some("header"),
            _ if cells >= LONGEST_ROW => None,
            2.. if self.field_count > 1 => Some("header"),
            _ => heading.is_title.then_some("title"),
        }
    }

    /// How it writes empty cells: [`SPELT`], [`BLANK`], both or neither. Only a grid has `BLANK`.
    pub fn empties(&self) -> Traits {
        let grid = self.grid.as_ref().ok().filter(|_| !self.is_blank());
        grid.map_or(traits_of(&self.shape) & SPELT, |grid| traits_of(&grid.cells) & (SPELT | BLANK))
    }

    /// Whether an editor may have trimmed empty cells from its end.
    pub fn may_be_trimmed(&self) -> bool {
        self.is_bare() && !self.text.last().is_some_and(u8::is_ascii_whitespace)
    }

    /// Whether its empty cells would be spaces or tabs, with no comma, bar or quote to show them.
    pub fn is_bare(&self) -> bool {
        (self.spaces_are_cells || self.has_any("\t")) && !self.has_any(",;|\"'([{")
    }
}

fn is_stroke(text: &[u8], shape: &[u8]) -> bool {
    let is_dash = |c: &char| matches!(c, '-' | '_' | '=' | '+' | '─' | '━' | '═');
    let may_join = |c: char| c.is_whitespace() || matches!(c, '|' | ':' | '─'..='╿');
    let text = String::from_utf8_lossy(text);
    text.chars().all(|c| is_dash(&c) || may_join(c))
        && text.chars().filter(is_dash).count() >= 3
        && !shape.iter().any(|cell| b"XO".contains(cell))
}
