//! Groups lines into blocks of one grid each. Lines are held only while they may start a drawing.

use std::mem;

use super::choice::{Choice, choose};
use super::fast_path::Expected;
use super::line::{Line, Role};
use super::list::{self, List};
use super::one_line::Reading;
use super::symbols::{BLANK, SPELT, Traits, board_of, traits_of};
use super::{Fault, Form, GridError, Item, Options, drawing};
use crate::parser::without_comment;
use crate::text::excerpt;

const HEADING_LIMIT: u8 = 2;

#[derive(Default)]
pub struct Blocks {
    options: Options,
    items: Vec<Item>,
    held: Vec<Line>,
    /// How many held lines are answered already, and are kept only in case they need a warning.
    answered_ahead: usize,
    /// The line just above the held ones, unless it ended a drawing.
    above: Option<Line>,
    list: List,
    blanks: Blanks,
    has_answered: bool,
    headings: u8,
    /// The `first_column` that was last warned of, so that the warning is not repeated.
    first_column: Option<usize>,
}

impl Blocks {
    pub fn new(options: &Options) -> Blocks {
        Blocks { options: options.clone(), ..Blocks::default() }
    }

    /// Takes a line, and gives the answers that it completes.
    pub fn take(&mut self, number: u64, whole: &[u8]) -> impl Iterator<Item = Item> {
        let text = without_comment(whole);
        let is_comment = text.len() < whole.len() && text.trim_ascii().is_empty();
        let depth = self.list.depth_after(text);
        let is_listed = self.list.depth > 0 || depth > 0;
        let line = match is_listed {
            // A list's own brackets say what its lines are, whatever form the user has named.
            true => Line::read(
                number,
                &list::without_padding(text),
                &Options { form: None, ..self.options.clone() },
            ),
            false => Line::read(number, text, &self.options),
        };
        if let Some(kind) = self.heading(&line) {
            (self.headings, self.list.depth) = (self.headings + 1, depth);
            self.held.clear();
            self.warn(number, format!("skipped the {kind} `{}`", excerpt(text)));
        } else if is_listed {
            self.answer_held();
            self.list.take(line, depth, &mut self.items);
        } else if !is_comment {
            self.held.push(line);
            while self.drawing_length_so_far() < self.held.len() {
                self.answer_first_block();
            }
            self.answer_ahead();
        } else if drawing::find(&self.held, false).is_some() {
            self.answer_held();
        }
        self.has_answered |= self.items.iter().any(|item| matches!(item, Item::Grid(..)));
        self.items.drain(..)
    }

    /// The last answers. `error` is what cut the input short, if anything did.
    pub fn finish(mut self, last_line: u64, error: Option<Item>) -> impl Iterator<Item = Item> {
        // With nothing else in the input, `,,,,,,,,` is an empty grid.
        if !self.has_answered && self.held.iter().all(|line| line.field_count > 1) {
            self.blanks.empties = BLANK;
        }
        self.answer_held();
        self.items.extend(error.or(self.list.unclosed(last_line)));
        if !self.has_answered && !self.items.iter().any(|item| matches!(item, Item::Grid(..))) {
            self.refuse(1, Fault::NoGrid);
        }
        if let Some(line) = self.blanks.doubtful_gap() {
            self.warn(line, Fault::Blanks);
        }
        self.items.into_iter()
    }

    /// What the fast path may assume of the next line. `None` if that line needs the full reader.
    pub fn expected(&self) -> Option<Expected> {
        let is_idle = self.held.is_empty() && self.list.depth == 0 && self.has_answered;
        let is_usual = self.options.symbols.are_usual() && !self.blanks.may_be_trimmed();
        (is_idle && is_usual && self.is_below_a_grid())
            .then_some(Expected { empties: self.blanks.empties, first_column: self.first_column })
    }

    /// The kind of heading that `line` is, if one may be skipped here: before the first grid.
    fn heading(&self, line: &Line) -> Option<&'static str> {
        let is_first = !self.has_answered && self.list.depth == 0 && self.headings < HEADING_LIMIT;
        let is_in_a_drawing = self.held.iter().any(|line| line.role == Role::Row);
        (is_first && !is_in_a_drawing).then(|| line.heading(&self.options.symbols))?
    }

    fn is_below_a_grid(&self) -> bool {
        self.above.as_ref().is_some_and(|line| line.grid.is_ok())
    }

    /// How many held lines could start a drawing. It is 0 if the first must stand alone.
    fn drawing_length_so_far(&self) -> usize {
        let is_alone = |first: &Line| {
            self.options.form == Some(Form::Lines)
                || first.role == Role::SpoiltRow && first.cell_count != 3
                || first.grid.is_ok() && self.is_below_a_grid() && self.blanks.empties & BLANK != 0
        };
        if self.held.first().is_some_and(is_alone) { 0 } else { drawing::reach(&self.held) }
    }

    /// Answers held lines early if the first has nine fields and one or two symbols. It is a grid
    /// whatever follows, and so are the grids below it.
    fn answer_ahead(&mut self) {
        let held = mem::take(&mut self.held);
        if let [first, ..] = &held[..]
            && first.field_count >= 9
            && matches!(first.cell_count, 1 | 2)
        {
            while let Some(line @ Line { grid: Ok(_), .. }) = held.get(self.answered_ahead) {
                self.answer_line(line, &[]);
                self.answered_ahead += 1;
            }
        }
        self.held = held;
    }

    fn answer_held(&mut self) {
        while !self.held.is_empty() {
            self.answer_first_block();
        }
    }

    /// Answers the first held lines: as a drawing, as rows that make none, or else as one line.
    fn answer_first_block(&mut self) {
        let reach = self.drawing_length_so_far();
        let mut held = mem::take(&mut self.held);
        if let Some(length) = (reach > 0).then(|| self.answer_drawing(&held)).flatten() {
            held.drain(..length);
            self.above = None;
        } else if reach > 0 && held[0].role == Role::Row && held[0].grid.is_err() {
            self.refuse_rows(&held[..reach]);
            self.above = held.drain(..reach).next_back();
        } else {
            match self.answered_ahead {
                0 => self.answer_line(&held[0], &held[1..]),
                _ => self.answered_ahead -= 1,
            }
            self.above = Some(held.remove(0));
        }
        self.held = held;
    }

    /// The role of the line above, if that was refused or skipped.
    fn role_above(&self) -> Option<Role> {
        self.above.as_ref().filter(|line| line.grid.is_err()).map(|line| line.role)
    }

    /// Answers the drawing that `lines` start with, if they do, and gives its length.
    fn answer_drawing(&mut self, lines: &[Line]) -> Option<usize> {
        let is_forced = self.options.form == Some(Form::Drawn);
        let found = drawing::find(lines, false).filter(|_| self.role_above() != Some(Role::Row));
        let (block, rows) = found.or_else(|| drawing::find(lines, true).filter(|_| is_forced))?;
        let start = block.iter().find(|line| !line.is_blank() && line.role != Role::Ruler);
        let (line, below) = (start.unwrap_or(rows[0]).number, lines.get(block.len()));
        match choose(block, rows, [self.above.as_ref(), below], &self.options) {
            Choice::Drawn(..) | Choice::Refused(..) if self.answered_ahead > 0 => return None,
            Choice::Refused(line, error) => self.refuse(line, error),
            Choice::Drawn(cells, warning) => {
                warning.into_iter().for_each(|warning| self.warn(line, warning));
                self.give(line, &cells, block);
            }
            Choice::Lines(warning) => {
                self.warn(line, warning?);
                return None;
            }
        }
        // Its bottom border, or the blank line after it, is part of it.
        let has_end = below.is_some_and(|end| end.is_blank() || end.role == Role::Divider);
        Some(block.len() + usize::from(has_end))
    }

    /// Refuses rows that are too few for a drawing, or that touch other rows.
    fn refuse_rows(&mut self, lines: &[Line]) {
        let first = &lines[0];
        match (lines.iter().filter(|line| !line.is_ornament()).count(), &first.grid) {
            (3.., _) => self.refuse(first.number, Fault::NoBlankLine),
            // The error above covers the rest of its drawing.
            _ if matches!(self.role_above(), Some(Role::Row | Role::SpoiltRow)) => {}
            (1, Err(error)) => self.refuse(first.number, error.clone()),
            _ => self.refuse(first.number, Fault::TwoRows),
        }
    }

    /// Answers a line that is no part of a drawing.
    fn answer_line(&mut self, line: &Line, below: &[Line]) {
        let is_forced = self.options.form == Some(Form::Lines);
        let empties = below.iter().fold(self.blanks.empties, |all, line| all | line.empties());
        let is_first_of_three = below.iter().take_while(|line| line.is_blank()).count() >= 2;
        // Eight or ten dashes may be an empty grid with a cell too few or too many.
        let is_nearly_a_grid = line.error.is_none() && (8..=10).contains(&line.cell_count);
        match (line.role, &line.grid) {
            (Role::Gap | Role::Blank, _) if empties == SPELT => {}
            (_, Ok(grid)) if is_forced => self.give_line(line, grid),
            (Role::Blank, Ok(_)) if empties == 0 => self.warn(line.number, Fault::Blanks),
            (Role::Divider, Ok(_)) if line.has_any("-") => self.refuse(line.number, Fault::Divider),
            (_, Ok(grid)) => self.give_line(line, grid),
            (Role::Blank, _) if line.field_count > 1 || is_first_of_three => {
                self.warn(line.number, Fault::Blanks);
            }
            (Role::Gap | Role::Blank, _) => self.blanks.note_gap(line.number),
            (Role::Divider, _) if !is_nearly_a_grid => {}
            (Role::Ruler, _) if !is_forced => {}
            (_, Err(error)) => self.refuse(line.number, error.clone()),
        }
    }

    fn give_line(&mut self, line: &Line, grid: &Reading) {
        if let Some(warning) = grid.warning().filter(|_| grid.first_column != self.first_column) {
            self.first_column = grid.first_column;
            self.warn(line.number, warning);
        }
        // A heading or a total in the first column would pass for the id of an empty grid.
        let is_blank_row =
            line.role == Role::Blank || grid.first_column > Some(0) && grid.cells == [b' '; 9];
        if is_blank_row && line.number > 1 && self.options.form.is_none() {
            self.warn(line.number, "took a blank row for an empty grid");
        }
        self.give(line.number, &grid.cells, std::slice::from_ref(line));
    }

    fn give(&mut self, line: u64, cells: &[u8; 9], block: &[Line]) {
        self.blanks.note_grid(cells, block);
        self.items.push(Item::Grid(line, Ok(board_of(cells))));
    }

    fn refuse(&mut self, line: u64, error: impl Into<GridError>) {
        self.items.push(Item::Grid(line, Err(error.into())));
    }

    fn warn(&mut self, line: u64, warning: impl ToString) {
        self.items.push(Item::Warning(line, warning.to_string()));
    }
}

/// Decides whether a blank line is a gap or an empty grid, from how the other grids are written.
#[derive(Default)]
struct Blanks {
    /// Has [`SPELT`] once a grid writes empty cells as symbols, and [`BLANK`] once a one-line grid
    /// leaves them blank.
    empties: Traits,
    /// The first three lines that were passed over as gaps.
    gaps: Vec<u64>,
    /// How many blank lines an empty grid would become if its spaces were trimmed: 1 or 3.
    height: Option<usize>,
    /// Whether some grid's line ends in white space, which shows that nothing was trimmed.
    is_untrimmed: bool,
}

impl Blanks {
    fn note_gap(&mut self, line: u64) {
        self.gaps.push(line);
        self.gaps.truncate(3);
    }

    fn note_grid(&mut self, cells: &[u8; 9], block: &[Line]) {
        self.empties |= traits_of(cells) & if block.len() == 1 { SPELT | BLANK } else { SPELT };
        if traits_of(cells) & BLANK != 0
            && block.iter().all(|line| line.is_bare() && !line.has_any("/"))
        {
            self.height = Some(self.height.unwrap_or(3).min(block.len()));
            self.is_untrimmed |= !block.iter().all(Line::may_be_trimmed);
        }
    }

    fn may_be_trimmed(&self) -> bool {
        self.height.is_some() && !self.is_untrimmed
    }

    /// A gap that may have been an empty grid. Only the end of the input settles this.
    fn doubtful_gap(&self) -> Option<u64> {
        self.gaps.get(self.height? - 1).copied().filter(|_| !self.is_untrimmed)
    }
}
