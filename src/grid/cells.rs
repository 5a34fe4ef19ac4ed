//! Counts the cells of a line. A cell is a symbol, an empty field or a quoted blank.

use std::ops::Range;

use super::error::{GridError, GridProblem};
use super::pieces::{Piece, inside_border, pieces};
use super::symbols::{BLANK_CELL, NO_CELL, Symbols, Traits};

/// A line, or some of its fields, as cells. A character that is no symbol counts as one too.
#[derive(Clone)]
pub struct Line<'a> {
    pub text: &'a [u8],
    symbols: &'a Symbols,
    pub cells: Vec<u8>,
    /// Where each cell is in `text`.
    pub offsets: Vec<usize>,
    /// The index of each cell that starts a group: cells with nothing between them.
    group_starts: Vec<usize>,
    /// Some field or bracket holds part of a row.
    is_ragged: bool,
    /// Each kind of separator that stands between the cells.
    pub separators: Vec<u8>,
    pub has_brackets: bool,
    pub has_border: bool,
    has_quotes: bool,
}

impl<'a> Line<'a> {
    /// Reads a whole line. Bars at both ends are a border if they hold a row, a named row or a grid.
    pub fn read(text: &'a [u8], symbols: &'a Symbols, is_in_a_list: bool) -> Line<'a> {
        let whole = Line::of_span(text, content_of(text, is_in_a_list), symbols);
        let Some(inside) = inside_border(text) else { return whole };
        let mut bordered = Line::of_span(text, inside.clone(), symbols);
        // In `| X     |` the bars are a frame, where in ` | X | ` they divide three cells.
        let is_off_centre = bordered.separators.is_empty() && {
            let inside = &text[inside];
            inside.trim_ascii_start().len().abs_diff(inside.trim_ascii_end().len()) > 1
        };
        bordered.separators.push(b'|');
        bordered.has_border = true;
        if is_off_centre || matches!(bordered.cells.len(), 3 | 4 | 9) { bordered } else { whole }
    }

    pub fn of_span(text: &'a [u8], span: Range<usize>, symbols: &'a Symbols) -> Line<'a> {
        let mut line = Line::without_cells(text, symbols);
        line.add_fields(text, span);
        line
    }

    fn without_cells(text: &'a [u8], symbols: &'a Symbols) -> Line<'a> {
        Line {
            text,
            symbols,
            cells: Vec::new(),
            offsets: Vec::new(),
            group_starts: Vec::new(),
            is_ragged: false,
            separators: Vec::new(),
            has_brackets: false,
            has_border: false,
            has_quotes: false,
        }
    }

    /// This line with its spaces as empty cells, and padded to `width`. `None` if it has some
    /// other way to show an empty cell.
    pub fn by_character(&self, width: usize) -> Option<Line<'a>> {
        if !self.is_bare() || self.traits().has_an_empty_symbol() {
            return None;
        }
        let mut line = Line::without_cells(self.text, self.symbols);
        line.add_characters(self.text, 0..self.text.trim_ascii_end().len());
        while line.cells.len() < width {
            line.add(BLANK_CELL, self.text.len());
        }
        Some(line)
    }

    fn add_fields(&mut self, text: &[u8], span: Range<usize>) {
        let is_structure = |piece: &Piece| {
            matches!(
                piece,
                Piece::Open | Piece::Close | Piece::Separator(b',' | b';' | b'|' | b'/')
            )
        };
        let tabs_are_padding = text[span.clone()].contains(&b'\t')
            && pieces(text, span.clone()).any(|(piece, _)| is_structure(&piece));
        let mut field_start = self.cells.len();
        let mut bracket_starts = Vec::new();
        // A field has been opened, and so is a cell even if nothing is written in it.
        let mut is_open = false;
        let mut is_first_field = true;
        for (piece, at) in pieces(text, span.clone()) {
            match piece {
                Piece::Space => {}
                Piece::Separator(b'\t') if tabs_are_padding => {}
                Piece::Word => self.add_characters(text, at),
                Piece::Quoted(inside) => self.add_quoted(text, inside),
                Piece::Separator(separator) => {
                    self.end_field(field_start, is_open || is_first_field, at.start);
                    (field_start, is_open, is_first_field) = (self.cells.len(), true, false);
                    if !self.separators.contains(&separator) {
                        self.separators.push(separator);
                    }
                }
                Piece::Open => {
                    bracket_starts.push(self.cells.len());
                    (field_start, is_open, is_first_field) = (self.cells.len(), true, false);
                    self.has_brackets = true;
                }
                Piece::Close => {
                    // Python allows a comma before the bracket.
                    let follows_a_comma = text[..at.start].ends_with(b",");
                    self.end_field(field_start, is_open && !follows_a_comma, at.start);
                    self.end_field(
                        bracket_starts.pop().unwrap_or(self.cells.len()),
                        false,
                        at.start,
                    );
                    (field_start, is_open, is_first_field) = (self.cells.len(), false, false);
                    self.has_brackets = true;
                }
            }
        }
        let ends_in_a_bracket = text[span.clone()].trim_ascii_end().ends_with(b"[");
        self.end_field(field_start, is_open && !ends_in_a_bracket, span.end);
    }

    fn end_field(&mut self, start: usize, is_a_cell_if_blank: bool, offset: usize) {
        match self.cells.len() - start {
            0 if is_a_cell_if_blank => self.add_blank_field(offset),
            0 | 1 | 3 | 9 => {}
            _ => self.is_ragged = true,
        }
    }

    /// In a quoted cell, row or grid, each space is a cell. Other quoted text is read as a line is.
    fn add_quoted(&mut self, text: &[u8], inside: Range<usize>) {
        self.has_quotes = true;
        let first = self.cells.len();
        let is_plain = |(piece, _)| matches!(piece, Piece::Word | Piece::Space);
        if inside.is_empty() {
            self.add_blank_field(inside.start);
        } else if pieces(text, inside.clone()).all(is_plain) && self.fits_a_grid(text, &inside) {
            self.add_characters(text, inside);
        } else {
            let unescaped = String::from_utf8_lossy(&text[inside.clone()]).replace("\"\"", "\"");
            self.add_fields(unescaped.as_bytes(), 0..unescaped.len());
            self.offsets[first..].fill(inside.start);
        }
    }

    fn fits_a_grid(&self, text: &[u8], span: &Range<usize>) -> bool {
        let mut characters = Line::without_cells(self.text, self.symbols);
        characters.add_characters(text, span.clone());
        characters.cells.len() <= 9
    }

    /// Adds one group, in which each symbol and each space is a cell.
    fn add_characters(&mut self, text: &[u8], span: Range<usize>) {
        self.group_starts.push(self.cells.len());
        for (piece, mut at) in pieces(text, span) {
            while !at.is_empty() {
                let (cell, length) = match piece {
                    Piece::Space => (BLANK_CELL, at.len()),
                    _ => self.symbols.first_in(&text[at.clone()]),
                };
                self.add(cell, at.start);
                at.start += length;
            }
        }
    }

    fn add_blank_field(&mut self, offset: usize) {
        self.group_starts.push(self.cells.len());
        self.add(BLANK_CELL, offset);
    }

    fn add(&mut self, cell: u8, offset: usize) {
        self.cells.push(cell);
        self.offsets.push(offset);
    }

    pub fn groups(&self) -> impl Iterator<Item = &[u8]> {
        let ends = self.group_starts.iter().copied().skip(1).chain([self.cells.len()]);
        self.group_starts.iter().zip(ends).map(|(&start, end)| &self.cells[start..end])
    }

    pub fn traits(&self) -> Traits {
        Traits::of(&self.cells)
    }

    /// Whether nothing but spaces stands between its cells.
    pub fn is_bare(&self) -> bool {
        self.separators.is_empty() && !self.has_brackets && !self.has_quotes
    }

    pub fn has_bars(&self) -> bool {
        self.separators.contains(&b'|')
    }

    /// Whether it is a spreadsheet's empty row, such as `,,,`.
    pub fn is_blank_row(&self) -> bool {
        !self.separators.is_empty()
            && !self.has_bars()
            && !self.has_brackets
            && self.groups().all(|group| group == [BLANK_CELL])
    }

    /// Whether it is three symbols, all together or all apart. A `/` divides rows, never cells.
    pub fn is_row(&self) -> bool {
        self.cells.len() == 3
            && self.group_starts.len() != 2
            && !self.cells.contains(&NO_CELL)
            && !self.separators.contains(&b'/')
    }

    /// Its cells, if they are a grid: nine groups of one, three of three or one of nine.
    pub fn grid(&self) -> Result<[u8; 9], GridError> {
        self.check_symbols(Traits::default())?;
        let count = self.cells.len();
        let cells = <[u8; 9]>::try_from(&self.cells[..]).map_err(|_| {
            if self.has_brackets && count > 9 && count.is_multiple_of(9) {
                GridProblem::ManyGrids
            } else if count < 9 && !self.traits().has_an_empty_symbol() && self.is_bare() {
                GridProblem::BareSpaces(count)
            } else {
                GridProblem::Count(count)
            }
        })?;
        let size = 9 / self.group_starts.len();
        if self.is_ragged || self.groups().any(|group| group.len() != size) {
            return Err(GridProblem::Groups.into());
        }
        if self.groups().all(|group| matches!(group, [b'0'..=b'2', b'.', b'0'])) {
            return Err(GridProblem::Decimals.into());
        }
        Ok(cells)
    }

    /// Checks that each cell is a symbol, and of a kind with the rows `above`.
    pub fn check_symbols(&self, above: Traits) -> Result<(), GridError> {
        let mut traits = above;
        for (&cell, &offset) in self.cells.iter().zip(&self.offsets) {
            traits = traits.and(Traits::of(&[cell]));
            if traits.is_spoilt() {
                let fault = match cell {
                    NO_CELL => self.symbols.unexpected(&self.text[offset..]),
                    _ => GridProblem::LettersAndDigits,
                };
                return Err(GridError::at(self.text, offset, fault));
            }
        }
        Ok(())
    }
}

/// The span of `text` without its indent, or the comma that follows it in a list.
fn content_of(text: &[u8], is_in_a_list: bool) -> Range<usize> {
    let last = text.iter().rposition(|byte| !b",; \t".contains(byte));
    // Tabs before a row or a grid with none inside are no empty fields.
    let unindented = text.trim_ascii_start();
    let is_indented = is_in_a_list || unindented.len() >= 3 && !unindented.contains(&b'\t');
    let start = if is_indented { text.len() - unindented.len() } else { 0 };
    match (last, text.trim_ascii_end().strip_suffix(b",")) {
        (Some(last), _) if b")]}".contains(&text[last]) => start..last + 1,
        (_, Some(before)) if is_in_a_list => start..before.len(),
        _ => start..text.len(),
    }
}
