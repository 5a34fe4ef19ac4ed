//! The prompt that starts every case alike, and the farewell that ends it.

use std::collections::HashSet;

use itertools::Itertools;

use super::words::{Word, spelt};

#[derive(Default)]
pub struct Frame {
    prompt: Vec<String>,
    farewell: Vec<String>,
    /// Its lines that do not just ask or label. Each may be an answer that the cases happen to
    /// share.
    statements: Vec<Vec<String>>,
}

impl Frame {
    /// The frame of the teacher's `outputs`. Lines that they share may be part of every answer, as
    /// in counting up to a number. Then only a prompt that ends in a sign is one.
    pub fn of_teacher(outputs: &[Vec<Word>]) -> Frame {
        let Some(first) = first_if_they_differ(outputs) else { return Frame::default() };
        let (prompt, farewell) = ends_of(outputs, 0, 0);
        let inside =
            |output: &'_ Vec<_>| output[prompt.len()..output.len() - farewell.len()].to_vec();
        let answers = outputs.iter().map(inside).collect_vec();
        if answers.iter().any(Vec::is_empty) || has_an_answer([prompt, farewell], &answers) {
            let length = prompt.iter().rposition(Word::is_a_sign).map_or(0, |last| last + 1);
            return Frame::new(&first[..length], &[]);
        }
        Frame::new(prompt, farewell)
    }

    /// The frame of a program's `outputs`. It stops short of what the `answers` share, and there is
    /// none if one of its lines is an answer's.
    pub fn of_program(outputs: &[Vec<Word>], answers: &[Vec<Word>]) -> Frame {
        if first_if_they_differ(outputs).is_none() {
            return Frame::default();
        }
        let whole = answers.iter().map(Vec::as_slice).collect_vec();
        let (prompt, farewell) =
            ends_of(outputs, prompt_length(answers, 0), farewell_length(&whole, 0));
        match has_an_answer([prompt, farewell], answers) {
            true => Frame::default(),
            false => Frame::new(prompt, farewell),
        }
    }

    fn new(prompt: &[Word], farewell: &[Word]) -> Frame {
        let owned = |words| texts(words).map_into().collect();
        let statements = lines(prompt).chain(lines(farewell)).filter(|line| !is_a_label(line));
        Frame {
            prompt: owned(prompt),
            farewell: owned(farewell),
            statements: statements.map(owned).collect(),
        }
    }

    /// The first statement that `output` does not have, as it would be written.
    pub fn missing_from(&self, output: &[Word]) -> Option<String> {
        let has = |line: &[String]| output.windows(line.len()).any(|part| texts(part).eq(line));
        self.statements.iter().find(|line| !has(line)).map(|line| spelt(line))
    }

    /// `output` without whichever of the two it has.
    pub fn inside<'o, 'w>(&self, mut output: &'o [Word<'w>]) -> &'o [Word<'w>] {
        if texts(output).take(self.prompt.len()).eq(&self.prompt) {
            output = &output[self.prompt.len()..];
        }
        let end = output.len().saturating_sub(self.farewell.len());
        if texts(&output[end..]).eq(&self.farewell) { &output[..end] } else { output }
    }
}

pub fn first_if_they_differ<'o, 'w>(outputs: &'o [Vec<Word<'w>>]) -> Option<&'o [Word<'w>]> {
    let first = outputs.first()?;
    outputs.iter().any(|output| texts(output).ne(texts(first))).then_some(first)
}

/// The prompt and the farewell of `outputs`, each without so many words on its inner side.
fn ends_of<'o, 'w>(
    outputs: &'o [Vec<Word<'w>>],
    spared_of_prompt: usize,
    spared_of_farewell: usize,
) -> (&'o [Word<'w>], &'o [Word<'w>]) {
    let first = outputs.first().map_or(&[][..], Vec::as_slice);
    let prompt = &first[..prompt_length(outputs, spared_of_prompt)];
    let rests = outputs.iter().map(|output| &output[prompt.len()..]).collect_vec();
    (prompt, &first[first.len() - farewell_length(&rests, spared_of_farewell)..])
}

/// Whether `line` has signs at its end, and nowhere else.
fn is_a_label(line: &[Word]) -> bool {
    line.iter().position(Word::is_a_sign).is_some_and(|at| line[at..].iter().all(Word::is_a_sign))
}

fn has_an_answer(ends: [&[Word]; 2], answers: &[Vec<Word>]) -> bool {
    let of_answers = answers.iter().flat_map(|answer| lines(answer));
    let of_answers: HashSet<_> = of_answers.map(|line| texts(line).collect_vec()).collect();
    // A program may ask again for each number that it reads.
    let mut told =
        ends.into_iter().flat_map(lines).filter(|it| !it.last().is_some_and(Word::is_a_sign));
    told.any(|line| of_answers.contains(&texts(line).collect_vec()))
}

/// How many words start all the `outputs`, up to the last that ends a prompt or a line.
fn prompt_length(outputs: &[Vec<Word>], spared: usize) -> usize {
    let is_shared = |&at: &usize| {
        let texts = outputs.iter().map(|output| output.get(at).map(|word| word.text));
        matches!({ texts }.all_equal_value(), Ok(Some(_)))
    };
    let ends_a_prompt =
        |&at: &usize| outputs.iter().all(|output| output[at].ends_line || output[at].is_a_sign());
    let lengths = (0..).take_while(is_shared).filter(ends_a_prompt).map(|last| last + 1);
    longest(&lengths.collect_vec(), spared)
}

/// How many words are in the whole lines that end all the `outputs`.
fn farewell_length(outputs: &[&[Word]], spared: usize) -> usize {
    let mut each = outputs.iter().map(|output| lines(output).rev()).collect_vec();
    let mut lengths = vec![0];
    loop {
        let last = each.iter_mut().map(|lines| lines.next().map(|line| texts(line).collect_vec()));
        match { last }.all_equal_value() {
            Ok(Some(line)) => lengths.push(lengths[lengths.len() - 1] + line.len()),
            _ => return longest(&lengths, spared),
        }
    }
}

/// The last of the rising `lengths` that is at least `spared` short of the very last.
fn longest(lengths: &[usize], spared: usize) -> usize {
    let most = lengths.last().map_or(0, |last| last.saturating_sub(spared));
    lengths.iter().copied().rfind(|&length| length <= most).unwrap_or(0)
}

fn lines<'o, 'w>(words: &'o [Word<'w>]) -> impl DoubleEndedIterator<Item = &'o [Word<'w>]> {
    words.split_inclusive(|word| word.ends_line)
}

fn texts<'w>(words: &[Word<'w>]) -> impl Iterator<Item = &'w str> {
    words.iter().map(|word| word.text)
}
