//! Words, and when two texts say the same.

use itertools::Itertools;

use crate::text::{excerpt, where_they_differ};

/// Each is a word of its own, since a prompt is often glued to what follows it.
const SIGNS: [char; 4] = [':', '>', '?', '='];

#[derive(Clone, Copy, Debug)]
pub struct Word<'a> {
    pub text: &'a str,
    pub ends_line: bool,
}

impl Word<'_> {
    /// Whether it could end a prompt.
    pub fn is_a_sign(&self) -> bool {
        self.text.starts_with(SIGNS)
    }
}

pub fn words(text: &str) -> Vec<Word<'_>> {
    let mut words = Vec::new();
    for line in text.lines() {
        let parts = line.split_whitespace().flat_map(|word| word.split_inclusive(SIGNS));
        let apart = parts.map(|part| part.split_at(part.trim_end_matches(SIGNS).len()));
        let texts = apart.flat_map(<[&str; 2]>::from).filter(|text| !text.is_empty());
        words.extend(texts.map(|text| Word { text, ends_line: false }));
        if let Some(last) = words.last_mut() {
            last.ends_line = true;
        }
    }
    words
}

/// These words as one line, with each sign joined to the word before it.
pub fn spelt(words: &[String]) -> String {
    let spaced = words.iter().flat_map(|it| [if it.starts_with(SIGNS) { "" } else { " " }, it]);
    spaced.skip(1).collect()
}

pub struct Matcher {
    /// By how much two numbers may differ, absolutely or relatively. With `None`, they are text.
    pub tolerance: Option<f64>,
}

impl Matcher {
    /// Whether `printed` is `expected`. Padding that an editor left at the ends of `expected`'s
    /// lines, or after them, need not be printed.
    pub fn is_exact(&self, expected: &str, printed: &str) -> bool {
        let tidy = expected.trim_end().lines().flat_map(|line| [line.trim_end(), "\n"]);
        self.same(expected, printed) || self.same(&String::from_iter(tidy), printed)
    }

    pub fn same_words(&self, expected: &[Word], printed: &[Word]) -> bool {
        expected.len() == printed.len()
            && expected.iter().zip(printed).all(|(a, b)| self.same(a.text, b.text))
    }

    /// Whether two texts are equal, but for numbers within the tolerance.
    pub fn same(&self, expected: &str, printed: &str) -> bool {
        expected == printed
            || self.tolerance.is_some()
                && number().split(expected).eq(number().split(printed))
                && self.same_numbers(expected, printed)
    }

    pub fn same_numbers(&self, expected: &str, printed: &str) -> bool {
        let pairs = number().find_iter(expected).zip_longest(number().find_iter(printed));
        { pairs }.all(|pair| pair.both().is_some_and(|(a, b)| self.is_near(a.as_str(), b.as_str())))
    }

    pub fn first_difference(&self, wanted: &[Word], got: &[Word]) -> Option<String> {
        let alike = wanted.iter().zip(got).take_while(|(a, b)| self.same(a.text, b.text));
        let place = alike.count();
        Some(match (wanted.get(place), got.get(place)) {
            (Some(wanted), Some(got)) => {
                let [wanted, got] = where_they_differ(wanted.text, got.text);
                format!("The first word that differs should be `{wanted}`, not `{got}`.")
            }
            (Some(wanted), None) => format!("The answer ends before `{}`.", excerpt(wanted.text)),
            (None, got) => format!("The answer should end before `{}`.", excerpt(got?.text)),
        })
    }

    fn is_near(&self, expected: &str, printed: &str) -> bool {
        match (self.tolerance, expected.parse::<f64>(), printed.parse::<f64>()) {
            // A float has too few digits to tell large numbers apart.
            (Some(0.0), Ok(wanted), Ok(got)) => {
                wanted == got && significant_digits(expected) == significant_digits(printed)
            }
            (Some(tolerance), Ok(wanted), Ok(got)) if wanted.is_finite() => {
                // Decimals are not exact in binary, and a difference of just the tolerance passes.
                let rounding = 4.0 * f64::EPSILON * wanted.abs();
                (wanted - got).abs() <= tolerance * wanted.abs().max(1.0) + rounding
            }
            _ => expected == printed,
        }
    }
}

fn significant_digits(number: &str) -> String {
    let digits = number.split(['e', 'E']).next().unwrap_or_default().replace(['-', '.'], "");
    digits.trim_matches('0').to_owned()
}

fn number() -> &'static regex_lite::Regex {
    regex!(r"-?([0-9]+(\.[0-9]+)?|\.[0-9]+)([eE][-+]?[0-9]+)?")
}
