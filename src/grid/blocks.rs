//! Cuts lines into blocks, each as soon as no later line can change its answer.

use std::mem;

use super::{
    Fault, Form, LINE_LIMIT, LONGEST_ROW, Options,
    answers::{Answers, are_grids},
    drawing::{self, may_be_row},
    heading,
    line::{Line, Part},
    list::{self, Lists},
    symbols::{BLANK, is_symbol, traits_of},
};
use crate::{parser::without_comment, text::excerpt};

const HEADING_LIMIT: u8 = 2;

#[derive(Default)]
pub struct Blocks {
    pub answers: Answers,
    lists: Lists,
    block: Vec<Line>,
    /// Whether an error has been given that covers the block, unless that can be read.
    is_spoilt: bool,
    headings: u8,
}

impl Blocks {
    pub fn new(options: Options) -> Blocks {
        Blocks { answers: Answers { options, ..Answers::default() }, ..Blocks::default() }
    }

    /// Whether nine usual symbols on the next line would be the next item.
    pub fn is_idle(&self) -> bool {
        let Answers { items, options, has_any, .. } = &self.answers;
        let is_usual = options.symbols.are_usual() && options.form != Some(Form::Drawn);
        let is_holding = !self.block.is_empty() || self.lists.depth > 0 || self.is_spoilt;
        is_usual && *has_any && items.is_empty() && !is_holding
    }

    pub fn take(&mut self, number: u64, whole: &[u8]) {
        let text = without_comment(whole);
        let depth = list::depth_after(text, self.lists.depth);
        let mut line = Line::read(number, text, &self.answers.options);
        let is_heading = self.lists.depth == 0 && self.skips_as_heading(&line);
        if is_heading {
            // Only its bracket is left, as in `board = [`.
            line = Line::read(number, b"[", &self.answers.options);
        }
        let is_comment = text.len() < whole.len() && text.trim_ascii().is_empty();
        if self.lists.depth > 0 || depth > 0 {
            self.end_block();
            self.lists.take(line, depth, &mut self.answers);
        } else if !is_comment && !is_heading {
            let is_numbered = self.block.first().is_some_and(|first| first.part == Part::Ruler);
            self.place(drawing::as_row(line, is_numbered, &self.answers.options));
        } else if self.holds_a_drawing() {
            self.end_block();
        }
    }

    pub fn end_input(&mut self) {
        // With nothing else in the input, `,,,,,,,,` is an empty grid.
        if !self.answers.has_any && self.block.iter().all(|line| line.field_count > 1) {
            self.answers.empties = BLANK;
        }
        self.end_block();
        self.lists.refuse_pieces(&mut self.answers);
        if !self.answers.has_any {
            self.answers.refuse(1, Fault::NoGrid);
        }
    }

    fn skips_as_heading(&mut self, line: &Line) -> bool {
        let is_first = !self.answers.has_any && self.headings < HEADING_LIMIT && self.rows() == 0;
        let kind = is_first.then(|| heading::kind_of(line, &self.answers.options.symbols));
        let Some(kind) = kind.flatten() else { return false };
        self.headings += 1;
        self.block.clear();
        self.answers.warn(line.number, format!("skipped the {kind} `{}`", excerpt(&line.text)));
        true
    }

    fn place(&mut self, line: Line) {
        if self.block.len() == LINE_LIMIT && self.rows() == 0 {
            self.end_block();
        }
        let is_blank_line = line.shape.trim_ascii().is_empty() && line.shape.len() < 3;
        if self.stands_alone(&line) {
            if let (Part::Row, Ok(grid)) = (line.part, &line.grid) {
                self.answers.note(traits_of(&grid.cells));
            }
            self.end_block();
            self.is_spoilt = line.grid.is_err() && line.cell_count <= LONGEST_ROW;
            self.answers.for_line(&line);
        } else if is_blank_line && line.part == Part::Blank && line.grid.is_err() {
            self.answers.has_blank_lines = true;
            self.end_block();
            self.answers.is_in_a_list = false;
        } else if self.is_ended_by(&line) {
            self.end_block();
            let is_listed = self.answers.is_in_a_list && line.grid.is_ok();
            if matches!(line.part, Part::Ruler | Part::Row) || is_listed {
                self.block.push(line);
            }
        } else if self.block.len() < LINE_LIMIT {
            self.block.push(line);
        } else if !mem::replace(&mut self.is_spoilt, true) {
            self.answers.for_block(&self.block);
        }
    }

    /// Whether `line` is a block of its own, as no drawing can hold it.
    fn stands_alone(&self, line: &Line) -> bool {
        let Answers { is_in_a_list, empties, .. } = self.answers;
        match (self.answers.options.form, line.part, line.grid.is_ok()) {
            (Some(Form::Lines), part, _) => part != Part::Blank || !line.is_short(),
            (Some(Form::Drawn), ..) | (_, Part::Ruler | Part::Divider, _) => false,
            (_, Part::Blank, is_grid) => is_grid && is_in_a_list && empties & BLANK != 0,
            (_, _, true) => {
                is_in_a_list || !may_be_row(line) || self.rows() >= 3 && are_grids(&self.block)
            }
            _ if may_be_row(line) => false,
            // A spoilt row stays with its drawing, so that they get one error.
            _ => {
                let is_row = line.cell_count == 3 && line.shape.iter().any(|&byte| is_symbol(byte));
                let is_stray = !is_row && (self.rows() == 0 || are_grids(&self.block));
                line.cell_count > LONGEST_ROW || is_stray || self.holds_a_drawing()
            }
        }
    }

    fn is_ended_by(&self, line: &Line) -> bool {
        let is_divided = drawing::rows_between_dividers(&self.block).is_some();
        let rows = self.block.iter().filter(|line| line.part == Part::Row);
        let mut marked = rows.filter(|row| !row.is_hollow() && !row.is_stroke());
        match line.part {
            Part::Ruler => true,
            // Only a drawing that leaves cells blank can have a row of blanks.
            Part::Blank => {
                self.holds_a_drawing() || marked.any(|r| !r.spaces_are_cells && r.field_count == 1)
            }
            Part::Divider => {
                let is_second = self.block.last().is_some_and(Line::is_ruler_or_divider);
                is_divided || marked.count() >= 3 || is_second && self.holds_a_drawing()
            }
            Part::Row => is_divided && self.rows() <= 3,
        }
    }

    fn rows(&self) -> usize {
        self.block.iter().filter(|line| line.part == Part::Row).count()
    }

    fn holds_a_drawing(&self) -> bool {
        self.rows() > 0 && drawing::rows(&self.block).is_some()
    }

    pub fn end_block(&mut self) {
        if !mem::take(&mut self.is_spoilt) || self.holds_a_drawing() || are_grids(&self.block) {
            self.answers.for_block(&self.block);
        }
        self.block.clear();
    }
}
