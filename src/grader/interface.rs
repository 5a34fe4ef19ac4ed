//! Where the grader meets an exercise. The grader offers [`Runs`] of a program, and the exercise
//! gives back an [`Assessment`], which is plain data.

use std::ops::Range;
use std::path::PathBuf;

pub use super::error::RunError;
pub use super::run::{Ending, Run};
use crate::encoding::text_of;
use crate::input::decode_lines;

/// How much more output than was expected is kept for a report.
const SPARE_OUTPUT_BYTES: usize = 4 << 10;
const ERROR_LINES: usize = 30;
const ERROR_LINE_CHARS: usize = 300;

pub trait Exercise: Sync {
    fn rubric(&self) -> &Rubric;

    /// Whether this is an attempt at the exercise at all. It tells a program from its helpers.
    fn gives_answers(&self, runs: &mut dyn Runs) -> Result<bool, RunError>;

    fn assess(&self, runs: &mut dyn Runs) -> Result<Assessment, RunError>;
}

/// Says whether two runs on one input give the same answer.
pub type SameAnswer<'a> = dyn Fn(&Run, &Run) -> bool + 'a;

/// Something that can be run. Asking twice for one input gives the same run.
pub trait Runs {
    fn run(&mut self, input: &[u8]) -> Result<Run, RunError>;

    /// A hint that these inputs will be asked for in this order, unless one of them times out.
    fn prefetch(&mut self, inputs: &[&[u8]]) -> Result<(), RunError>;

    /// Fails if the answers depend on chance. `failed` are the inputs whose runs were at fault,
    /// the most telling first.
    fn check_deterministic(
        &mut self,
        failed: &[&[u8]],
        is_same_answer: &SameAnswer,
    ) -> Result<(), RunError>;
}

/// An input and the output that it must give, with LF line ends.
#[derive(Clone, Debug, Default)]
pub struct Case {
    pub name: String,
    pub input: Vec<u8>,
    pub expected: Vec<u8>,
    /// The input's file, if a teacher wrote it.
    pub file: Option<PathBuf>,
    /// Its student is told only that it failed.
    pub is_hidden: bool,
    /// The exit status of the teacher's own solution, which is then as good as 0.
    pub exit_status: i32,
}

impl Case {
    /// `run`, as a success if it ended as the teacher's solution does.
    pub fn with_status_excused(&self, run: Run) -> Run {
        let is_excused = run.ending == Ending::Status(self.exit_status) && !run.has_crashed();
        if is_excused { Run { ending: Ending::Success, ..run } } else { run }
    }
}

/// What an exercise marks.
pub struct Rubric {
    pub criteria: Vec<Criterion>,
    /// What the criteria are: `rule` or `case`.
    pub noun: &'static str,
    /// Each case's name, and the rule that it tests.
    pub cases: Vec<(String, &'static str)>,
}

/// A part of the mark. It is earned whole or not at all.
pub struct Criterion {
    pub name: String,
    /// The name under which it is weighed and reported. Several criteria may share one.
    pub rule: &'static str,
    /// What the rule asks for.
    pub sentence: &'static str,
    /// It is a hidden case, so not even its name is shown to a student.
    pub is_hidden: bool,
}

/// What a program earned, and why not the rest.
#[derive(Clone, Default)]
pub struct Assessment {
    /// For each of the rubric's criteria.
    pub earned: Vec<bool>,
    /// For each of the rubric's cases. One that was skipped has no ending.
    pub cases: Vec<(Verdict, Option<Ending>)>,
    pub mistakes: Vec<Mistake>,
    /// The faults of presentation, and a run that shows them.
    pub notes: Vec<PresentationNote>,
    pub presentation: Option<Example>,
    /// Something that a failing run printed, which is no answer and is in no passing run.
    pub unexpected_text: Option<String>,
    /// Why only a person can tell that the mark is right.
    pub doubt: Option<String>,
    /// The teacher has named no comparison, and the mark depends on it. This one gives the mark.
    pub comparison_needed: Option<&'static str>,
}

/// The result of one case. The variants are in order, the most useful to show first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Wrong,
    Crash,
    Timeout,
    Flood,
    Format,
    Skipped,
    Ok,
}

impl Verdict {
    /// Whether the answer was right, however it was presented.
    pub fn is_right(self) -> bool {
        matches!(self, Verdict::Ok | Verdict::Format)
    }
}

#[derive(Clone)]
pub struct Mistake {
    /// Its general name, if it has one.
    pub id: Option<String>,
    pub text: String,
    /// What it is called among a class's mistakes, if it belongs there.
    pub topic: Option<String>,
    /// The program does the same whatever the input, so no case is to blame.
    pub is_constant: bool,
    /// The rule that the example shows, and then any other that the mistake costs.
    pub rules: Vec<&'static str>,
    pub example: Example,
}

/// A fault of presentation.
#[derive(Clone, PartialEq, Eq)]
pub struct PresentationNote {
    pub text: String,
    /// What it is called among a class's mistakes.
    pub topic: &'static str,
}

impl From<&'static str> for PresentationNote {
    fn from(topic: &'static str) -> PresentationNote {
        PresentationNote { text: topic.to_owned(), topic }
    }
}

/// One run, as a report shows it.
#[derive(Clone)]
pub struct Example {
    pub case: Case,
    pub ending: Ending,
    /// The start of standard output, with LF line ends.
    pub output: String,
    /// The last lines of standard error, if the run ended badly.
    pub errors: String,
    /// The output is exact, so only the ending can be at fault.
    pub is_output_exact: bool,
    /// The spacing is at fault, so spaces should be made visible.
    pub shows_spaces: bool,
    pub difference: Option<Difference>,
    /// Other sentences on what differs.
    pub remarks: Vec<String>,
    /// The lines of the output that do not belong there.
    pub extra_text: Vec<String>,
    pub diagram: Option<Diagram>,
}

/// Where an output first goes wrong, as places in the expected and the printed text.
#[derive(Clone)]
pub struct Difference {
    pub expected: Range<usize>,
    pub printed: Range<usize>,
    pub sentence: String,
}

impl Example {
    /// A run with nothing yet said of it.
    pub fn of(case: &Case, run: &Run) -> Example {
        Example::with_output(case, run, text_of(&decode_lines(run.shown_stdout())))
    }

    /// Like [`Example::of`], where the run's output has been made text already.
    pub fn with_output(case: &Case, run: &Run, mut output: String) -> Example {
        let kept = 2 * case.expected.len() + SPARE_OUTPUT_BYTES;
        let end = (0..=kept.min(output.len())).rfind(|&end| output.is_char_boundary(end));
        output.truncate(end.unwrap_or(0));
        let errors =
            if run.ending == Ending::Success { String::new() } else { text_of(&run.stderr) };
        let last_lines: Vec<&str> = errors.trim_end().lines().rev().take(ERROR_LINES).collect();
        let shortened = |line: &str| crate::text::shorten(line.to_owned(), ERROR_LINE_CHARS);
        Example {
            case: case.clone(),
            ending: run.ending.clone(),
            output,
            errors: Vec::from_iter(last_lines.into_iter().rev().map(shortened)).join("\n"),
            is_output_exact: false,
            shows_spaces: false,
            difference: None,
            remarks: Vec::new(),
            extra_text: Vec::new(),
            diagram: None,
        }
    }

    pub fn has_crashed(&self) -> bool {
        self.ending.is_a_crash(!self.errors.is_empty())
    }
}

/// A picture of an input.
#[derive(Clone)]
pub struct Diagram {
    /// The input on one line.
    pub caption: String,
    /// For a terminal.
    pub lines: Vec<String>,
    /// For a page, row by row.
    pub tiles: Vec<Vec<Tile>>,
}

#[derive(Clone, Default)]
pub struct Tile {
    pub label: String,
    /// Set small beside the label.
    pub index: Option<usize>,
    pub is_highlighted: bool,
}
