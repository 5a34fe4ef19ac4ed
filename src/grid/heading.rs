//! A header or a title above the first grid. It must be unlike a spoilt grid, which needs an answer.

use std::collections::HashSet;

use super::{Symbols, line::Line, list};

/// How many different letters that are no symbol a word needs, for its line to be a title.
const FOREIGN_LETTERS: usize = 3;
/// A line with this many cells in it may be a spoilt grid, and so is no title.
const TITLE_CELLS: usize = 5;

/// Names the kind of heading that `line` is, if it is one.
pub fn kind_of(line: &Line, symbols: &Symbols) -> Option<&'static str> {
    let text = String::from_utf8_lossy(&line.text);
    // A spreadsheet pads its title with blank fields, which read as an empty grid.
    let has_cells = line
        .grid
        .as_ref()
        .is_ok_and(|reading| reading.cells != [b' '; 9] || reading.among_columns == Some(0));
    let is_text = line.error.is_some() && !text.contains(|c: char| c.is_control() && c != '\t');
    if has_cells || !is_text || list::is_record(&line.text) || line.is_ruler_or_divider() {
        return None;
    }
    let is_foreign = |c: &char| symbols.first_in(c.encode_utf8(&mut [0; 4]).as_bytes()).0 == b'?';
    let foreign_letters = |word: &str| {
        word.chars().filter(|c| c.is_alphabetic() && is_foreign(c)).collect::<HashSet<_>>().len()
    };
    let names = text.split(|c| ",;|\t\"'[]".contains(c)).map(|name| name.trim().to_lowercase());
    let names = names.filter(|name| !name.is_empty());
    let (count, different) = (names.clone().count(), names.collect::<HashSet<_>>());
    let words = text.split(|c: char| !(c.is_alphanumeric() || "._-".contains(c)));
    let mut words = words.filter(|word| !word.is_empty());
    let cells = words.clone().filter(|word| !word.chars().any(|c| is_foreign(&c))).map(str::len);
    match count {
        _ if different.len() < count => None,
        // No board has nine different cells, so `0,1,2,3,4,5,6,7,8` is a header too.
        9.. => Some("header"),
        _ if cells.sum::<usize>() >= TITLE_CELLS => None,
        2.. if different.iter().all(|name| foreign_letters(name) > 0) => Some("header"),
        _ => (words.clone().next()?.starts_with(char::is_alphabetic)
            && words.any(|word| foreign_letters(word) >= FOREIGN_LETTERS))
        .then_some("title"),
    }
}
