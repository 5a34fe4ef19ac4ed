//! Headers and titles: the only text, comments aside, that may be skipped.

use std::collections::HashSet;

use super::Problem;
use super::token::without_comment;
use crate::text::excerpt;

/// This many different fields are a header even if they are numbers, since cells would repeat.
const MANY_NAMES: usize = 9;

/// A line read as a header or a title. Each caller must still reject one that may be its data.
pub struct Heading {
    /// The names of the columns, if it is a header: two or more, all different.
    pub names: Vec<String>,
    /// Whether it starts with a letter, and has a word of three letters that are not all alike.
    pub is_title: bool,
}

impl Heading {
    /// `None` if `text` looks like damaged data. A letter that `is_symbol` counts in no word.
    pub fn of(text: &str, is_symbol: impl Fn(char) -> bool) -> Option<Heading> {
        let separators = [',', ';', '|', '\t'];
        let names: Vec<&str> = match text.contains(separators) {
            true => text.split(separators).collect(),
            false => text.trim().splitn(2, char::is_whitespace).collect(),
        };
        let names = names.iter().map(|name| name.trim_matches(is_wrapping).to_lowercase());
        let mut names: Vec<String> = names.filter(|name| !name.is_empty()).collect();
        let is_lost_data = names.iter().collect::<HashSet<_>>().len() < names.len()
            || names.iter().all(|name| is_missing(name));
        if is_lost_data || text.contains(|c: char| c.is_control() && c != '\t') {
            return None;
        }
        let letters = |word: &str| -> Vec<char> {
            word.chars().filter(|&c| is_letter(c) && !is_symbol(c)).collect()
        };
        let is_word =
            |letters: Vec<char>| letters.len() >= 3 && letters.iter().any(|&c| c != letters[0]);
        let are_words = names.len() > 1 && names.iter().all(|name| !letters(name).is_empty());
        if !are_words && names.len() < MANY_NAMES {
            names.clear();
        }
        let first = text.chars().find(|&c| is_letter(c) || c.is_numeric());
        let words = text.split(|c: char| c.is_whitespace() || separators.contains(&c));
        let is_title = first.is_some_and(is_letter) && words.map(letters).any(is_word);
        Some(Heading { names, is_title })
    }
}

/// The headings skipped since the last game. There is room for one header and one title.
#[derive(Default)]
pub struct Headings {
    skipped: Vec<&'static str>,
}

impl Headings {
    /// If `line` is a heading, names its kind, or objects that there is no room for it.
    pub fn admit(&mut self, line: &[u8]) -> Option<Result<&'static str, Problem>> {
        let kind = kind_above_moves(&String::from_utf8_lossy(without_comment(line)))?;
        if self.skipped.len() == 2 || kind != EITHER && self.skipped.contains(&kind) {
            return Some(Err(Problem::ExtraHeading(excerpt(line))));
        }
        self.skipped.push(kind);
        Some(Ok(kind))
    }
}

/// A line like `Second game` could be a title or a header, so it can stand beside either.
const EITHER: &str = "heading";

/// The kind of heading that `text` is, unless it could be a mistyped move like `r1,c` or `X 1`.
fn kind_above_moves(text: &str) -> Option<&'static str> {
    let Heading { names, is_title } = Heading::of(text, |_| false)?;
    // `nan` or the like, as a row or a column, is a lost move and no heading.
    let sides = text.split_once([',', ';']).or_else(|| text.trim().split_once(char::is_whitespace));
    if sides.is_some_and(|(row, column)| is_missing(row) || is_missing(column)) {
        return None;
    }
    let text = text.trim_start_matches(is_wrapping);
    let bare = text.trim_end_matches(|c| is_wrapping(c) || matches!(c, ',' | ';'));
    let is_header = ["move", "moves", "playlist"].iter().any(|one| bare.eq_ignore_ascii_case(one))
        || names.len() == 2 && names.concat().chars().all(is_letter) && bare.starts_with(is_letter);
    let (first, rest) = bare.split_once(char::is_whitespace).unwrap_or_default();
    let numbers = bare.split(|c: char| !c.is_numeric()).filter(|digits| !digits.is_empty());
    let is_title = is_title
        && first.starts_with(is_letter)
        && first.matches(is_letter).count() >= 3
        && !first.contains(char::is_numeric)
        && rest.contains(|c: char| is_letter(c) || c.is_numeric())
        && numbers.count() <= 1
        && !bare.contains('*');
    match (is_header, is_title) {
        (true, true) => Some(EITHER),
        (true, false) => Some("header"),
        (false, true) => Some("title"),
        (false, false) => None,
    }
}

/// Whether `word` is a program's word for a missing value.
fn is_missing(word: &str) -> bool {
    let word = word.trim_matches(is_wrapping).to_lowercase();
    ["nan", "none", "null", "nil", "na", "undefined"].contains(&word.as_str())
}

/// A byte that is not UTF-8 is taken for a legacy encoding's accented letter.
fn is_letter(c: char) -> bool {
    c.is_alphabetic() || matches!(c, char::REPLACEMENT_CHARACTER | '\u{300}'..='\u{36f}')
}

fn is_wrapping(c: char) -> bool {
    c.is_whitespace() || "\"'“”‘’".contains(c)
}

#[cfg(test)]
mod tests {
    use super::Headings;

    fn admitted(lines: &[&str]) -> bool {
        let mut headings = Headings::default();
        lines.iter().all(|line| headings.admit(line.as_bytes()).is_some_and(|kind| kind.is_ok()))
    }

    #[test]
    fn headers_and_titles() {
        let headers =
            ["row,col", "x;y", "x\ty", "\"Row\", \"Col\",,", "MOVES", "playlist # of 2.2"];
        let titles =
            ["Input Example 1", "\"Partida número 12\";", "Tic-tac-toe game", "Game #2", "ADA 1"];
        for line in headers.into_iter().chain(titles) {
            assert!(admitted(&[line]), "{line}");
        }
    }

    #[test]
    fn what_might_be_a_move_is_no_heading() {
        let lines = ["l.l", "pass", "Move 2.2", "row 1 col 1", "X 1", "a,b,c", "The end *", "r1,c"];
        let lost = ["nan,nan", "NaN nan", "\"None\", \"None\"", "NA;NA;;", "<NA>,<NA>", "n/a, n/a"];
        let others = ["nan 2", "nan nan nan", "Move ２.２", "abc \0def", ",a,b", "pass !"];
        for line in lines.into_iter().chain(lost).chain(others) {
            assert!(!admitted(&[line]), "{line}");
        }
    }

    #[test]
    fn one_of_each_in_either_order() {
        assert!(admitted(&["Example 1", "row,col"]));
        assert!(admitted(&["row col", "Example 1"]));
        assert!(!admitted(&["Example 1", "Example 2"]));
        assert!(!admitted(&["row,col", "moves"]));
        assert!(!admitted(&["Example 1", "row,col", "two words"]));
    }
}
