//! The three comparisons of an output with its answer.

use std::sync::OnceLock;

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use super::difference::{first_line_difference, first_word_difference, has_same_words};
use super::numbers::Tolerance;
use super::values::{ValueMatch, Values};
use crate::encoding::text_of;
use crate::grader::interface::{Case, Difference};
use crate::input::decode_lines;

/// What counts as the answer. Each passes all that the one before it does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Comparison {
    Text,
    Words,
    Values,
}

impl Comparison {
    #[cfg(test)]
    pub const ALL: [Comparison; 3] = [Comparison::Text, Comparison::Words, Comparison::Values];

    pub fn name(self) -> &'static str {
        match self {
            Comparison::Text => "text",
            Comparison::Words => "words",
            Comparison::Values => "values",
        }
    }
}

/// An output that passes some comparison.
pub struct Pass {
    /// The strictest comparison that it passes.
    pub strictest: Comparison,
    /// The numbers that come before the right values. They may be an echo of the input, or a fault.
    pub extra_numbers: Option<String>,
}

pub struct Comparer {
    answers: Vec<String>,
    /// These take a pass over all the answers, so they wait until an output needs them.
    values: OnceLock<Values>,
}

impl Comparer {
    pub fn new<'a>(cases: impl IntoIterator<Item = &'a Case>) -> Comparer {
        let answers = cases.into_iter().map(|case| normalized(&case.expected)).collect();
        Comparer { answers, values: OnceLock::new() }
    }

    pub fn expected(&self, case: usize) -> &str {
        &self.answers[case]
    }

    /// How `printed` passes the case of this index, by `loosest` or a stricter comparison.
    pub fn pass(
        &self,
        case: usize,
        printed: &str,
        loosest: Comparison,
        tolerance: Tolerance,
    ) -> Option<Pass> {
        let expected = self.expected(case);
        let exactly = |strictest| Some(Pass { strictest, extra_numbers: None });
        if first_line_difference(expected, printed, tolerance).is_none() {
            return exactly(Comparison::Text);
        }
        if loosest >= Comparison::Words && has_same_words(expected, printed, tolerance) {
            return exactly(Comparison::Words);
        }
        if loosest < Comparison::Values {
            return None;
        }
        match self.values().compare(expected, printed, tolerance) {
            ValueMatch::Same => exactly(Comparison::Values),
            ValueMatch::AfterNumbers(numbers) => {
                Some(Pass { strictest: Comparison::Values, extra_numbers: Some(numbers) })
            }
            ValueMatch::Different => None,
        }
    }

    /// Where an output that fails `comparison` first goes wrong.
    pub fn difference(
        &self,
        case: usize,
        printed: &str,
        comparison: Comparison,
        tolerance: Tolerance,
    ) -> Option<Difference> {
        let expected = self.expected(case);
        let by_comparison = match comparison {
            Comparison::Text => None,
            Comparison::Words => first_word_difference(expected, printed, tolerance),
            Comparison::Values => self.values().first_difference(expected, printed, tolerance),
        };
        by_comparison.or_else(|| first_line_difference(expected, printed, tolerance))
    }

    pub fn values(&self) -> &Values {
        self.values
            .get_or_init(|| Values::of(&self.answers.iter().map(String::as_str).collect_vec()))
    }
}

/// An answer or an output as text. It is in Unicode's NFC, so `é` is the same however it was stored.
pub fn normalized(bytes: &[u8]) -> String {
    let text = text_of(&decode_lines(bytes));
    if text.is_ascii() { text } else { text.nfc().collect() }
}
