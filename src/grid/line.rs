//! One line, with what it would be on its own and what it would be in a drawing.

use super::{
    Fault, Form, GridError, Options,
    one_line::{self, Reading},
    shape,
    symbols::{SPELT, traits_of},
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Part {
    /// The names of the columns.
    Ruler,
    Divider,
    /// Spaces or commas alone: a blank line, or a row of empty cells.
    Blank,
    Row,
}

#[derive(Clone)]
pub struct Line {
    pub number: u64,
    /// It has no comment.
    pub text: Vec<u8>,
    pub shape: Vec<u8>,
    pub error: Option<GridError>,
    pub cell_count: usize,
    pub field_count: usize,
    pub spaces_are_cells: bool,
    pub grid: Result<Reading, GridError>,
    pub part: Part,
}

impl Line {
    pub fn read(number: u64, text: &[u8], Options { symbols, form, .. }: &Options) -> Line {
        let (shape, error) = shape::of(text, symbols);
        let mut line = Line {
            number,
            text: text.to_vec(),
            cell_count: shape::written(&shape).count(),
            field_count: shape::fields(&shape).count(),
            spaces_are_cells: symbols.allow_spaces_as_cells() && traits_of(&shape) & SPELT == 0,
            shape,
            error,
            grid: Err(Fault::NoGrid.into()),
            part: Part::Row,
        };
        line.grid = one_line::read(&line, *form == Some(Form::Lines));
        let names = text.split(|byte| b" \t|".contains(byte)).filter(|name| !name.is_empty());
        let are_names = |all: &[u8; 3]| names.clone().eq(all.chunks(1));
        line.part = match line.cell_count {
            // `---` may be a row of empty cells.
            3 if line.error.is_none() => Part::Row,
            3 if [b"123", b"abc", b"ABC"].into_iter().any(are_names) => Part::Ruler,
            0 if line.is_hollow() && !line.has_bars() && !line.has_any(b"/") => Part::Blank,
            _ if line.is_stroke() => Part::Divider,
            _ => Part::Row,
        };
        line
    }

    /// Whether it looks like a divider or a border.
    pub fn is_stroke(&self) -> bool {
        let is_stroke = |c: &char| matches!(c, '-' | '_' | '=' | '+' | '─' | '━' | '═');
        let may_join = |c: char| c.is_whitespace() || matches!(c, '|' | ':' | '─'..='╿');
        str::from_utf8(&self.text).is_ok_and(|text| {
            text.chars().all(|c| is_stroke(&c) || may_join(c))
                && text.chars().filter(is_stroke).count() >= 3
        }) && !self.shape.iter().any(|cell| b"XO".contains(cell))
    }

    pub fn is_ruler_or_divider(&self) -> bool {
        matches!(self.part, Part::Ruler | Part::Divider)
    }

    /// Whether it has no cell, and so may be only padding.
    pub fn is_hollow(&self) -> bool {
        self.cell_count == 0 && !self.has_brackets()
    }

    /// Whether it has fewer places than `,,,,,,,,` has.
    pub fn is_short(&self) -> bool {
        self.field_count < 9 && self.shape.len() < 9
    }

    pub fn has_any(&self, bytes: &[u8]) -> bool {
        bytes.iter().any(|byte| self.text.contains(byte))
    }

    pub fn has_brackets(&self) -> bool {
        self.text.iter().any(|byte| matches!(byte, b'(' | b')' | b'[' | b']' | b'{' | b'}'))
    }

    pub fn has_bars(&self) -> bool {
        let is_box_bar = |at| shape::starts_with_a_box_bar(&self.text[at..]);
        self.has_any(b"|") || !self.text.is_ascii() && (0..self.text.len()).any(is_box_bar)
    }

    /// Whether an editor may have trimmed empty cells from its end.
    pub fn may_be_trimmed(&self) -> bool {
        let has_blanks = self.spaces_are_cells || self.has_any(b"\t");
        self.text.last().is_none_or(|last| !last.is_ascii_whitespace())
            && has_blanks
            && !(self.has_any(b",;\"'") || self.has_bars() || self.has_brackets())
    }
}
