//! The reader of lists that are printed over several lines.

use std::mem;

use super::{
    Fault, LINE_LIMIT, LONGEST_ROW, Options,
    answers::Answers,
    drawing,
    line::Line,
    shape::{self, written},
};

const OPENING: &[u8] = b"([{";

/// A block is the smallest list that holds more than a row, so a list of grids is never held.
#[derive(Default)]
pub struct Lists {
    /// How many brackets are open, and how many were before each line of `block`.
    pub depth: usize,
    depths: Vec<usize>,
    block: Vec<Line>,
    /// After an error that covers a whole list, the rest of it is dropped.
    is_refused: bool,
}

impl Lists {
    pub fn take(&mut self, line: Line, depth: usize, answers: &mut Answers) {
        let outer = mem::replace(&mut self.depth, depth);
        let is_record = line.has_any(b":");
        if !self.is_refused && (is_record || self.block.len() == LINE_LIMIT) {
            answers.refuse(line.number, if is_record { Fault::Record } else { Fault::List });
            *self = Lists { depth, is_refused: true, ..Lists::default() };
        }
        if self.is_refused || line.text.trim_ascii().is_empty() {
            return self.is_refused &= depth > 0;
        }
        // Bare cells that fill a grid may yet be followed by more.
        let may_end = line.has_any(b")]}") || line.field_count <= 2;
        let is_grid = line.grid.is_ok() && answers.options.form.is_none();
        self.block.push(line);
        self.depths.push(outer);
        // The last grid in a list of grids closes that list too, whose opening is long gone.
        let opens = self.depths.get(1).is_none_or(|&second| second > self.depths[0]);
        let last = if opens { 0 } else { self.block.len() - usize::from(is_grid) };
        let opening = self.depths.iter().rposition(|&before| before <= depth).unwrap_or(last);
        let size: usize = self.block[opening..].iter().map(size).sum();
        if depth == 0 || may_end && (is_grid || size > LONGEST_ROW) {
            let lines = self.block.split_off(opening);
            self.refuse_pieces(answers);
            answer(lines, answers);
        }
    }

    /// What is held when no bracket closes it is no grid.
    pub fn refuse_pieces(&mut self, answers: &mut Answers) {
        self.depths.clear();
        if let Some(piece) = self.block.drain(..).find(|line| size(line) > 0) {
            answers.refuse(piece.number, Fault::List);
        }
    }
}

/// The lines are a row each, or else they are joined. Items must be of one size, as must rows.
fn answer(mut lines: Vec<Line>, answers: &mut Answers) {
    let text = lines.iter().map(|line| line.text.trim_ascii()).collect::<Vec<_>>().concat();
    let start = lines.first().map_or(1, |line| line.number);
    lines.retain(|line| size(line) > 0);
    match (&lines[..], lines.iter().find_map(|line| Some((line.number, line.error.clone()?)))) {
        ([], _) => return,
        ([line], _) if line.number == start => return answers.for_line(line),
        (_, Some((number, error))) => return answers.refuse(number, error),
        _ => {}
    }
    if let (3, Ok(drawing)) = (lines.len(), drawing::read(&lines, true)) {
        return answers.give(lines[0].number, drawing.cells);
    }
    let options = Options { form: None, ..answers.options.clone() };
    let joined = Line::read(start, &text, &options);
    let items = shape::fields(&joined.shape).map(|field| written(field).count().max(1));
    let rows = text.split(|byte| OPENING.contains(byte)).filter(|row| !row.is_empty());
    let rows = rows.map(|row| Line::read(start, row, &options).field_count);
    let is_even = |sizes: Vec<usize>| sizes.windows(2).all(|pair| pair[0] == pair[1]);
    match joined.grid.as_ref().ok().filter(|grid| grid.among_columns.is_none()) {
        Some(grid) if is_even(items.collect()) && is_even(rows.collect()) => {
            answers.give(start, grid.cells)
        }
        _ => answers.refuse(start, Fault::List),
    }
}

/// How many cells `line` holds, blank ones too. The blank after a last comma is none.
fn size(line: &Line) -> usize {
    let fields = line.shape.trim_ascii_end().split_inclusive(|&byte| byte == b',');
    fields.map(|field| written(field).count().max(1)).sum()
}

pub fn starts_a_list(text: &[u8]) -> bool {
    text.trim_ascii_start().first().is_some_and(|first| OPENING.contains(first))
}

/// Whether `text` has a key, as in `"board":` or `{board:`.
pub fn is_record(text: &[u8]) -> bool {
    let Some(colon) = memchr::memrchr(b':', text) else { return false };
    text[..colon].contains(&b'{') || text.windows(2).any(|pair| pair == b"\":" || pair == b"':")
}

/// How many brackets are open after `text`, if `depth` were open before it.
pub fn depth_after(text: &[u8], mut depth: usize) -> usize {
    // A bracket in a title or a label opens nothing.
    let ends_open = matches!(text.trim_ascii_end(), [.., b'[' | b'{'] | [.., b'a'..=b'z', b'(']);
    if depth == 0 && !starts_a_list(text) && !ends_open {
        return 0;
    }
    let (mut bytes, mut quote) = (text.iter(), None);
    while let Some(&byte) = bytes.next() {
        match (quote, byte) {
            (Some(_), b'\\') => _ = bytes.next(),
            (Some(open), _) => quote = (byte != open).then_some(open),
            (None, b'"' | b'\'') => quote = Some(byte),
            (None, b')' | b']' | b'}') => depth = depth.saturating_sub(1),
            (None, _) => depth += usize::from(OPENING.contains(&byte)),
        }
    }
    depth
}
