use std::path::PathBuf;

use super::rule::Rule;
use crate::{
    formatter::{Messages, TextFormatter},
    judge::{JudgeError, Options, judge_input},
    rules::Cell,
};

/// One playlist and the output it must give, both in UTF-8 with LF line ends.
#[derive(Clone, Debug)]
pub struct Case {
    pub name: String,
    pub rule: Rule,
    /// Whether it is one of the exercise's own examples.
    pub is_example: bool,
    /// Whether it is in the core suite, and so is run whatever else is.
    pub is_core: bool,
    pub input: Vec<u8>,
    pub expected: Vec<u8>,
    /// Known when the case is one game on which the judge agrees; only then can it be shrunk.
    pub moves: Option<Vec<Cell>>,
    /// Where a teacher's own case came from.
    pub file: Option<PathBuf>,
}

impl Case {
    /// `moves` in the exercise's exact form, with the judge's output.
    pub fn judged(name: String, moves: Vec<Cell>, messages: &Messages) -> Result<Case, JudgeError> {
        let lines: String = moves.iter().map(|cell| format!("{cell}\n")).collect();
        let input = (lines + "*\n").into_bytes();
        let expected = judges_output(&input, messages)?;
        Ok(Case {
            name,
            rule: Rule::of(&moves),
            is_example: false,
            is_core: false,
            input,
            expected,
            moves: Some(moves),
            file: None,
        })
    }
}

pub fn judges_output(input: &[u8], messages: &Messages) -> Result<Vec<u8>, JudgeError> {
    let mut output = Vec::new();
    let mut formatter = TextFormatter::new(&mut output, messages.clone(), false);
    judge_input(input, Options::default(), &mut formatter, &mut drop)?;
    Ok(output)
}
