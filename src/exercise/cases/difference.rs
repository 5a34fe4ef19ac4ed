//! The first line or word in which an output differs from its answer.

use std::ops::Range;

use itertools::{EitherOrBoth, Itertools};

use super::numbers::Tolerance;
use crate::grader::interface::Difference;
use crate::text::{excerpt, where_they_differ};

/// A text, and the place in it that differs. `None` is its end.
type Side<'a> = (&'a str, Option<Range<usize>>);

/// Spaces at the end of a line, and blank lines at the end, make no difference.
pub fn in_lines(expected: &str, printed: &str, tolerance: Tolerance) -> Option<Difference> {
    let lines = |text| str::lines(str::trim_end(text)).map(str::trim_end);
    first_among("line", (expected, lines(expected)), (printed, lines(printed)), tolerance)
}

pub fn in_words(expected: &str, printed: &str, tolerance: Tolerance) -> Option<Difference> {
    let words = |text| (text, str::split_whitespace(text));
    first_among("word", words(expected), words(printed), tolerance)
}

/// Each text comes with its parts, which are slices of it.
fn first_among<'a>(
    noun: &str,
    (expected, wanted): (&str, impl Iterator<Item = &'a str>),
    (printed, got): (&str, impl Iterator<Item = &'a str>),
    tolerance: Tolerance,
) -> Option<Difference> {
    let is_alike = |pair: &EitherOrBoth<&str>| {
        pair.as_ref().both().is_some_and(|(wanted, got)| tolerance.allows_text(wanted, got))
    };
    let (wanted, got) = wanted.zip_longest(got).find(|pair| !is_alike(pair))?.left_and_right();
    let place_in = |text: &str, part: &str| {
        let start = part.as_ptr().addr() - text.as_ptr().addr();
        start..start + part.len()
    };
    let (wanted, got) =
        (wanted.map(|it| place_in(expected, it)), got.map(|it| place_in(printed, it)));
    difference(noun, (expected, wanted), (printed, got))
}

/// `noun` says what the places are, such as `line`.
pub fn difference(
    noun: &str,
    (expected, wanted): Side,
    (printed, got): Side,
) -> Option<Difference> {
    let quoted =
        |text: &str| if text.is_empty() { "an empty line".into() } else { format!("`{text}`") };
    let sentence =
        match (wanted.clone().map(|it| &expected[it]), got.clone().map(|it| &printed[it])) {
            (Some(wanted), Some(got)) => {
                let [wanted, got] = where_they_differ(wanted, got).map(|text| quoted(&text));
                format!("The first {noun} that differs should be {wanted}, not {got}.")
            }
            (Some(wanted), None) => {
                format!(
                    "The next {noun} should be {}, but there is none.",
                    quoted(&excerpt(wanted))
                )
            }
            (None, got) => format!("The output should end before {}.", quoted(&excerpt(got?))),
        };
    let end_of = |text: &str| text.trim_end().len()..text.trim_end().len();
    let (expected, printed) = (wanted.unwrap_or(end_of(expected)), got.unwrap_or(end_of(printed)));
    Some(Difference { expected, printed, sentence })
}
