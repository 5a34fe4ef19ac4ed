//! A grid on three lines. It is answered only when it has ended, as a fourth row would spoil it.

use super::cells::Line;
use super::error::{GridError, GridProblem};
use super::pieces::{Piece, pieces};
use super::symbols::{BLANK_CELL, NO_CELL, Traits, board_of};
use super::{Form, LineAndBoard, Options};
use crate::text;

const ROW_NAMES: [&[u8]; 4] = [b"123", b"321", b"abc", b"cba"];

#[derive(Default)]
pub struct Drawing {
    rows: Vec<DrawnRow>,
    /// How its rows are written.
    pub traits: Traits,
    /// It has had its error, and the rest of its rows are passed over.
    pub is_refused: bool,
    /// A divider has come since the last row.
    pub is_after_divider: bool,
}

struct DrawnRow {
    number: u64,
    text: Vec<u8>,
    is_in_a_list: bool,
    is_after_divider: bool,
    has_bars: bool,
    /// Each of its cells is blank.
    is_empty: bool,
    /// It starts like `1,` or `1 |`.
    is_name_apart: bool,
}

impl Drawing {
    pub fn len(&self) -> usize {
        self.rows.len()
    }

    /// Whether it has begun, and lacks a row.
    pub fn is_open(&self) -> bool {
        matches!(self.len(), 1 | 2)
    }

    /// Whether it is only a spreadsheet's empty rows, which a heading or a table may follow.
    pub fn is_blank(&self) -> bool {
        self.rows.iter().all(|row| row.is_empty && !row.has_bars)
    }

    /// Whether dividers part its three rows, so that a row with none above it starts another.
    pub fn is_fully_divided(&self) -> bool {
        matches!(&self.rows[..], [_, second, third] if second.is_after_divider && third.is_after_divider)
    }

    /// Whether it may be one row of a drawing that pads each with a line of bars above and below.
    pub fn may_be_a_tall_row(&self) -> bool {
        let is_padding = |row: &DrawnRow| row.has_bars && row.is_empty;
        matches!(&self.rows[..], [above, middle, below]
            if is_padding(above) && is_padding(below) && !middle.is_after_divider)
    }

    /// Whether `line` is `---` or `___` beside rows with bars, where it is no row of empty cells.
    pub fn is_divided_by(&self, line: &Line) -> bool {
        is_short_divider(line.text) && self.rows.iter().any(|row| row.has_bars)
    }

    pub fn push(&mut self, number: u64, line: &Line, is_in_a_list: bool) {
        if line.has_bars() {
            self.rows.retain(|row| !is_short_divider(&row.text));
        }
        if self.len() < 3 {
            self.traits = self.traits.and(line.traits());
            self.rows.push(DrawnRow {
                number,
                text: line.text.to_vec(),
                is_in_a_list,
                is_after_divider: std::mem::take(&mut self.is_after_divider),
                has_bars: line.has_bars(),
                is_empty: line.cells.iter().all(|&cell| cell == BLANK_CELL),
                is_name_apart: name_of(line.text).is_some_and(|at| {
                    line.text[at + 1..].iter().take(2).any(|byte| b",;|\t".contains(byte))
                }),
            });
        }
    }

    /// The answer for a drawing that has ended.
    pub fn answer(mut self, options: &Options) -> Option<LineAndBoard> {
        let first = self.rows.first().filter(|_| !self.is_refused)?.number;
        let names = self.rows.iter().map(|row| name_of(&row.text).map(|at| row.text[at]));
        let names = names.collect::<Option<Vec<u8>>>().unwrap_or_default().to_ascii_lowercase();
        let are_named = ROW_NAMES.contains(&&names[..]);
        if are_named {
            self.rows.iter_mut().for_each(|row| row.text = without_name(&row.text));
        }
        Some(match self.cells(are_named, options) {
            Ok(cells) => (first, Ok(board_of(&cells))),
            Err((number, error)) => (number, Err(error)),
        })
    }

    fn cells(&self, are_named: bool, options: &Options) -> Result<[u8; 9], (u64, GridError)> {
        let read = |row| read_row(row, options);
        let lines: Vec<Line> = self.rows.iter().map(read).collect();
        // In `1 | X | O | X` the name has a field of its own.
        let name_fields = usize::from(are_named && lines.iter().all(is_row_after_a_blank));
        let mut cells = Vec::new();
        for (row, line) in self.rows.iter().zip(&lines) {
            line.check_symbols(Traits::of(&cells)).map_err(|error| (row.number, error))?;
            // A name's field is no cell, and nor is what precedes a border's first bar.
            let has_lost_a_border = !line.has_border && lines.iter().any(|it| it.has_border);
            let is_name_apart = are_named && row.is_name_apart && !line.has_border;
            let count =
                line.cells.len().saturating_sub((has_lost_a_border || is_name_apart).into());
            if name_fields == 0 && (count != 3 || !line.is_row()) {
                return Err((row.number, GridProblem::RowLength(count).into()));
            }
            cells.extend(&line.cells[name_fields..]);
        }
        let whole = |fault: GridProblem| (self.rows[0].number, fault.into());
        if !Traits::of(&cells).spells_empty_cells() && !line_up(&lines) {
            return Err(whole(GridProblem::NotLinedUp));
        }
        cells.try_into().map_err(|_| whole(GridProblem::FewRows(self.len())))
    }
}

fn read_row<'a>(row: &'a DrawnRow, options: &'a Options) -> Line<'a> {
    padded(Line::read(&row.text, &options.symbols, row.is_in_a_list), options)
}

/// Under `--drawn`, a line that is no row as it stands is read character by character.
fn padded<'a>(line: Line<'a>, options: &Options) -> Line<'a> {
    let may_pad = options.form == Some(Form::Drawn) && !line.is_row();
    may_pad.then(|| line.by_character(3)).flatten().unwrap_or(line)
}

/// Whether `line` is three cells, perhaps after a name.
pub fn may_be_a_row(line: &Line, options: &Options) -> bool {
    if line.is_row() || padded(line.clone(), options).is_row() {
        return true;
    }
    let unnamed = without_name(line.text);
    let rest = Line::read(&unnamed, &options.symbols, false);
    unnamed != line.text && (rest.is_row() || is_row_after_a_blank(&rest))
}

fn is_row_after_a_blank(line: &Line) -> bool {
    matches!(line.cells[..], [BLANK_CELL, _, _, _])
        && line.groups().count() == 4
        && !line.cells.contains(&NO_CELL)
}

/// Where the name is that may start a row.
fn name_of(text: &[u8]) -> Option<usize> {
    let (_, word) = pieces(text, 0..text.len()).find(|(piece, _)| *piece == Piece::Word)?;
    (word.len() == 1 && b"123abcABC".contains(&text[word.start])).then_some(word.start)
}

fn without_name(text: &[u8]) -> Vec<u8> {
    let mut text = text.to_vec();
    if let Some(name) = name_of(&text) {
        text[name] = b' ';
    }
    text
}

fn is_short_divider(text: &[u8]) -> bool {
    matches!(text.trim_ascii(), b"---" | b"___")
}

/// Whether the marks of each column stand above each other, in the rows that only spaces divide.
/// If they do not, those spaces may be empty cells.
fn line_up(rows: &[Line]) -> bool {
    (0..3).all(|column| {
        let marked = rows.iter().filter(|row| row.is_bare() && row.cells[column] != BLANK_CELL);
        let places: Vec<_> =
            marked.map(|row| text::column(row.text, row.offsets[column])).collect();
        places.iter().all(|&place| place == places[0])
    })
}
