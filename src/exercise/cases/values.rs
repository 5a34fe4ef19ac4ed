//! `--compare values`: compares the numbers and key words of an output, and ignores the text around
//! them.
//!
//! If the expected outputs are `The number 7 is prime` and `The number 8 is even`, the key words
//! are `prime` and `even`, since they tell the answers apart. So `7: prime!` passes the first case.
//!
//! The numbers in a prompt, such as `Enter mark 1:`, are no part of an answer. But a prompt cannot
//! always be told from an answer, so an output is compared both with and without them.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use itertools::Itertools;

use super::difference::{Place, difference};
use super::numbers::Tolerance;
use super::tokens::{Folded, Token};
use crate::grader::interface::Difference;
use crate::text::listed;

/// What follows the last of these on a line is an answer, and what comes before may be a prompt.
const PROMPT_ENDS: [char; 4] = [':', '>', '?', '='];
const NEGATIONS: [&str; 2] = ["no", "not"];

/// What an exercise's answers show to be a value.
pub struct Values {
    /// Only their hashes are kept, since the answers may have millions of different words.
    key_words: HashSet<u64>,
    /// The bytes of the prompt that starts every answer. Its numbers need not be printed.
    prompt_length: usize,
}

pub enum ValueMatch {
    Same,
    /// The right values, after these other numbers.
    AfterNumbers(String),
    Different,
}

impl Values {
    /// `answers` are the expected outputs. The key words are:
    ///
    /// - the words that are in some of them and not in others;
    /// - `no` and `not`;
    /// - in a line with no number, every word after its prompt.
    pub fn of(answers: &[&str]) -> Values {
        let mut key_words = HashSet::new();
        let mut always_key = HashSet::from(NEGATIONS.map(hash));
        let mut in_every_answer: Option<HashSet<u64>> = None;
        for answer in answers {
            let words = words_of(answer);
            key_words.extend(&words);
            in_every_answer.get_or_insert_with(|| words.clone()).retain(|it| words.contains(it));
            for line in answer.lines().filter(|line| !has_a_number(line)) {
                always_key.extend(words_of(line.rsplit(PROMPT_ENDS).next().unwrap_or(line)));
            }
        }
        for word in in_every_answer.unwrap_or_default() {
            key_words.remove(&word);
        }
        key_words.extend(always_key);
        Values { key_words, prompt_length: prompt_length(answers) }
    }

    pub fn compare(&self, expected: &str, printed: &str, tolerance: Tolerance) -> ValueMatch {
        let texts = Texts::new(expected, printed, self);
        let value_lists = self.value_lists(&texts, tolerance);
        let (wanted, got) = (&value_lists.expected_without_prompt, &value_lists.printed_all);
        if wanted.is_empty() {
            return ValueMatch::Different;
        }
        if value_lists.pairs().iter().any(|(wanted, got)| are_same(wanted, got, tolerance)) {
            return ValueMatch::Same;
        }
        let (extra, end) = got.split_at(got.len().saturating_sub(wanted.len()));
        if are_same(wanted, end, tolerance) && extra.iter().all(|token| token.is_number) {
            ValueMatch::AfterNumbers(listed(extra.iter().map(|it| it.written), ", "))
        } else {
            ValueMatch::Different
        }
    }

    /// Whether the two have the same values outside their labels. `Mark 2:` in an answer may be a
    /// prompt in a loop, or a line of a table.
    pub fn agree_outside_labels(
        &self,
        expected: &str,
        printed: &str,
        tolerance: Tolerance,
    ) -> bool {
        let texts = Texts::new(expected, printed, self);
        let ValueLists { mut expected_all, printed_without_labels, .. } =
            self.value_lists(&texts, tolerance);
        expected_all.retain(|token| !(token.is_number && token.is_in_a_label));
        !expected_all.is_empty() && are_same(&expected_all, &printed_without_labels, tolerance)
    }

    /// The first value that differs. `None` if the answer has no values.
    pub fn first_difference(
        &self,
        expected: &str,
        printed: &str,
        tolerance: Tolerance,
    ) -> Option<Difference> {
        let texts = Texts::new(expected, printed, self);
        let value_lists = self.value_lists(&texts, tolerance);
        let (wanted, got) = (&value_lists.expected_without_prompt[..], &value_lists.printed_all);
        // The output may start with an echo of the input, which is then not the fault.
        let surplus = got.iter().take(got.len().saturating_sub(wanted.len()));
        let after_echo = &got[surplus.take_while(|token| token.is_number).count()..];
        let pairs = value_lists.pairs().into_iter().chain([(wanted, after_echo)]);
        // The pair that agrees for longest is the likeliest. With `rev`, the first of equals wins.
        let likeliest =
            pairs.filter(|(wanted, _)| !wanted.is_empty()).rev().max_by_key(|(wanted, got)| {
                (length_alike(wanted, got, tolerance), wanted.len() == got.len())
            });
        let (wanted, got) = likeliest?;
        let index = length_alike(wanted, got, tolerance);
        let wanted = wanted.get(index).map(|&token| texts.expected.place_of(token));
        let got = got.get(index).map(|&token| texts.printed.place_of(token));
        difference(
            "value",
            Place { text: expected, range: wanted },
            Place { text: printed, range: got },
        )
    }

    fn value_lists<'a>(&self, texts: &'a Texts, tolerance: Tolerance) -> ValueLists<'a> {
        let is_a_value = |it: &Token| it.is_number || self.key_words.contains(&hash(it.value));
        let expected_all = texts.expected.tokens(tolerance).filter(is_a_value).collect_vec();
        let printed_all = texts.printed.tokens(tolerance).filter(is_a_value).collect_vec();
        let without_numbers = |tokens: &[Token<'a>], is_skipped: &dyn Fn(&Token) -> bool| {
            tokens.iter().filter(|it| !(it.is_number && is_skipped(it))).copied().collect()
        };
        ValueLists {
            expected_without_prompt: without_numbers(&expected_all, &|token| {
                token.start < texts.prompt_end
            }),
            printed_without_labels: without_numbers(&printed_all, &|token| token.is_in_a_label),
            expected_all,
            printed_all,
        }
    }
}

struct Texts<'a> {
    expected: Folded<'a>,
    printed: Folded<'a>,
    /// Where the opening prompt ends in `expected`.
    prompt_end: usize,
}

impl<'a> Texts<'a> {
    fn new(expected: &'a str, printed: &'a str, values: &Values) -> Texts<'a> {
        let prompt = expected.get(..values.prompt_length).unwrap_or_default();
        let prompt_end = Folded::new(prompt).length();
        Texts { expected: Folded::new(expected), printed: Folded::new(printed), prompt_end }
    }
}

/// The values of an answer and of an output, each with and without the numbers of its prompts.
struct ValueLists<'a> {
    expected_all: Vec<Token<'a>>,
    /// Without the numbers of the prompt that starts every answer.
    expected_without_prompt: Vec<Token<'a>>,
    printed_all: Vec<Token<'a>>,
    /// Without the numbers in labels such as `Mark 1:`.
    printed_without_labels: Vec<Token<'a>>,
}

impl<'a> ValueLists<'a> {
    /// The output passes if any of these pairs is equal.
    fn pairs(&self) -> [(&[Token<'a>], &[Token<'a>]); 3] {
        [
            // The program prints no numbered prompt.
            (&self.expected_without_prompt, &self.printed_all),
            // It prints the teacher's own prompt.
            (&self.expected_all, &self.printed_all),
            // It prints numbered prompts of its own.
            (&self.expected_without_prompt, &self.printed_without_labels),
        ]
    }
}

fn are_same(wanted: &[Token], got: &[Token], tolerance: Tolerance) -> bool {
    wanted.len() == got.len() && length_alike(wanted, got, tolerance) == got.len()
}

fn length_alike(wanted: &[Token], got: &[Token], tolerance: Tolerance) -> usize {
    let is_alike = |(wanted, got): &(&Token, &Token)| {
        wanted.has_value_of(got) || tolerance.allows(wanted.written, got.written)
    };
    wanted.iter().zip(got).take_while(is_alike).count()
}

/// The length of the prompt: the text that starts all the answers, up to its last `:`, `>`, `?` or
/// `=`. If the answers are all the same, nothing shows what is a prompt, and this is 0.
fn prompt_length(answers: &[&str]) -> usize {
    let [first, others @ ..] = answers else { return 0 };
    let shared =
        |other: &&str| first.bytes().zip(other.bytes()).take_while(|(a, b)| a == b).count();
    let length = others.iter().filter(|other| *other != first).map(shared).min().unwrap_or(0);
    let ends_a_prompt = |&byte: &u8| PROMPT_ENDS.contains(&char::from(byte));
    first.as_bytes()[..length].iter().rposition(ends_a_prompt).map_or(0, |last| last + 1)
}

fn words_of(text: &str) -> HashSet<u64> {
    let folded = Folded::new(text);
    let words = folded.tokens(Tolerance::None).filter(|token| !token.is_number);
    words.map(|word| hash(word.value)).collect()
}

fn has_a_number(line: &str) -> bool {
    Folded::new(line).tokens(Tolerance::None).any(|token| token.is_number)
}

fn hash(word: &str) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(word)
}
