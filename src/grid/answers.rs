//! Chooses among the readings of a block, and objects wherever there is doubt.

use std::collections::VecDeque;

use super::{
    Fault, Form, Grid, GridError, Item, Options,
    columns::{Evidence, all_three},
    drawing::{self, Drawing},
    line::{Line, Part},
    one_line::{Reading, grid_on_a_line},
    symbols::{BLANK, SPELT, Traits, board_of, traits_of},
};

/// Three rows no wider than this are a drawing to any reader.
const NARROW: usize = 5;
const SKIPPED: &str = "skipped a blank row: write an empty grid as 000000000";

#[derive(Default)]
pub struct Answers {
    pub options: Options,
    pub items: VecDeque<Item>,
    pub has_any: bool,
    pub has_blank_lines: bool,
    /// Whether a grid that spells no empty cell adjoins the block. Lines like it are grids too.
    pub is_in_a_list: bool,
    /// Where the grid started in the last row whose other columns were warned of.
    pub first_column: Option<usize>,
    /// How empty cells were last written. It tells what `,,,,,,,,` means.
    pub empties: Traits,
}

impl Answers {
    /// Notes the traits of a grid on one line.
    #[inline]
    pub fn note(&mut self, traits: Traits) {
        match traits & (SPELT | BLANK) {
            SPELT => self.empties = SPELT,
            0 => self.is_in_a_list = true,
            blanks => (self.empties, self.is_in_a_list) = (blanks, true),
        }
    }

    /// Answers lines that are a drawing, or a grid each, or could be either.
    pub fn for_block(&mut self, lines: &[Line]) {
        let is_drawn = self.options.form == Some(Form::Drawn);
        let are_grids = !is_drawn && are_grids(lines);
        let has_rows =
            lines.iter().any(|line| line.part == Part::Row) || is_drawn && lines.len() == 3;
        if !has_rows || are_grids && self.is_in_a_list {
            return self.for_each_line(lines);
        }
        let is_certain = is_drawn || lines.iter().any(Line::is_ruler_or_divider);
        let Drawing { rows, cells, evidence, may_be_shifted } =
            match drawing::read(lines, is_certain) {
                Ok(drawing) => drawing,
                Err((line, _)) if are_grids => {
                    // A drawing that is indented and trimmed has blank lines for its empty rows.
                    let is_row = |row: &Line| {
                        row.may_be_trimmed()
                            && matches!(
                                row.shape[..],
                                [b' ', b' ', b' ', b' ', _, b' ', _, b' ', _]
                            )
                    };
                    if self.has_blank_lines && lines.iter().all(is_row) {
                        self.warn(line, "this may be a row of a drawing: write empty cells as `.`");
                    }
                    return self.for_each_line(lines);
                }
                Err((line, error)) => return self.refuse(line, error),
            };
        let first = lines.iter().find(|line| matches!(line.part, Part::Row | Part::Divider));
        let line = first.unwrap_or(rows[0]).number;

        let has_nine_fields = rows.iter().all(|row| row.field_count >= 9);
        let is_plain = rows.iter().all(|row| row.shape.len() <= NARROW)
            || evidence == Evidence::Plain && !has_nine_fields;
        let as_grid = |row: &Line| match row.grid {
            Ok(grid) => Some(grid.cells),
            Err(_) => row.may_be_trimmed().then(|| grid_on_a_line(row, true).ok())?,
        };
        if !is_certain
            && (self.is_in_a_list || !is_plain)
            && let Some(grids) = all_three(rows.map(as_grid))
        {
            // The reading that needs nothing assumed is the answer, unless both do or neither.
            let doubt = Fault::TwoReadings(board_of(&cells), grids.each_ref().map(board_of));
            match (are_grids, evidence) {
                (true, Evidence::Marks) if !has_nine_fields => return self.refuse(line, doubt),
                (false, Evidence::None) => return self.refuse(line, doubt),
                _ => self.warn(line, doubt),
            }
            if are_grids && evidence != Evidence::Plain {
                return self.for_each_line(lines);
            }
        }
        if may_be_shifted && self.options.shows_cells {
            self.warn(line, "cannot tell which row or column is empty: write empty cells as `.`");
        }
        self.warn_of_blank_rows(lines.iter().filter(|line| line.number < rows[0].number));
        self.give(line, cells);
    }

    fn for_each_line(&mut self, lines: &[Line]) {
        let rows = lines.iter().filter(|line| line.part == Part::Row);
        rows.flat_map(|row| &row.grid).for_each(|grid| self.note(traits_of(&grid.cells)));
        self.warn_of_blank_rows(lines.iter().filter(|line| line.grid.is_err()));
        lines.iter().for_each(|line| self.for_line(line));
    }

    /// Three blank rows that get no answer may have been an empty drawing.
    fn warn_of_blank_rows<'a>(&mut self, skipped: impl Iterator<Item = &'a Line>) {
        let third = skipped.filter(|line| line.part == Part::Blank).nth(2);
        if let Some(line) = third.filter(|_| self.empties != SPELT) {
            self.warn(line.number, SKIPPED);
        }
    }

    pub fn for_line(&mut self, line: &Line) {
        let is_short = line.is_short();
        let is_named =
            self.options.form == Some(Form::Lines) && (line.part != Part::Blank || !is_short);
        match (line.part, &line.grid) {
            (Part::Divider | Part::Ruler | Part::Blank, _) if is_named => {}
            (Part::Divider, Ok(_)) if line.has_any(b"-") => {
                return self.refuse(line.number, Fault::Divider);
            }
            // It may be an empty grid with a cell too few or too many.
            (Part::Divider, Err(_))
                if line.error.is_none() && matches!(line.cell_count, 8 | 10) => {}
            (Part::Divider | Part::Ruler | Part::Blank, Err(_)) => return,
            (Part::Blank, _) if self.empties == SPELT => return,
            (Part::Blank, _) if self.empties == 0 => return self.warn(line.number, SKIPPED),
            (Part::Blank, _) if line.number > 1 || is_short => {
                self.warn(line.number, "took a blank row for an empty grid");
            }
            (_, &Ok(Reading { among_columns: Some(first), .. }))
                if self.first_column != Some(first) =>
            {
                self.first_column = Some(first);
                self.warn(line.number, ignored(first));
            }
            _ => {}
        }
        match &line.grid {
            Ok(grid) => self.give(line.number, grid.cells),
            Err(error) => self.refuse(line.number, error.clone()),
        }
    }

    pub fn give(&mut self, line: u64, cells: [u8; 9]) {
        self.has_any = true;
        self.items.push_back(Item::Grid(Grid { line, board: Ok(board_of(&cells)) }));
    }

    pub fn refuse(&mut self, line: u64, error: impl Into<GridError>) {
        self.has_any = true;
        self.items.push_back(Item::Grid(Grid { line, board: Err(error.into()) }));
    }

    pub fn warn(&mut self, line: u64, message: impl ToString) {
        self.items.push_back(Item::Warning { line, message: message.to_string() });
    }
}

/// Whether each line is a grid, or else blank.
pub fn are_grids(lines: &[Line]) -> bool {
    lines.iter().all(|line| line.grid.is_ok() || line.part == Part::Blank)
}

pub fn ignored(first_column: usize) -> String {
    format!("ignored the columns beside the grid, which starts in field {}", first_column + 1)
}
