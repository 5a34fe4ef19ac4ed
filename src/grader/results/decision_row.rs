//! One row of `decisions.csv`, and whether it has been changed.

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use crate::grader::report::Decision;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DecisionRow {
    pub decision: Decision,
    /// Its `max` is filled in. If not, the decision has the student's scale.
    pub has_max: bool,
}

impl DecisionRow {
    /// A mark with no `max` stays on the scale that it was typed on, until the mark itself is changed.
    pub fn with_the_scale_of(mut self, earlier: Option<&DecisionRow>) -> DecisionRow {
        if let Some(earlier) = earlier
            && !self.has_max
            && !earlier.has_max
            && is_the_same_number(self.decision.mark, earlier.decision.mark)
        {
            self.decision.max = earlier.decision.max;
        }
        self
    }

    /// Whether this is `earlier`, but for what a spreadsheet does in saving it.
    pub fn is_a_copy_of(&self, earlier: &DecisionRow) -> bool {
        let (now, then) = (&self.decision, &earlier.decision);
        // With no mark beside it, the `max` is triqui's, and follows the gradebook.
        let typed_max =
            |row: &DecisionRow| row.decision.mark.and(row.has_max.then_some(row.decision.max));
        let is_a_copy = |now: &Option<String>, then: &Option<String>| {
            is_same_but_for_saving(
                now.as_deref().unwrap_or_default(),
                then.as_deref().unwrap_or_default(),
            )
        };
        is_the_same_number(now.mark, then.mark)
            && typed_max(self) == typed_max(earlier)
            && is_a_copy(&now.file, &then.file)
            && is_a_copy(&now.comment, &then.comment)
    }
}

/// A spreadsheet saves only about ten digits of a number.
fn is_the_same_number(now: Option<f64>, then: Option<f64>) -> bool {
    now.zip(then).map_or(now == then, |(now, then)| (now - then).abs() <= then * 1e-7)
}

/// A spreadsheet may change line ends, and drop an apostrophe that starts a cell. In Windows-1252,
/// it writes any other character as `?`, or as the same letter without its accent.
fn is_same_but_for_saving(now: &str, then: &str) -> bool {
    let letters =
        |text: &str| Vec::from_iter(text.trim_start_matches('\'').nfc().filter(|&it| it != '\r'));
    let (now, then) = (letters(now), letters(then));
    let mut rest = &now[..];
    for (index, &letter) in then.iter().enumerate() {
        let (_, _, is_lost) = encoding_rs::WINDOWS_1252.encode(letter.encode_utf8(&mut [0; 4]));
        let plain = letter.nfd().next().filter(char::is_ascii);
        // Some programs write a `?` for each half of an emoji. Two are taken only if `now` has a
        // character to spare.
        let may_be_two = letter.len_utf16() == 2 && rest.len() > then.len() - index;
        rest = match rest {
            [same, rest @ ..] if *same == letter => rest,
            ['?', '?', rest @ ..] if may_be_two => rest,
            [other, rest @ ..] if is_lost && (*other == '?' || Some(*other) == plain) => rest,
            _ => return false,
        };
    }
    rest.is_empty()
}

#[cfg(test)]
mod tests {
    use super::is_same_but_for_saving;

    #[test]
    fn only_what_a_spreadsheet_does_is_no_change() {
        let saved = [
            ("?????", "плохо"),
            ("Erdos ??", "Erdős 👍"),
            ("?", "👍"),
            ("a\r\nb", "a\nb"),
            ("=1", "'=1"),
        ];
        for (now, then) in saved {
            assert!(is_same_but_for_saving(now, then), "{now}");
        }
        let changed = [
            ("верно", "плохо"),
            ("верно", "?????"),
            ("Bien", "bien"),
            ("sí", "si"),
            ("si", "sí"),
            ("a.", "a"),
        ];
        for (now, then) in changed {
            assert!(!is_same_but_for_saving(now, then), "{now}");
        }
    }
}
