//! Holds lines until it is known whether they are titles, a drawing or grids.

use std::ops::Range;

use super::cells::cells_on;
use super::drawing::{self, are_row_names, is_divider, is_ruler, may_be_underlined, take_row_name};
use super::error::{GridError, Problem};
use super::explain::{DIVIDER, explain};
use super::line::{Field, Line, without_comment};
use super::options::{Form, Options};
use super::table::{Table, is_header};
use crate::rules::Board;

/// Once this many bytes are held, they are taken for no titles, so that memory stays flat.
const HELD_LIMIT: usize = 64 << 10;

const HEADER: &str = "this could be a header or a grid: put a header like `id,board` above it";
const LINED: &str = "these could be grids or underlined rows: write an empty cell as `.`";
const ROW_NAMES: &str = "a first cell could be its row's name: name all three, or drop the ruler";

type Answer = (u64, Result<Board, GridError>);

#[derive(Default)]
pub struct Reader {
    /// Each with its line. The caller empties this.
    pub answers: Vec<Answer>,
    pub table: Table,
    /// Each line from here on is one grid.
    are_lines: bool,
    is_past_header: bool,
    held: Held,
    fields: Vec<Field>,
}

/// Gaps divide these lines into blocks. Only the last block can be a drawing.
#[derive(Default)]
struct Held {
    /// Each line's number, kind and place in `text`.
    lines: Vec<(u64, Kind, Range<usize>)>,
    text: Vec<u8>,
    last_block_start: usize,
    rows: usize,
    has_ruler: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Row,
    Ruler,
    Divider,
    Grid,
    Other,
}

impl Reader {
    pub fn take(&mut self, number: u64, whole: &[u8], options: &Options) {
        let text = without_comment(whole);
        let line = Line::split(text, &mut self.fields);
        let is_drawn = options.form == Some(Form::Drawn);
        if is_gap(line, text.len() < whole.len(), options.form) {
            if self.held.is_drawing() {
                self.settle(options);
            }
            self.held.last_block_start = self.held.lines.len();
        } else if !self.is_past_header && !is_drawn && !self.held.is_drawing() && is_header(line) {
            // The held lines were titles.
            self.held.clear();
            (self.are_lines, self.is_past_header) = (true, true);
            match Kind::of(line, options) {
                Kind::Grid => self.answers.push((number, Err(Problem::Ambiguous(HEADER).into()))),
                _ => self.table = Table::under(line),
            }
        } else if self.are_lines || options.form == Some(Form::Lines) {
            self.is_past_header = true;
            let board = self.table.read(line, options);
            self.answers.push((number, board.map_err(|it| explain(it, line, &options.symbols))));
        } else {
            let kind = Kind::of(line, options);
            if kind == Kind::Grid && !is_drawn || self.held.text.len() > HELD_LIMIT {
                self.are_lines = !is_drawn;
                self.settle(options);
            }
            self.held.push(number, kind, text);
            let is_a_typo = options.is_typed && kind == Kind::Other && !self.held.is_drawing();
            if self.are_lines || is_a_typo || is_drawn && self.held.rows == 3 {
                self.settle(options);
            }
        }
    }

    /// Answers all the held lines, as none of them is a title.
    pub fn settle(&mut self, options: &Options) {
        let Held { lines, text, last_block_start, .. } = &self.held;
        let is_drawing = self.held.is_drawing();
        let has_drawings = is_drawing || self.is_past_header && !self.are_lines;
        let loose = if is_drawing { &lines[..*last_block_start] } else { lines };
        let underlined = loose.iter().filter(|(.., place)| may_be_underlined(&text[place.clone()]));
        let may_be_rows = !self.are_lines && underlined.count() >= 3;
        for (number, kind, place) in loose {
            let line = Line::split(&text[place.clone()], &mut self.fields);
            let board = match (options.form, kind) {
                (Some(Form::Drawn), Kind::Divider) => continue,
                (Some(Form::Drawn), _) => Err(Problem::Cells(3, None)),
                _ if may_be_rows && may_be_underlined(line.text) => Err(Problem::Ambiguous(LINED)),
                (_, Kind::Divider) if has_drawings => Err(Problem::Ambiguous(DIVIDER)),
                _ => self.table.read(line, options),
            };
            self.answers.push((*number, board.map_err(|it| explain(it, line, &options.symbols))));
        }
        if is_drawing {
            self.answers.push(self.held.drawing(options, &mut self.fields));
        }
        self.is_past_header |= is_drawing || self.are_lines;
        self.held.clear();
    }
}

impl Held {
    fn push(&mut self, number: u64, kind: Kind, text: &[u8]) {
        self.lines.push((number, kind, self.text.len()..self.text.len() + text.len()));
        self.text.extend_from_slice(text);
        self.rows += usize::from(kind == Kind::Row);
        self.has_ruler |= kind == Kind::Ruler;
    }

    fn is_drawing(&self) -> bool {
        self.rows > 0 || self.has_ruler
    }

    fn drawing(&mut self, options: &Options, fields: &mut Vec<Field>) -> Answer {
        let block = &self.lines[self.last_block_start..];
        let rows = block.iter().filter(|(_, kind, _)| !matches!(kind, Kind::Ruler | Kind::Divider));
        let (start, ..) = *rows.clone().next().unwrap_or(&block[0]);
        let names = rows.clone().filter_map(|(.., it)| take_row_name(&mut self.text[it.clone()]));
        if self.has_ruler && !are_row_names(names) {
            return (start, Err(Problem::Ambiguous(ROW_NAMES).into()));
        }
        let rows = rows.map(|(number, _, place)| (*number, &self.text[place.clone()]));
        drawing::read(start, rows, options, fields)
    }

    fn clear(&mut self) {
        self.lines.clear();
        self.text.clear();
        (self.last_block_start, self.rows, self.has_ruler) = (0, 0, false);
    }
}

impl Kind {
    fn of(line: Line, options: &Options) -> Kind {
        // A word with nine empty fields may be a title.
        let may_be_a_title = || line.fields.iter().filter(|field| field.words == 0).count() >= 9;
        if is_ruler(line) {
            Kind::Ruler
        } else if cells_on::<3>(line, options).is_some() {
            Kind::Row
        } else if is_divider(line.text) {
            Kind::Divider
        } else if may_be_a_title() || may_be_underlined(line.text) {
            Kind::Other
        } else {
            Table::default().read(line, options).map_or(Kind::Other, |_| Kind::Grid)
        }
    }
}

/// Blank, a comment, a code fence, a lone bracket, or a blank row that cannot be cells.
fn is_gap(line: Line, had_comment: bool, form: Option<Form>) -> bool {
    match line.text.trim_ascii() {
        [] if had_comment => true,
        [] if !line.text.contains(&b'\t') => {
            form.is_none() || form == Some(Form::Drawn) && line.text.len() != 3
        }
        b"[" | b"]" | b"]," => true,
        [b'`', b'`', b'`', language @ ..] => language.iter().all(u8::is_ascii_alphanumeric),
        _ => line.is_blank_row() && !matches!(line.fields.len(), 3 | 9),
    }
}

/// Whether `text` is a grid, a part of a drawing or a header.
pub fn is_part_of_a_grid(text: &[u8]) -> bool {
    let mut fields = Vec::new();
    let line = Line::split(without_comment(text), &mut fields);
    let is_a_move = matches!(line.text, [b'0'..=b'9', b'.', b'0'..=b'9']);
    !is_a_move && Kind::of(line, &Options::default()) != Kind::Other || is_header(line)
}
