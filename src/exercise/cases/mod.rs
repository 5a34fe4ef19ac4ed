//! Any exercise that reads input and prints an answer. Each test case is worth a share of the mark.
//!
//! The teacher says with `--compare` how an output is compared with the expected one. If they do
//! not, the loosest comparison gives the mark, and it is final only if the strictest would give it
//! too. Under `triqui check -- COMMAND` no teacher reviews the mark, so the default there is the
//! strictest.

mod compare;
mod difference;
mod numbers;
#[cfg(test)]
mod tests;
mod tokens;
mod values;

pub use compare::Comparison;
use compare::{Comparer, Pass, normalized};
use difference::has_same_words;
use itertools::Itertools;
use numbers::Tolerance;

use super::each_case::{self, RULE};
use super::verdict::{Correctness, has_ended, note_on_ending, verdict};
use crate::grader::interface::{
    Assessment, Case, CaseResult, Ending, Example, Exercise, Mistake, PresentationNote, Rubric,
    Run, RunError, Runs, Verdict,
};

const OTHER_SPACING: &str = "The spaces or line breaks are not as expected.";
const OTHER_WORDING: &str = "The output has the right values, but other text around them.";
const ROUNDING: &str = "its only failures are 1 off in the last decimal, which may be rounding: \
    --tolerance lets numbers differ";
const NUMBERED_LABELS: &str = "a case fails only because the expected output has numbered labels, \
    such as `Number 2:`. If those are prompts, take them out of your solution";

#[derive(Clone, Copy, Default)]
pub struct Options {
    /// `None` if the teacher gave no `--compare`.
    pub comparison: Option<Comparison>,
    /// By how much numbers may differ, absolutely or relatively.
    pub tolerance: Option<f64>,
    /// No teacher will review these marks, as under `check -- COMMAND`. So a doubtful case fails.
    pub is_unreviewed: bool,
    /// A wrong exit status fails its case.
    pub needs_success: bool,
}

pub struct Cases {
    cases: Vec<Case>,
    comparer: Comparer,
    options: Options,
    rubric: Rubric,
}

/// What is kept of a case's run. The output is not, since it may be large.
struct ComparedRun {
    index: usize,
    verdict: Verdict,
    ending: Ending,
    pass: Option<Pass>,
    note_on_ending: Option<PresentationNote>,
}

impl Cases {
    pub fn new(cases: Vec<Case>, options: Options) -> Cases {
        let (comparer, rubric) = (Comparer::new(&cases), each_case::rubric(cases.iter()));
        Cases { cases, comparer, options, rubric }
    }

    fn comparison(&self) -> Comparison {
        let usual = if self.options.is_unreviewed { Comparison::Text } else { Comparison::Values };
        self.options.comparison.unwrap_or(usual)
    }

    fn tolerance(&self) -> Tolerance {
        self.options.tolerance.map_or(Tolerance::None, Tolerance::Within)
    }

    /// `None` if the run fails the case of this index.
    fn pass(&self, index: usize, run: &Run, by: Comparison, tolerance: Tolerance) -> Option<Pass> {
        let is_silent_crash = run.has_crashed() && run.stdout.trim_ascii().is_empty();
        if !has_ended(&run.ending) || is_silent_crash {
            return None;
        }
        let pass = self.comparer.pass(index, &normalized(&run.stdout), by, tolerance)?;
        (pass.extra_numbers.is_none() || !self.options.is_unreviewed).then_some(pass)
    }

    fn result(&self, index: usize, run: Run) -> ComparedRun {
        let run = self.cases[index].with_status_excused(run);
        let pass = self.pass(index, &run, self.comparison(), self.tolerance());
        let answer = match pass {
            Some(Pass { strictest: Comparison::Text, .. }) => Correctness::Exact,
            Some(_) => Correctness::Flawed,
            None => Correctness::Wrong,
        };
        let has_crashed = run.has_crashed();
        ComparedRun {
            index,
            verdict: verdict(&run.ending, has_crashed, answer, self.options.needs_success),
            note_on_ending: note_on_ending(&run.ending, has_crashed),
            ending: run.ending,
            pass,
        }
    }

    /// The run of `result` as a report shows it. `runs` remembers it, so it is not made again.
    fn example(&self, result: &ComparedRun, runs: &mut dyn Runs) -> Result<Example, RunError> {
        let (index, case) = (result.index, &self.cases[result.index]);
        let run = case.with_status_excused(runs.run(&case.input)?);
        let printed = normalized(run.redacted_stdout());
        let strictest = result.pass.as_ref().map(|pass| pass.strictest);
        let to_explain = if strictest.is_some() { Comparison::Text } else { self.comparison() };
        let difference = self.comparer.difference(index, &printed, to_explain, self.tolerance());
        let expected = self.comparer.expected(index);
        let has_the_words = has_same_words(expected, &printed, self.tolerance());
        let mut example = Example::with_output(case, &run, printed);
        example.case.expected = expected.into();
        example.is_output_exact = strictest == Some(Comparison::Text);
        example.shows_spaces = has_the_words && difference.is_some();
        example.difference = difference.filter(|_| has_ended(&run.ending));
        Ok(example)
    }

    /// Why a teacher should check the mark, even with `--compare`.
    fn doubt(
        &self,
        results: &[ComparedRun],
        runs: &mut dyn Runs,
    ) -> Result<Option<String>, RunError> {
        let extra = results
            .iter()
            .find_map(|it| Some((it.index, it.pass.as_ref()?.extra_numbers.as_ref()?)));
        if let Some((index, numbers)) = extra {
            return Ok(Some(format!(
                "in the case `{}` it prints {numbers} before the right values, which may be an \
                 echo of the input or a fault",
                self.cases[index].name
            )));
        }
        let failures = results.iter().filter(|result| result.pass.is_none()).collect_vec();
        let mut may_all_be_rounding = !failures.is_empty() && self.options.tolerance.is_none();
        for &ComparedRun { index, .. } in failures {
            let run = runs.run(&self.cases[index].input)?;
            if self.differs_only_in_labels(index, &run) {
                return Ok(Some(NUMBERED_LABELS.to_owned()));
            }
            may_all_be_rounding = may_all_be_rounding
                && self.pass(index, &run, self.comparison(), Tolerance::LastDecimal).is_some();
        }
        Ok(may_all_be_rounding.then(|| ROUNDING.to_owned()))
    }

    fn differs_only_in_labels(&self, index: usize, run: &Run) -> bool {
        let expected = self.comparer.expected(index);
        self.comparison() == Comparison::Values
            && has_ended(&run.ending)
            && self.comparer.values().agree_outside_labels(
                expected,
                &normalized(&run.stdout),
                self.tolerance(),
            )
    }

    /// Whether two runs on one input give the same answer.
    fn is_same_answer(&self, first: &Run, again: &Run) -> bool {
        has_same_words(&normalized(&first.stdout), &normalized(&again.stdout), self.tolerance())
    }
}

impl Exercise for Cases {
    fn rubric(&self) -> &Rubric {
        &self.rubric
    }

    fn gives_answers(&self, runs: &mut dyn Runs) -> Result<bool, RunError> {
        let mut passes_any = false;
        each_case::run_each(runs, self.cases.iter(), |index, run| {
            let passes = || self.pass(index, &run, Comparison::Values, self.tolerance()).is_some();
            passes_any = passes_any || passes();
        })?;
        Ok(passes_any)
    }

    fn assess(&self, runs: &mut dyn Runs) -> Result<Assessment, RunError> {
        let results = each_case::run_each(runs, self.cases.iter(), |at, run| self.result(at, run))?;
        let case_of = |result: &ComparedRun| &self.cases[result.index];
        let faulty = results.iter().filter(|result| result.verdict != Verdict::Ok);
        let faulty = faulty.sorted_by_key(|it| (it.verdict, case_of(it).input.len())).collect_vec();
        let inputs = faulty.iter().map(|result| &case_of(result).input[..]).collect_vec();
        runs.check_deterministic(&inputs, &|first, again| self.is_same_answer(first, again))?;

        let (flawed, wrong): (Vec<_>, Vec<_>) =
            faulty.into_iter().partition(|it| it.verdict.is_right());
        let shown = each_case::failures_to_show(wrong, |result| case_of(result).is_hidden);
        let mistakes =
            shown.into_iter().map(|it| self.example(it, runs).map(mistake)).try_collect()?;
        // The example is one that a student may see, and that is the furthest from the exact text.
        let presentation = flawed
            .iter()
            .min_by_key(|it| (case_of(it).is_hidden, std::cmp::Reverse(it.strictest())));
        let notes = flawed.iter().flat_map(|it| [it.note_on_output(), it.note_on_ending.clone()]);
        let loosest = results.iter().filter_map(ComparedRun::strictest).max();
        let needed =
            loosest.filter(|&it| it > Comparison::Text && self.options.comparison.is_none());
        let verdicts = results.iter().map(|result| CaseResult {
            verdict: result.verdict,
            ending: Some(result.ending.clone()),
        });
        let cases = each_case::with_skipped(verdicts, self.cases.len());
        Ok(Assessment {
            earned: each_case::earned(&cases, false),
            cases,
            mistakes,
            notes: notes.flatten().unique_by(|note| note.topic).collect(),
            presentation_example: presentation
                .map(|result| self.example(result, runs))
                .transpose()?,
            unexpected_text: None,
            doubt: self.doubt(&results, runs)?,
            comparison_needed: needed.map(Comparison::name),
        })
    }
}

impl ComparedRun {
    fn strictest(&self) -> Option<Comparison> {
        self.pass.as_ref().map(|pass| pass.strictest)
    }

    fn note_on_output(&self) -> Option<PresentationNote> {
        match self.strictest()? {
            Comparison::Text => None,
            Comparison::Words => Some(OTHER_SPACING.into()),
            Comparison::Values => Some(OTHER_WORDING.into()),
        }
    }
}

/// Checks a reference's `outputs` against the cases' own answers. It gives the index of the first
/// case where they differ, and a sentence on how. With no `--compare`, the words must be the same.
pub fn disagreement(
    cases: &[Case],
    outputs: &[&[u8]],
    options: Options,
) -> Option<(usize, String)> {
    let comparer = Comparer::new(cases);
    let comparison = options.comparison.unwrap_or(Comparison::Words);
    let tolerance = options.tolerance.map_or(Tolerance::None, Tolerance::Within);
    outputs.iter().enumerate().find_map(|(index, output)| {
        let printed = normalized(output);
        if comparer.pass(index, &printed, comparison, tolerance).is_some() {
            return None;
        }
        Some((index, comparer.difference(index, &printed, comparison, tolerance)?.sentence))
    })
}

fn mistake(example: Example) -> Mistake {
    Mistake {
        id: None,
        text: format!("The program fails the case `{}`.", example.case.name),
        topic: None,
        is_constant: false,
        rules: vec![RULE],
        example,
    }
}
