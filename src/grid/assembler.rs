//! Puts lines together, so that each grid, good or bad, gets one answer.
//!
//! A line that may be a row is held until its neighbours show what it is.

use std::{collections::VecDeque, ops::Range};

use super::{
    Fault, GridError, Symbols, drawing, heading,
    line::{Line, Role},
};
use crate::{parser::without_comment, rules::Board, text::excerpt};

/// No drawing has more lines, and no list of nine cells has more bytes.
const HELD_LINES: usize = 24;
const LIST_BYTES: usize = 1 << 10;
const HEADING_LIMIT: u8 = 2;

pub enum Item {
    Grid(Grid),
    Warning { line: u64, message: String },
}

/// A board and the line that it starts on, or an error and the line that it is on.
pub struct Grid {
    pub line: u64,
    pub board: Result<Board, GridError>,
}

/// How the input has been seen to write an empty cell. It tells what `,,,,,,,,` means.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Empties {
    #[default]
    Unknown,
    Blank,
    Spelt,
}

#[derive(Default)]
pub struct Assembler {
    pub items: VecDeque<Item>,
    pub symbols: Symbols,
    held: Vec<Line>,
    /// The span of the ruler above the held lines. Under it, each row starts with its number.
    ruler: Option<Range<usize>>,
    /// The rest of a drawing that was too long, and has had its error.
    is_skipping: bool,
    /// Whether a one-line board with blank cells has come since the last blank line. Lines like it
    /// are then boards too, and not rows.
    is_a_list: bool,
    /// A list with a cell on each line, joined into one, and where it starts.
    open_list: Option<(u64, Vec<u8>)>,
    empties: Empties,
    has_answered: bool,
    headings: u8,
    has_warned_of_label: bool,
}

impl Assembler {
    pub fn new(symbols: Symbols) -> Assembler {
        Assembler { symbols, ..Assembler::default() }
    }

    /// Whether a board on the next line would be the next item.
    #[inline]
    pub fn is_idle(&self) -> bool {
        self.items.is_empty()
            && self.held.is_empty()
            && !(self.ruler.is_some() || self.is_skipping || self.open_list.is_some())
    }

    /// Notes a board that the fast path has read.
    #[inline]
    pub fn note_compact(&mut self, text: &[u8; 9]) {
        self.has_answered = true;
        if self.empties != Empties::Spelt && !text.iter().all(|byte| b"XxOo".contains(byte)) {
            self.empties = Empties::Spelt;
        }
    }

    pub fn take(&mut self, number: u64, text: &[u8]) {
        let line = match &self.ruler {
            Some(ruler) => Line::read(number, &under_ruler(text, ruler), &self.symbols),
            None => Line::read(number, text, &self.symbols),
        };
        let text = without_comment(text);
        let (has_brackets, role) = (line.has_brackets, line.role);
        if let Some((start, mut list)) = self.open_list.take() {
            let is_one_cell = line.cells.count <= 1 && line.cells.fields <= 2 && !has_brackets;
            if is_one_cell && list.len() < LIST_BYTES {
                list.extend(text);
                self.open_list = Some((start, list));
                return;
            }
            self.close_list(start, list);
        }
        if line.role == Role::Aside && text.trim_ascii_end().ends_with(b"[") {
            self.open_list = Some((number, b"[".to_vec()));
        }
        let may_be_heading = !self.has_answered && self.headings < HEADING_LIMIT;
        if may_be_heading
            && matches!(line.role, Role::Whole | Role::BadRow)
            && line.board.is_err()
            && self.held.iter().all(|held| held.is_hollow() || held.role == Role::Divider)
            && let Some(kind) = heading::kind_of(text, &self.symbols)
        {
            self.headings += 1;
            return self.warn(number, format!("skipped the {kind} `{}`", excerpt(text)));
        }
        self.place(line);
        if role == Role::Ruler {
            self.ruler =
                Some(text.len() - text.trim_ascii_start().len()..text.trim_ascii_end().len());
        } else if has_brackets && closes_a_list(text) {
            self.end_if_drawn();
        }
    }

    pub fn end_input(&mut self) {
        if let Some((start, list)) = self.open_list.take() {
            self.close_list(start, list);
        }
        let is_only_an_empty_board = |line: &Line| line.is_hollow() && line.cells.fields > 1;
        if !self.has_answered && self.held.iter().all(is_only_an_empty_board) {
            self.empties = Empties::Blank;
        }
        self.end_drawing();
        if !self.has_answered {
            self.answer(1, Err(Fault::NoGrid.into()));
        }
    }

    fn close_list(&mut self, start: u64, mut list: Vec<u8>) {
        if !list[1..].trim_ascii().is_empty() {
            list.push(b']');
            self.place(Line::read(start, &list, &self.symbols));
        }
    }

    fn place(&mut self, line: Line) {
        let is_also_a_board = line.board.is_ok();
        match line.role {
            Role::Blank => {
                self.end_drawing();
                self.is_a_list = false;
            }
            Role::Aside => self.end_if_drawn(),
            Role::Ruler => self.end_drawing(),
            Role::Whole => self.place_whole(line),
            Role::Row if is_also_a_board && self.is_a_list => self.place_whole(line),
            Role::Row if line.is_hollow() && !line.has_bars && self.is_ended_by_a_hollow_line() => {
                self.end_drawing();
            }
            _ if self.is_skipping => {}
            Role::Divider if self.is_ended_by_a_divider() => self.end_drawing(),
            // A fourth line shows that the held ones were no drawing.
            Role::Row if is_also_a_board && !line.is_hollow() && self.holds_a_full_list() => {
                self.place_whole(line);
            }
            Role::BadRow => self.place_bad_row(line),
            Role::Row | Role::Dashes | Role::Divider => self.hold(line),
        }
    }

    fn place_whole(&mut self, line: Line) {
        self.note_empties(&line);
        self.is_a_list |= line.leaves_blanks();
        self.end_drawing();
        self.answer_alone(line);
    }

    /// A bad row is answered at once. It is held too, so that its drawing gets no second answer.
    fn place_bad_row(&mut self, line: Line) {
        let has_row = self.held.iter().any(|held| held.cells.count == 3);
        let rows = self.held.iter().filter(|held| held.role != Role::Divider && !held.is_hollow());
        if rows.count() >= 3 || self.holds_only_boards() || !(has_row || line.cells.count == 3) {
            self.end_drawing();
        }
        if !self.held.iter().any(|held| held.role == Role::BadRow) {
            let error = match &line.cells.error {
                None if has_row && !self.held.is_empty() => {
                    Err(Fault::RowLength(line.cells.count).into())
                }
                _ => line.board.clone(),
            };
            self.answer(line.number, error);
        }
        self.hold(line);
    }

    fn hold(&mut self, line: Line) {
        if self.held.len() == HELD_LINES {
            let has_rows =
                !self.held.iter().all(|held| held.is_hollow() || held.role == Role::Divider);
            self.end_drawing();
            self.is_skipping = has_rows;
        }
        if !self.is_skipping {
            self.held.push(line);
        }
    }

    fn holds_only_boards(&self) -> bool {
        self.held.iter().all(|line| line.board.is_ok() || line.is_hollow())
    }

    fn holds_a_full_list(&self) -> bool {
        self.holds_only_boards() && self.held.iter().filter(|line| !line.is_hollow()).count() >= 3
    }

    /// Spaces or commas alone are a blank line, unless the drawing needs a row of blanks.
    fn is_ended_by_a_hollow_line(&self) -> bool {
        let is_spoilt = |line: &Line| line.role == Role::BadRow;
        let spells = |line: &Line| {
            line.role == Role::Row && line.cells.fields == 1 && !line.allows_spaces_as_cells
        };
        let is_drawn = drawing::rows(&self.held).is_some_and(|rows| {
            !self.holds_only_boards()
                || rows.iter().all(|row| row.cells.count == 3) && drawing::is_aligned(rows)
        });
        self.is_skipping || is_drawn || self.held.iter().any(|line| is_spoilt(line) || spells(line))
    }

    /// A bottom border, or the top border of the next drawing.
    fn is_ended_by_a_divider(&self) -> bool {
        let rows = self.held.iter().filter(|line| line.role != Role::Divider);
        let follows_a_divider = self.held.last().is_some_and(|line| line.role == Role::Divider);
        rows.clone().filter(|line| !line.is_hollow() && line.role != Role::Dashes).count() >= 3
            || drawing::rows_between_dividers(&self.held).is_some()
            || follows_a_divider && drawing::rows(&self.held).is_some()
    }

    fn end_if_drawn(&mut self) {
        if drawing::rows(&self.held).is_some() {
            self.end_drawing();
        }
    }

    /// Answers the held lines.
    fn end_drawing(&mut self) {
        (self.ruler, self.is_skipping) = (None, false);
        if self.held.is_empty() {
            return;
        }
        let are_boards = self.holds_only_boards();
        let mut lines = std::mem::take(&mut self.held);
        if let Some(last_bad) = lines.iter().rposition(|line| line.role == Role::BadRow) {
            // After a stray line, a whole drawing may still follow. Fewer rows were its own.
            lines.drain(..=last_bad);
            if lines.iter().filter(|line| line.role != Role::Divider).count() < 3 {
                return;
            }
        }
        let is_framed = lines.iter().filter(|line| line.has_bars).count() >= 3;
        let has_rows =
            lines.iter().any(|line| line.role != Role::Divider && (is_framed || !line.is_hollow()));
        let is_listed = |line: &Line| line.role == Role::Row && line.board.is_ok();
        let drawn = match !has_rows || are_boards && lines.iter().any(is_listed) {
            true => drawing::rather_than_a_list(&lines).filter(|_| has_rows && !self.is_a_list),
            false => Some(drawing::board(&lines)),
        };
        let start = lines.iter().find(|line| !line.is_hollow() || line.has_bars);
        match drawn {
            Some(Ok(board)) => self.answer(start.map_or(1, |line| line.number), Ok(board)),
            Some(Err((line, error))) => self.answer(line, Err(error)),
            None => self.end_list(lines),
        }
    }

    /// Answers lines that each can stand alone.
    fn end_list(&mut self, lines: Vec<Line>) {
        lines
            .iter()
            .filter(|line| line.role == Role::Row && !line.is_hollow())
            .for_each(|line| self.note_empties(line));
        for line in lines {
            match (line.role, line.board.is_ok()) {
                (Role::Divider, true) if line.has_dashes => {
                    self.answer(line.number, Err(Fault::Divider.into()))
                }
                (Role::Row, true) if line.is_hollow() && self.empties == Empties::Spelt => {}
                (Role::Row, true) if line.is_hollow() && self.empties == Empties::Unknown => {
                    let message = "skipped a blank row: write an empty grid as 000000000";
                    self.warn(line.number, message.to_owned());
                }
                (_, true) => self.answer_alone(line),
                (_, false) if line.cells.error.is_none() && matches!(line.cells.count, 8 | 10) => {
                    self.answer_alone(line);
                }
                (_, false) => {}
            }
        }
    }

    fn note_empties(&mut self, line: &Line) {
        if line.leaves_blanks() {
            self.empties = Empties::Blank;
        } else if line.board.is_ok() && line.cells.spells_empty_cells() {
            self.empties = Empties::Spelt;
        }
    }

    fn answer_alone(&mut self, line: Line) {
        if line.is_hollow() && line.role == Role::Row && line.number > 1 {
            self.warn(line.number, "took a blank row for an empty grid".to_owned());
        }
        if let Some(label) =
            line.cells.label.filter(|_| line.board.is_ok() && !self.has_warned_of_label)
        {
            self.has_warned_of_label = true;
            self.warn(line.number, format!("ignored the label `{label}`, and any like it below"));
        }
        self.answer(line.number, line.board);
    }

    pub fn answer(&mut self, line: u64, board: Result<Board, GridError>) {
        self.has_answered = true;
        self.items.push_back(Item::Grid(Grid { line, board }));
    }

    fn warn(&mut self, line: u64, message: String) {
        self.items.push_back(Item::Warning { line, message });
    }
}

/// Whether `text` closes more brackets than it opens.
fn closes_a_list(text: &[u8]) -> bool {
    let count = |brackets: &[u8]| text.iter().filter(|byte| brackets.contains(byte)).count();
    count(b")]}") > count(b"([{")
}

/// A row without its number. If it is bare marks, it is cut to the ruler, which shows its columns.
fn under_ruler(text: &[u8], ruler: &Range<usize>) -> Vec<u8> {
    let mut text = text.to_vec();
    let first = text.iter_mut().find(|byte| !b" \t|".contains(byte));
    if let Some(number @ (b'1'..=b'3' | b'a'..=b'c' | b'A'..=b'C')) = first {
        *number = b' ';
        let is_outside = |(at, byte): (usize, &u8)| {
            *byte != b' ' && !(ruler.contains(&at) && byte.is_ascii_alphabetic())
        };
        if !text.iter().enumerate().any(is_outside) {
            text.resize(ruler.end, b' ');
            text.drain(..ruler.start);
        }
    }
    text
}
