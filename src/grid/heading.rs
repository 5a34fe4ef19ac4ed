//! A header or a title above the first grid. It must be unlike a spoilt grid, which needs an answer.

use std::collections::HashSet;

use super::{Symbols, fields};
use crate::parser::without_comment;

/// How many different letters that are no symbol a word needs, for its line to be a title.
const FOREIGN_LETTERS: usize = 3;
/// A line with this many cells in it may be a spoilt grid, and so is no title.
const TITLE_CELLS: usize = 5;

/// Names the kind of heading that `line` is, if it is one.
pub fn kind_of(line: &[u8], symbols: &Symbols) -> Option<&'static str> {
    let line = without_comment(line);
    let text = String::from_utf8_lossy(line);
    if text.contains(|c: char| c.is_control() && c != '\t') {
        return None;
    }
    let is_foreign = |c: &char| symbols.first_in(c.encode_utf8(&mut [0; 4]).as_bytes()).is_none();
    let foreign_letters = |word: &str| -> HashSet<char> {
        word.chars().filter(|c| c.is_alphabetic() && is_foreign(c)).collect()
    };

    let mut names = Vec::new();
    fields::split(line, |field| {
        let name = String::from_utf8_lossy(fields::trimmed(&line[field.span])).into_owned();
        names.extend((!name.is_empty()).then_some(name));
    });
    let different: HashSet<String> = names.iter().map(|name| name.to_lowercase()).collect();
    // No board has nine different cells, so `0,1,2,3,4,5,6,7,8` is a header too.
    let are_names = names.len() >= 9 || names.iter().all(|name| !foreign_letters(name).is_empty());
    let words = || text.split(|c: char| !(c.is_alphanumeric() || "._-".contains(c)));
    let cells = words().filter(|word| !word.chars().any(|c| is_foreign(&c))).map(str::len);
    let holds_cells = cells.sum::<usize>() >= TITLE_CELLS;
    if names.len() > 1 {
        let is_header = different.len() == names.len() && are_names;
        if is_header && (names.len() >= 9 || !holds_cells) {
            return Some("header");
        } else if different.len() < names.len() {
            return None;
        }
    }
    let has_a_word = words().any(|word| foreign_letters(word).len() >= FOREIGN_LETTERS);
    let starts_with_a_word =
        words().find(|word| !word.is_empty())?.starts_with(char::is_alphabetic);
    (has_a_word && starts_with_a_word && !holds_cells).then_some("title")
}
