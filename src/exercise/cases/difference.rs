//! The first line or word in which an output differs from its answer.

use std::ops::Range;

use itertools::{EitherOrBoth, Itertools};

use super::numbers::Tolerance;
use crate::grader::interface::Difference;
use crate::text::{excerpt, where_they_differ};

/// A part of a text, such as its first wrong line.
pub struct Place<'a> {
    pub text: &'a str,
    /// `None` if the text has ended, where the other one goes on.
    pub range: Option<Range<usize>>,
}

impl<'a> Place<'a> {
    /// `part` must be a slice of `text`.
    fn of(part: Option<&str>, text: &'a str) -> Place<'a> {
        let range = part.map(|part| {
            let start = part.as_ptr().addr() - text.as_ptr().addr();
            start..start + part.len()
        });
        Place { text, range }
    }

    fn part(&self) -> Option<&str> {
        self.range.clone().map(|range| &self.text[range])
    }

    fn range_or_end(&self) -> Range<usize> {
        let end = self.text.trim_end().len();
        self.range.clone().unwrap_or(end..end)
    }
}

/// Spaces at the end of a line, and blank lines at the end, make no difference.
pub fn first_line_difference(
    expected: &str,
    printed: &str,
    tolerance: Tolerance,
) -> Option<Difference> {
    let lines = |text| str::lines(str::trim_end(text)).map(str::trim_end);
    let (wanted, got) = first_unequal(lines(expected), lines(printed), tolerance)?;
    difference("line", Place::of(wanted, expected), Place::of(got, printed))
}

pub fn first_word_difference(
    expected: &str,
    printed: &str,
    tolerance: Tolerance,
) -> Option<Difference> {
    let (wanted, got) =
        first_unequal(expected.split_whitespace(), printed.split_whitespace(), tolerance)?;
    difference("word", Place::of(wanted, expected), Place::of(got, printed))
}

pub fn has_same_words(expected: &str, printed: &str, tolerance: Tolerance) -> bool {
    first_unequal(expected.split_whitespace(), printed.split_whitespace(), tolerance).is_none()
}

fn first_unequal<'a>(
    expected: impl Iterator<Item = &'a str>,
    printed: impl Iterator<Item = &'a str>,
    tolerance: Tolerance,
) -> Option<(Option<&'a str>, Option<&'a str>)> {
    let is_equal = |pair: &EitherOrBoth<&str>| {
        pair.as_ref().both().is_some_and(|(wanted, got)| tolerance.allows_text(wanted, got))
    };
    expected.zip_longest(printed).find(|pair| !is_equal(pair)).map(EitherOrBoth::left_and_right)
}

/// `noun` says what the places are, such as `line`.
pub fn difference(noun: &str, expected: Place, printed: Place) -> Option<Difference> {
    let quoted =
        |text: &str| if text.is_empty() { "an empty line".into() } else { format!("`{text}`") };
    let sentence = match (expected.part(), printed.part()) {
        (Some(wanted), Some(got)) => {
            let [wanted, got] = where_they_differ(wanted, got).map(|text| quoted(&text));
            format!("The first {noun} that differs should be {wanted}, not {got}.")
        }
        (Some(wanted), None) => {
            format!("The next {noun} should be {}, but there is none.", quoted(&excerpt(wanted)))
        }
        (None, Some(got)) => format!("The output should end before {}.", quoted(&excerpt(got))),
        (None, None) => return None,
    };
    Some(Difference {
        expected: expected.range_or_end(),
        printed: printed.range_or_end(),
        sentence,
    })
}
