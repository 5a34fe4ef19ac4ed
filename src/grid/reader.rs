//! Decides what each line is, from its cells and from the lines above it.

use std::mem::take;

use super::cells::Line;
use super::drawing::{Drawing, may_be_a_row};
use super::error::{GridError, GridProblem};
use super::fast_path::KnownForm;
use super::pieces::brackets_opened;
use super::symbols::{BLANK_CELL, Traits, board_of};
use super::table::{Table, fields_of};
use super::{Form, LineAndBoard, Options, layout};
use crate::parser::without_comment;
use crate::rules::Board;

/// Keeps memory flat on a long run of blank rows.
const DOUBTS_HELD: usize = 1000;

pub struct Reader<'a> {
    options: &'a Options,
    answers: Vec<LineAndBoard>,
    has_answered: bool,
    /// The form of the last grid, and how all the grids so far are written.
    last_form: Option<Form>,
    traits: Traits,
    headings: layout::Headings,
    table: Option<Table>,
    drawing: Drawing,
    /// The lines since the last grid that the next one will explain.
    doubts: Vec<(u64, Doubt)>,
    /// How many brackets are open.
    depth: usize,
    /// The rest of a refused list is being passed over.
    is_skipping_list: bool,
    /// The line above was refused, and may have been the first row of a drawing.
    follows_bad_line: bool,
    /// How many empty lines have come since the last row.
    empty_lines: usize,
}

/// A line that is either layout or an empty grid.
enum Doubt {
    /// A gap among grids that spell their empty cells.
    Blank { is_else_a_grid: bool },
    /// A divider beside a drawing.
    Strokes { is_else_a_grid: bool },
    /// A ruler, or else a bad line.
    Ruler(GridError),
}

impl<'a> Reader<'a> {
    pub fn new(options: &'a Options) -> Reader<'a> {
        Reader {
            options,
            answers: Vec::new(),
            has_answered: false,
            last_form: None,
            traits: Traits::default(),
            headings: layout::Headings::default(),
            table: None,
            drawing: Drawing::default(),
            doubts: Vec::new(),
            depth: 0,
            is_skipping_list: false,
            follows_bad_line: false,
            empty_lines: 0,
        }
    }

    pub fn answers(&mut self) -> impl Iterator<Item = LineAndBoard> {
        self.answers.drain(..)
    }

    /// What the fast path may read next, if a grid on one line needs nothing more from here.
    pub fn known_form(&self) -> Option<KnownForm> {
        let is_at_rest = self.last_form == Some(Form::Lines)
            && self.drawing.len() + self.doubts.len() + self.depth == 0
            && !self.follows_bad_line;
        (is_at_rest && self.options.symbols.are_usual())
            .then(|| KnownForm { traits: self.traits, table: self.table.clone() })
    }

    pub fn take(&mut self, number: u64, whole_line: &[u8]) {
        let text = without_comment(whole_line);
        let opened = brackets_opened(text);
        let depth = self.depth.saturating_add_signed(opened);
        let is_in_a_list = self.depth > 0 || depth > 0;
        let line = Line::read(text, &self.options.symbols, is_in_a_list);
        if self.is_skipping_list {
            self.is_skipping_list = depth > 0;
        } else if layout::is_fence(text) || layout::is_only_brackets(text) {
            self.end_drawing();
        } else if line.cells.is_empty() {
            let is_plain = text.len() == whole_line.len() && !is_in_a_list;
            if is_plain { self.take_empty_line(number, &line) } else { self.end_drawing() }
        } else if let Some(fault) = fault_of_list(&line, is_in_a_list) {
            self.drawing = Drawing::default();
            self.refuse(number, fault.into());
            self.is_skipping_list = depth > 0;
        } else if let Err(error) = self.take_cells(number, &line, is_in_a_list) {
            self.take_bad_line(number, &line, error);
            // A bracket that a bad line leaves open must not spoil the lines below.
            self.depth = self.depth.min(depth);
            return;
        } else if opened < 0 {
            self.end_drawing();
        }
        self.depth = depth;
    }

    pub fn finish(&mut self, last_line: u64) {
        if self.depth > 0 && !self.is_skipping_list {
            self.drawing = Drawing::default();
            self.refuse(last_line, GridProblem::UnclosedList.into());
        }
        self.end_drawing();
        self.settle_doubts();
        if !self.has_answered {
            self.refuse(last_line, GridProblem::NoGrid.into());
        }
    }

    pub fn refuse(&mut self, number: u64, error: GridError) {
        self.end_drawing();
        self.settle_doubts();
        self.answer((number, Err(error)));
    }

    fn is_named(&self, form: Form) -> bool {
        self.options.form == Some(form)
    }

    fn may_be_drawn(&self) -> bool {
        !self.is_named(Form::Lines) && self.table.is_none() && self.options.columns.is_none()
    }

    /// Takes a line with nothing but spaces on it.
    fn take_empty_line(&mut self, number: u64, line: &Line) {
        // After two empty lines, the second may have been a first row.
        let is_trimmed_row = self.drawing.is_open() && self.empty_lines < 2;
        let is_row = line.text == b"   " || is_trimmed_row;
        if self.is_named(Form::Drawn) && is_row && !self.traits.spells_empty_cells() {
            return self.take_row(number, line, false);
        }
        self.end_drawing();
        self.empty_lines += if self.has_answered { 1 } else { 2 };
        if self.is_named(Form::Lines) && self.table.is_none() && self.options.columns.is_none() {
            self.hold(number, Doubt::Blank { is_else_a_grid: true });
        }
    }

    fn take_cells(&mut self, number: u64, line: &Line, in_list: bool) -> Result<(), GridError> {
        let is_row = self.may_be_drawn() && may_be_a_row(line, self.options);
        let is_gap =
            self.traits.and(self.drawing.traits).spells_empty_cells() && !self.drawing.is_open();
        if line.is_blank_row() && (is_gap || !is_row) {
            self.take_blank_row(number, line);
        } else if self.drawing.is_divided_by(line) {
            self.take_divider(number);
        } else if is_row {
            self.take_row(number, line, in_list);
        } else if layout::is_strokes(line.text) && !self.is_marked_grid(line) {
            self.take_strokes(number, line);
        } else if self.may_be_drawn() && !self.drawing.is_open() && layout::is_ruler(line.text) {
            self.take_ruler(number, line);
        } else {
            return self.take_grid_or_heading(number, line);
        }
        Ok(())
    }

    /// Whether `line` is a grid with marks in it. A user's own symbols may look like strokes.
    fn is_marked_grid(&self, line: &Line) -> bool {
        line.traits().has_a_mark() && line.grid().is_ok()
    }

    fn take_blank_row(&mut self, number: u64, line: &Line) {
        self.end_drawing();
        let fields = self.table.as_ref().map_or(9, |table| table.fields);
        let is_first = number == 1 && line.cells.len() == 9;
        let is_a_grid = self.is_named(Form::Lines) && line.cells.len() >= fields || is_first;
        if !self.is_named(Form::Drawn) {
            self.hold(number, Doubt::Blank { is_else_a_grid: is_a_grid });
        }
    }

    fn take_strokes(&mut self, number: u64, line: &Line) {
        let is_beside_a_drawing = self.drawing.len() > 0 || self.is_named(Form::Drawn);
        if is_beside_a_drawing || self.table.is_some() || line.has_border || line.grid().is_err() {
            self.take_divider(number);
        } else {
            let is_else_a_grid = self.is_named(Form::Lines) || !line.cells.contains(&b'-');
            self.hold(number, Doubt::Strokes { is_else_a_grid });
        }
    }

    fn take_divider(&mut self, number: u64) {
        if self.drawing.may_be_a_tall_row() && !self.drawing.is_refused {
            self.drawing.is_refused = true;
            self.answer((number, Err(GridProblem::TallRow.into())));
        }
        if self.drawing.len() == 3 {
            self.end_drawing();
        }
        self.drawing.is_after_divider = true;
    }

    fn take_ruler(&mut self, number: u64, line: &Line) {
        let is_below = self.drawing.len() == 3;
        self.end_drawing();
        if let (false, Err(error)) = (is_below, line.grid()) {
            self.hold(number, Doubt::Ruler(error));
        }
    }

    fn take_row(&mut self, number: u64, line: &Line, is_in_a_list: bool) {
        if self.drawing.is_fully_divided() {
            self.end_drawing();
        }
        if self.drawing.len() == 3 && !self.drawing.is_refused {
            self.drawing.is_refused = true;
            self.answer((number, Err(GridProblem::FourthRow.into())));
        }
        // Whatever was in doubt above a row was a gap, a border or a ruler.
        self.doubts.clear();
        self.drawing.push(number, line, is_in_a_list);
        if self.drawing.len() == 3 && self.is_named(Form::Drawn) {
            self.end_drawing();
        }
    }

    fn take_grid_or_heading(&mut self, number: u64, line: &Line) -> Result<(), GridError> {
        let is_heading =
            || !self.has_answered && self.drawing.is_blank() && self.headings.admit(line);
        let (cells, table) = match self.grid_on(line) {
            Ok((cells, _)) if cells == [BLANK_CELL; 9] && is_heading() => {
                // `Boards,,,,,,,,,` is a title if a header follows, and may be a named grid.
                self.hold(number, Doubt::Blank { is_else_a_grid: self.is_named(Form::Lines) });
                return Ok(());
            }
            Ok(found) => found,
            Err(_) if is_heading() => {
                self.headings.add(line);
                self.drawing = Drawing::default();
                self.doubts.clear();
                return Ok(());
            }
            Err(error) => return Err(error),
        };
        if self.last_form.is_none() {
            self.headings.check_first_row(line)?;
        }
        let is_all_blank = cells == [BLANK_CELL; 9];
        if is_all_blank && self.table.is_some() && self.traits.spells_empty_cells() {
            return Err(GridProblem::Count(0).into());
        }
        self.table = self.table.take().or(table);
        self.traits = self.traits.and(Traits::of(&cells));
        if self.drawing.is_open() && self.drawing.is_blank() {
            self.drawing = Drawing::default();
        }
        self.end_drawing();
        self.last_form = Some(Form::Lines);
        self.settle_doubts();
        self.answer((number, Ok(board_of(&cells))));
        Ok(())
    }

    /// The grid on one line, and the table that it starts, if it does.
    fn grid_on(&self, line: &Line) -> Result<([u8; 9], Option<Table>), GridError> {
        let Options { symbols, columns, .. } = self.options;
        let in_a_new_table = |table: Table| Ok((table.grid(line.text, symbols)?, Some(table)));
        if self.is_named(Form::Drawn) {
            line.check_symbols(Traits::default())?;
            return Err(GridProblem::RowLength(line.cells.len()).into());
        } else if let Some(table) = &self.table {
            return Ok((table.grid(line.text, symbols)?, None));
        } else if columns.is_some() {
            return in_a_new_table(Table::starting_with(line.text, columns.as_ref(), symbols)?);
        }
        let padded = self.is_named(Form::Lines).then(|| line.by_character(9)).flatten();
        let alone = line.grid().or_else(|error| padded.map_or(Err(error), |line| line.grid()));
        match alone {
            Ok(_) if !self.is_named(Form::Lines) && is_underlined(line) => {
                Err(GridProblem::Underlined.into())
            }
            Ok(cells) => Ok((cells, None)),
            Err(error) if self.last_form.is_some() || line.cells.len() < 9 => Err(error),
            Err(error) => match Table::starting_with(line.text, None, symbols) {
                Ok(table) => in_a_new_table(table),
                Err(of_table) if is_wider_than_a_grid(line) => Err(of_table),
                Err(_) => Err(error),
            },
        }
    }

    fn take_bad_line(&mut self, number: u64, line: &Line, error: GridError) {
        if !self.drawing.is_open() && !self.is_named(Form::Drawn) {
            self.refuse(number, error);
            self.follows_bad_line = true;
            return;
        }
        // It takes the place of a row, so that a spoilt drawing gets one error.
        if !self.drawing.is_refused {
            let has_symbols = line.check_symbols(Traits::default()).is_ok();
            let as_a_row = GridProblem::RowLength(line.cells.len()).into();
            let is_ragged_row = has_symbols && !line.is_bare() && line.cells.len() < 9;
            self.answer((number, Err(if is_ragged_row { as_a_row } else { error })));
        }
        self.drawing.is_refused = true;
        self.take_row(number, line, false);
    }

    fn end_drawing(&mut self) {
        let drawing = take(&mut self.drawing);
        let has_had_its_error = take(&mut self.follows_bad_line) && drawing.len() == 2;
        if drawing.len() > 0 {
            self.last_form = Some(Form::Drawn);
            self.empty_lines = 0;
        }
        self.traits = self.traits.and(drawing.traits);
        if let Some(answer) = drawing.answer(self.options).filter(|_| !has_had_its_error) {
            self.answer(answer);
        }
    }

    /// Keeps a doubt until the next grid, unless the grids above already settle it.
    fn hold(&mut self, number: u64, doubt: Doubt) {
        let is_settled = match doubt {
            Doubt::Blank { .. } => self.traits.has_a_blank() || self.traits.spells_empty_cells(),
            Doubt::Strokes { .. } => {
                self.last_form == Some(Form::Lines) || self.is_named(Form::Lines)
            }
            Doubt::Ruler(_) => false,
        };
        self.doubts.push((number, doubt));
        if is_settled || self.doubts.len() == DOUBTS_HELD {
            self.settle_doubts();
        }
    }

    fn settle_doubts(&mut self) {
        let is_among_drawings = self.last_form == Some(Form::Drawn);
        for (number, doubt) in take(&mut self.doubts) {
            let board = match doubt {
                Doubt::Blank { .. } if self.traits.spells_empty_cells() => continue,
                Doubt::Blank { .. } | Doubt::Strokes { .. } if is_among_drawings => continue,
                Doubt::Strokes { .. } if self.table.is_some() => continue,
                Doubt::Blank { is_else_a_grid: true } | Doubt::Strokes { is_else_a_grid: true } => {
                    Ok(Board::default())
                }
                Doubt::Blank { .. } => Err(GridProblem::BlankRow.into()),
                Doubt::Strokes { .. } => Err(GridProblem::Divider.into()),
                Doubt::Ruler(error) => Err(error),
            };
            self.answer((number, board));
        }
    }

    fn answer(&mut self, answer: LineAndBoard) {
        self.has_answered = true;
        self.answers.push(answer);
    }
}

/// What makes a whole list unreadable here, though `jq` could mend it.
fn fault_of_list(line: &Line, is_in_a_list: bool) -> Option<GridProblem> {
    if layout::has_a_key(line.text) {
        Some(GridProblem::Record)
    } else {
        (is_in_a_list && line.cells.len() == 1).then_some(GridProblem::CellOnEachLine)
    }
}

/// Whether it is written like `_X_|___|_O_`, as the rows of some drawings are.
fn is_underlined(line: &Line) -> bool {
    line.has_bars() && line.groups().all(|group| matches!(group, [b'_', _, b'_']))
}

/// Whether it has fields, and too many or too few of them for a grid alone.
fn is_wider_than_a_grid(line: &Line) -> bool {
    let (separator, fields) = fields_of(line.text);
    if separator == b' ' { fields.len() > 9 } else { fields.len() != 9 }
}
