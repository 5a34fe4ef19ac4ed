//! When two numbers count as the same.

use std::ops::Range;

use itertools::Itertools;

/// How far a printed number may be from the expected one.
#[derive(Clone, Copy, PartialEq)]
pub enum Tolerance {
    /// Not at all: numbers are compared as text.
    None,
    /// By this much, absolutely or relatively.
    Within(f64),
    /// By 1 in the last decimal, as two ways of rounding are.
    LastDecimal,
}

impl Tolerance {
    /// Whether two texts are equal, but for numbers within the tolerance.
    pub fn allows_text(self, expected: &str, printed: &str) -> bool {
        if expected == printed || self == Tolerance::None {
            return expected == printed;
        }
        let mut pairs = pieces(expected).zip_longest(pieces(printed));
        pairs.all(|pair| pair.both().is_some_and(|(wanted, got)| self.allows(wanted, got)))
    }

    /// Whether two words are equal, or are numbers within the tolerance.
    pub fn allows(self, expected: &str, printed: &str) -> bool {
        if expected == printed {
            return true;
        }
        let (Some(wanted), Some(got)) = (value_of(expected), value_of(printed)) else {
            return false;
        };
        // Decimals are not exact in binary, and a difference of just the tolerance passes.
        let difference = (wanted - got).abs() - 4.0 * f64::EPSILON * wanted.abs();
        match self {
            Tolerance::None => false,
            // A float has too few digits to tell large numbers apart.
            Tolerance::Within(0.0) => {
                wanted == got && significant_digits(expected) == significant_digits(printed)
            }
            Tolerance::Within(tolerance) => difference <= tolerance * wanted.abs().max(1.0),
            Tolerance::LastDecimal => {
                let decimals = decimals(expected).max(decimals(printed));
                decimals > 0 && wanted != got && difference <= 1.001 * 0.1_f64.powi(decimals)
            }
        }
    }

    /// The length of the number that starts `text`, or 0. `before` is the character before it. An
    /// exponent, as in `1e5`, is part of a number only under `--tolerance`, which compares by
    /// value.
    pub fn number_length(self, before: Option<char>, text: &str) -> usize {
        let digits = |at: usize| text[at..].bytes().take_while(u8::is_ascii_digit).count();
        // The dash of `3-4` or of `x-1` is no minus sign.
        let may_have_a_sign = !before.is_some_and(|it| it.is_alphanumeric() || "_-".contains(it));
        let sign = usize::from(may_have_a_sign && text.starts_with('-'));
        let whole = digits(sign);
        let mut length = sign + whole;
        // `.5` is a half, but `is...5` is five.
        let may_have_a_fraction = whole > 0 || sign > 0 || before.is_none_or(char::is_whitespace);
        if may_have_a_fraction && text[length..].starts_with('.') && digits(length + 1) > 0 {
            length += 1 + digits(length + 1);
        }
        if length == sign {
            return 0;
        }
        if matches!(self, Tolerance::Within(_)) && text[length..].starts_with(['e', 'E']) {
            let exponent = length + 1 + usize::from(text[length + 1..].starts_with(['-', '+']));
            if digits(exponent) > 0 {
                length = exponent + digits(exponent);
            }
        }
        length
    }
}

/// The numbers of `text`, and each of its other characters.
fn pieces(text: &str) -> impl Iterator<Item = &str> {
    let mut last: Range<usize> = 0..0;
    std::iter::from_fn(move || {
        let (before, rest) = text.split_at(last.end);
        let number = Tolerance::Within(0.0).number_length(before.chars().next_back(), rest);
        last = last.end..last.end + number.max(rest.chars().next()?.len_utf8());
        Some(&text[last.clone()])
    })
}

fn value_of(word: &str) -> Option<f64> {
    // Rust would also read `inf` and `nan`.
    let ends_in_a_digit = word.ends_with(|last: char| last.is_ascii_digit());
    word.parse().ok().filter(|value: &f64| ends_in_a_digit && value.is_finite())
}

fn decimals(number: &str) -> i32 {
    number.split_once('.').map_or(0, |(_, fraction)| fraction.len().min(100) as i32)
}

fn significant_digits(number: &str) -> String {
    let digits = number.split(['e', 'E']).next().unwrap_or_default().replace(['-', '.'], "");
    digits.trim_matches('0').to_owned()
}
