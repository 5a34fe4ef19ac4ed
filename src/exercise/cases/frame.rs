//! The prompt that starts every case alike, and the farewell that ends it.

use itertools::Itertools;

use super::words::{PROMPT_ENDS, Word};

#[derive(Default)]
pub struct Frame {
    prompt: Vec<String>,
    farewell: Vec<String>,
}

impl Frame {
    /// The frame of these `outputs`. There is none if they are all the same, or if one of its
    /// lines is one of the `answers`: then the same text is an answer, and no decoration.
    pub fn of(outputs: &[Vec<Word>], answers: &[Vec<Word>]) -> Frame {
        let [first, ..] = outputs else { return Frame::default() };
        if outputs.iter().all(|output| texts(output).eq(texts(first))) {
            return Frame::default();
        }
        let prompt = &first[..prompt_length(outputs)];
        let rests = outputs.iter().map(|output| &output[prompt.len()..]).collect_vec();
        let farewell = &first[first.len() - farewell_length(&rests)..];
        let is_an_answer = |line: &[Word]| answers.iter().any(|it| texts(it).eq(texts(line)));
        if lines(prompt).chain(lines(farewell)).any(is_an_answer) {
            return Frame::default();
        }
        Frame {
            prompt: texts(prompt).map_into().collect(),
            farewell: texts(farewell).map_into().collect(),
        }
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

/// How many words start all the `outputs`, up to the last that ends a prompt or a line.
fn prompt_length(outputs: &[Vec<Word>]) -> usize {
    let is_shared = |&at: &usize| {
        let texts = outputs.iter().map(|output| output.get(at).map(|word| word.text));
        matches!({ texts }.all_equal_value(), Ok(Some(_)))
    };
    let ends_a_prompt = |&at: &usize| {
        outputs.iter().all(|output| output[at].ends_line || output[at].text.ends_with(PROMPT_ENDS))
    };
    (0..).take_while(is_shared).filter(ends_a_prompt).last().map_or(0, |last| last + 1)
}

/// How many words are in the whole lines that end all the `outputs`.
fn farewell_length(outputs: &[&[Word]]) -> usize {
    let mut each = outputs.iter().map(|output| lines(output).rev()).collect_vec();
    let mut length = 0;
    loop {
        let last = each.iter_mut().map(|lines| lines.next().map(|line| texts(line).collect_vec()));
        match { last }.all_equal_value() {
            Ok(Some(line)) => length += line.len(),
            _ => return length,
        }
    }
}

fn lines<'o, 'w>(words: &'o [Word<'w>]) -> impl DoubleEndedIterator<Item = &'o [Word<'w>]> {
    words.split_inclusive(|word| word.ends_line)
}

fn texts<'w>(words: &[Word<'w>]) -> impl Iterator<Item = &'w str> {
    words.iter().map(|word| word.text)
}
