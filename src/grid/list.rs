//! The reader of a list over several lines: its nine cells are on one line, three or nine.

use super::line::{LONGEST_ROW, Line};
use super::shape::{cells_in, starts_a_list};
use super::symbols::{board_of, is_spoilt, traits_of};
use super::{Fault, Item};

/// The state inside a list. Each grid is answered as its bracket closes, so memory stays flat.
#[derive(Default)]
pub struct List {
    /// How many brackets are open.
    pub depth: usize,
    /// The lines that have cells, and the fewest brackets that have been open since the first.
    block: Vec<Line>,
    least_depth: usize,
    /// After an error that covers a whole list, the rest of it is dropped.
    is_refused: bool,
}

impl List {
    /// Takes a line after which `depth` brackets are open.
    pub fn take(&mut self, line: Line, depth: usize, items: &mut Vec<Item>) {
        self.depth = depth;
        if !self.is_refused && (line.has_any(":") || self.block.len() > 9) {
            let fault = if line.has_any(":") { Fault::Record } else { Fault::List };
            items.push(Item::Grid(line.number, Err(fault.into())));
            *self = List { depth, is_refused: true, ..List::default() };
        }
        if self.is_refused {
            return self.is_refused = depth > 0;
        }
        // After bare cells or a word, the list may have more.
        let may_end = line.has_any(")]}") || line.field_count <= 2 && line.error.is_none();
        if may_end && line.grid.is_ok() {
            self.end_block(items);
            return items
                .push(Item::Grid(line.number, line.grid.map(|grid| board_of(&grid.cells))));
        }
        if self.block.is_empty() {
            self.least_depth = usize::MAX;
        }
        let has_cells = line.cell_count > 0 || line.field_count > 2 || line.has_any("\"'");
        self.block.extend(has_cells.then_some(line));
        let size = self.block.iter().flat_map(cells).count();
        if depth == 0 || may_end && depth < self.least_depth && size > LONGEST_ROW {
            self.end_block(items);
        }
        self.least_depth = self.least_depth.min(depth);
    }

    fn end_block(&mut self, items: &mut Vec<Item>) {
        let block = std::mem::take(&mut self.block);
        let Some(first) = block.first() else { return };
        let place = block.iter().find(|line| line.error.is_some()).unwrap_or(first);
        let is_even = block.iter().all(|line| cells(line).count() * block.len() == 9);
        let all: Vec<u8> = block.iter().flat_map(cells).collect();
        items.push(match <[u8; 9]>::try_from(all).ok().filter(|_| is_even) {
            None => Item::Grid(place.number, Err(place.error_or(Fault::List))),
            Some(all) if is_spoilt(traits_of(&all)) => {
                Item::Grid(place.number, Err(place.error_or(Fault::LettersAndDigits)))
            }
            // With a cell on each line, the list starts at the bracket above them.
            Some(all) => Item::Grid(first.number - u64::from(block.len() == 9), Ok(board_of(&all))),
        });
    }

    /// What to say if the input ends inside the list, at `last_line`.
    pub fn unclosed(&self, last_line: u64) -> Option<Item> {
        let warning = || Item::Warning(last_line, "the list is not closed".to_owned());
        let error = self.block.first().map(|line| Item::Grid(line.number, Err(Fault::List.into())));
        error.or((self.depth > 0).then(warning))
    }

    /// How many brackets are open after `text`.
    pub fn depth_after(&self, text: &[u8]) -> usize {
        // A bracket in a label opens nothing.
        if self.depth == 0 && !starts_a_list(text) && !text.trim_ascii_end().ends_with(b"[") {
            return 0;
        }
        let (mut bytes, mut quote, mut depth) = (text.iter(), None, self.depth);
        while let Some(&byte) = bytes.next() {
            match (quote, byte) {
                (Some(_), b'\\') => _ = bytes.next(),
                (Some(open), _) => quote = (byte != open).then_some(open),
                (None, b'"' | b'\'') => quote = Some(byte),
                (None, b'(' | b'[' | b'{') => depth += 1,
                (None, b')' | b']' | b'}') => depth = depth.saturating_sub(1),
                (None, _) => {}
            }
        }
        depth
    }
}

/// In a list, a tab only indents, and a space at the end of a line is no cell.
pub fn without_padding(text: &[u8]) -> Vec<u8> {
    text.trim_ascii_end().iter().map(|&byte| if byte == b'\t' { b' ' } else { byte }).collect()
}

/// The cells of `line`, blank ones too. A comma at its end starts none.
fn cells(line: &Line) -> impl Iterator<Item = u8> {
    line.shape.split_inclusive(|&byte| byte == b',').flat_map(cells_in)
}
