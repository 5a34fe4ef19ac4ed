//! Headers and titles: the only text, comments aside, that may be skipped.

use super::{Problem, token::without_comment};
use crate::text::excerpt;

/// The headings skipped since the last game. There is room for one header and one title.
#[derive(Default)]
pub struct Headings {
    skipped: u8,
    header_taken: bool,
    title_taken: bool,
}

impl Headings {
    /// If `line` is a heading, names its kind, or objects that there is no room for it.
    pub fn admit(&mut self, line: &[u8]) -> Option<Result<&'static str, Problem>> {
        let text = String::from_utf8_lossy(without_comment(line));
        let text = text.trim_start_matches(is_wrapping);
        let text = text.trim_end_matches(|c| is_wrapping(c) || matches!(c, ',' | ';'));
        if is_lost_move(text) || text.contains(|c: char| c.is_control() && c != '\t') {
            return None;
        }
        let (kind, is_taken) = match (is_header(text), is_title(text)) {
            // Two plain words fill whichever place the other heading leaves.
            (true, true) => ("heading", false),
            (true, false) => ("header", std::mem::replace(&mut self.header_taken, true)),
            (false, true) => ("title", std::mem::replace(&mut self.title_taken, true)),
            (false, false) => return None,
        };
        if is_taken || self.skipped == 2 {
            return Some(Err(Problem::ExtraHeading(excerpt(line))));
        }
        self.skipped += 1;
        Some(Ok(kind))
    }
}

/// The two sides of the first separator.
fn names(text: &str) -> Option<[&str; 2]> {
    let names = text.split_once([',', ';']).or_else(|| text.split_once(char::is_whitespace))?;
    Some([names.0, names.1].map(|name| name.trim_matches(is_wrapping)))
}

/// Two equal names, or a program's word for a missing value, stand where a move was lost.
fn is_lost_move(text: &str) -> bool {
    const MISSING: [&str; 6] = ["nan", "none", "null", "nil", "na", "undefined"];
    names(&text.to_lowercase()).is_some_and(|[first, second]| {
        first == second || MISSING.contains(&first) || MISSING.contains(&second)
    })
}

fn is_header(text: &str) -> bool {
    let is_name = |name: &str| !name.is_empty() && name.chars().all(is_letter);
    names(text).is_some_and(|names| names.into_iter().all(is_name))
        || ["move", "moves", "playlist"].iter().any(|word| text.eq_ignore_ascii_case(word))
}

fn is_title(text: &str) -> bool {
    let mut words = text.split_whitespace();
    let starts_with_a_word = words.next().is_some_and(|first| {
        first.starts_with(is_letter)
            && first.matches(is_letter).count() >= 3
            && !first.contains(char::is_numeric)
    });
    let digit_runs = text.split(|c: char| !c.is_numeric()).filter(|run| !run.is_empty());
    starts_with_a_word
        && words.any(|word| word.contains(|c: char| is_letter(c) || c.is_numeric()))
        && digit_runs.count() <= 1
        && !text.contains('*')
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
        let titles = ["Input Example 1", "\"Partida número 12\";", "Tic-tac-toe game", "Game #2"];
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
