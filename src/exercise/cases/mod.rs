//! Any exercise that reads input and prints an answer. Outputs are compared word by word.

mod frame;
#[cfg(test)]
mod tests;
mod words;

use frame::{Frame, first_if_they_differ};
use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;
use words::{Matcher, words};

use super::each_case::{self, FAILURES_SHOWN, RULE};
use super::verdict::{Answer, has_ended, note_on_ending, verdict};
use crate::encoding::text_of;
use crate::grader::interface::{
    Assessment, Case, Ending, Example, Exercise, Mistake, Note, Obstacle, Rubric, Run, Runs,
    Verdict,
};
use crate::input::decode_lines;

/// How much more than its answer a case may print. Past that it is wrong, and memory stays small.
const SPARE_OUTPUT_BYTES: usize = 64 << 10;
const OTHER_FRAME: &str = "The output starts or ends with other text, such as another prompt.";
const OTHER_SPACING: &str = "The output has other spacing or line breaks.";

pub struct Cases {
    cases: Vec<Case>,
    /// Each case's expected output, and what all of those start and end with.
    expected: Vec<String>,
    frame: Frame,
    matcher: Matcher,
    must_be_exact: bool,
    rubric: Rubric,
}

/// One case's run, and what it is worth.
struct Compared {
    example: Example,
    answer: Answer,
    note: Option<Note>,
    /// A statement of the teacher's frame that it lacks, though its answer counts.
    missing_text: Option<String>,
}

impl Cases {
    /// Numbers may differ by `tolerance`, absolutely or relatively.
    pub fn new(cases: Vec<Case>, tolerance: Option<f64>, must_be_exact: bool) -> Cases {
        let expected = cases.iter().map(|case| composed(&case.expected)).collect_vec();
        let outputs = expected.iter().map(|text| words(text)).collect_vec();
        Cases {
            frame: Frame::of_teacher(&outputs),
            rubric: each_case::rubric(cases.iter()),
            matcher: Matcher { tolerance },
            cases,
            expected,
            must_be_exact,
        }
    }

    fn compare_all(&self, runs: &mut dyn Runs) -> Result<Vec<Compared>, Obstacle> {
        let ran = each_case::run_each(runs, self.cases.iter(), |index, run| {
            let case = &self.cases[index];
            let is_usable = has_ended(&run.ending)
                && run.stdout.len() <= 4 * case.expected.len() + SPARE_OUTPUT_BYTES;
            (Example::of(case, &run), is_usable.then(|| printed(&run)))
        })?;
        // A crash may cut an output short of its farewell, so crashes count only if all are.
        let usable = ran.iter().filter_map(|(example, text)| Some((example, text.as_ref()?)));
        let whole = usable.min_set_by_key(|(example, _)| example.has_crashed());
        let outputs = whole.into_iter().map(|(_, text)| words(text)).collect_vec();
        let answers = self.expected.iter().map(|text| self.frame.inside(&words(text)).to_vec());
        let frame = Frame::of_program(&outputs, &answers.collect_vec());
        let varies = first_if_they_differ(&outputs).is_some();
        let compared =
            ran.iter().zip(&self.expected).map(|((example, text), expected)| match text {
                Some(text) => self.compare(example.clone(), expected, text, &frame, varies),
                None => Compared {
                    example: example.clone(),
                    answer: Answer::Wrong,
                    note: None,
                    missing_text: None,
                },
            });
        Ok(compared.collect())
    }

    /// `varies` is whether the program prints anything else for another case.
    fn compare(
        &self,
        mut example: Example,
        expected: &str,
        text: &str,
        frame: &Frame,
        varies: bool,
    ) -> Compared {
        let (wanted, got) = (words(expected), words(text));
        let (wanted_inside, got_inside) = (self.frame.inside(&wanted), frame.inside(&got));
        // Silence is an answer only from a program that ends well, and has others.
        let is_mute = wanted_inside.is_empty() && !(varies && example.ending == Ending::Success);
        let mut missing_text = None;
        let (answer, note) = if self.matcher.is_exact(expected, text) {
            example.is_output_exact = true;
            (Answer::Exact, None)
        } else if self.matcher.same_words(&wanted, &got) {
            example.shows_spaces = true;
            (Answer::Flawed, Some(OTHER_SPACING.into()))
        } else if is_mute || !self.matcher.same_words(wanted_inside, got_inside) {
            example.remarks.extend(self.matcher.first_difference(wanted_inside, got_inside));
            (Answer::Wrong, None)
        } else if self.matcher.same_numbers(expected, text) {
            missing_text = self.frame.missing_from(&got);
            (Answer::Flawed, Some(OTHER_FRAME.into()))
        } else {
            example.remarks.push("The text around the answer has other numbers.".to_owned());
            (Answer::Wrong, None)
        };
        Compared { example, answer, note, missing_text }
    }
}

impl Exercise for Cases {
    fn rubric(&self) -> &Rubric {
        &self.rubric
    }

    fn plays(&self, runs: &mut dyn Runs) -> Result<bool, Obstacle> {
        Ok(self.compare_all(runs)?.iter().any(|case| case.answer != Answer::Wrong))
    }

    fn assess(&self, runs: &mut dyn Runs) -> Result<Assessment, Obstacle> {
        let compared = self.compare_all(runs)?;
        let verdict = |it: &Compared| verdict(&it.example, it.answer, self.must_be_exact);
        let faulty = compared.iter().filter(|it| verdict(it) != Verdict::Ok);
        let faulty = faulty.sorted_by_key(|it| (verdict(it), it.example.case.input.len()));
        let faulty = faulty.collect_vec();
        let inputs = faulty.iter().map(|it| &it.example.case.input[..]).collect_vec();
        runs.check_steady(&inputs, &|first, again| {
            self.matcher.same_words(&words(&printed(first)), &words(&printed(again)))
        })?;

        let (wrong, flawed): (Vec<_>, Vec<_>) =
            faulty.into_iter().partition(|it| it.answer == Answer::Wrong);
        let notes = flawed.iter().flat_map(|it| [it.note.clone(), note_on_ending(&it.example)]);
        let results = compared.iter().map(|it| (verdict(it), it.example.ending.clone()));
        let cases = each_case::with_skipped(results, self.cases.len());
        Ok(Assessment {
            earned: each_case::earned(&cases, self.must_be_exact),
            cases,
            mistakes: wrong.into_iter().take(FAILURES_SHOWN).map(mistake).collect(),
            notes: notes.flatten().unique_by(|note| note.topic).collect(),
            presentation: flawed.first().map(|it| it.example.clone()),
            strange_text: None,
            missing_text: flawed.iter().find_map(|it| it.missing_text.clone()),
        })
    }
}

/// A sentence on the first word in which `output` is not `answer`, if there is one.
pub fn disagreement(answer: &[u8], output: &[u8], tolerance: Option<f64>) -> Option<String> {
    Matcher { tolerance }.first_difference(&words(&composed(answer)), &words(&composed(output)))
}

fn mistake(Compared { example, .. }: &Compared) -> Mistake {
    Mistake {
        id: None,
        text: format!("The program fails the case `{}`.", example.case.name),
        topic: None,
        is_constant: false,
        rules: vec![RULE],
        example: example.clone(),
    }
}

fn printed(run: &Run) -> String {
    composed(&decode_lines(&run.stdout))
}

/// An accent looks the same whether or not it is stored apart from its letter.
fn composed(bytes: &[u8]) -> String {
    text_of(bytes).nfc().collect()
}
