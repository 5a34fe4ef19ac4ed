//! The boundary between the grader and an exercise.
//!
//! The grader knows how to run programs, and an [`Exercise`] knows what they should print. The
//! grader hands the exercise a way to run one program ([`Runs`]). The exercise runs its test cases
//! and returns an [`Assessment`]: the verdicts, and the mistakes to report.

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

    /// Whether the program prints anything that counts as an answer to this exercise. In a
    /// submission of several files, that tells the student's solution from its helper files.
    fn gives_answers(&self, runs: &mut dyn Runs) -> Result<bool, RunError>;

    fn assess(&self, runs: &mut dyn Runs) -> Result<Assessment, RunError>;
}

/// Says whether two runs on one input give the same answer.
pub type SameAnswer<'a> = dyn Fn(&Run, &Run) -> bool + 'a;

/// One program, ready to run. Runs are cached, so asking twice for one input runs it once.
pub trait Runs {
    fn run(&mut self, input: &[u8]) -> Result<Run, RunError>;

    /// Runs these inputs in parallel, so that `run` finds them cached. It stops at a timeout.
    fn prefetch(&mut self, inputs: &[&[u8]]) -> Result<(), RunError>;

    /// Repeats some runs, and fails if an answer changes. `to_repeat` are the inputs to start with,
    /// such as those of failed cases. With none, it repeats the first that were run.
    fn check_deterministic(
        &mut self,
        to_repeat: &[&[u8]],
        is_same_answer: &SameAnswer,
    ) -> Result<(), RunError>;
}

/// A test case: an input and the output that it must give, with LF line ends.
#[derive(Clone, Debug, Default)]
pub struct Case {
    pub name: String,
    pub input: Vec<u8>,
    pub expected: Vec<u8>,
    /// The input's file, if a teacher wrote it.
    pub file: Option<PathBuf>,
    /// Its student is told only that it failed.
    pub is_hidden: bool,
    /// The exit status of the teacher's solution on this case. A student's program may have it too.
    pub exit_status: i32,
}

impl Case {
    /// Counts `run` as a success if it has the same exit status as the teacher's solution.
    pub fn with_status_excused(&self, run: Run) -> Run {
        let is_excused = run.ending == Ending::Status(self.exit_status) && !run.has_crashed();
        if is_excused { Run { ending: Ending::Success, ..run } } else { run }
    }
}

/// What an exercise gives marks for.
pub struct Rubric {
    pub criteria: Vec<Criterion>,
    /// What reports call a criterion: `rule` in the playlist exercise, and `case` in the others.
    pub noun: &'static str,
    pub cases: Vec<CaseLabel>,
}

pub struct CaseLabel {
    pub name: String,
    /// The rule that the case tests.
    pub rule: &'static str,
}

/// A part of the mark, which is earned whole or not at all. It is one of the playlist exercise's
/// six rules, or one test case of any other exercise.
pub struct Criterion {
    pub name: String,
    /// Its column in CSV and its key in JSON. A teacher's own cases all share the rule `custom`.
    pub rule: &'static str,
    /// What the rule asks for.
    pub sentence: &'static str,
    /// It is a hidden case, so not even its name is shown to a student.
    pub is_hidden: bool,
}

/// What an exercise has found of one program.
#[derive(Clone, Default)]
pub struct Assessment {
    /// Whether it earned each of the rubric's criteria.
    pub earned: Vec<bool>,
    /// The result of each of the rubric's cases.
    pub cases: Vec<CaseResult>,
    pub mistakes: Vec<Mistake>,
    pub notes: Vec<PresentationNote>,
    /// A run that shows what the notes are about.
    pub presentation_example: Option<Example>,
    /// A line that only failing runs print, and that is no answer. It may be an error message.
    pub unexpected_text: Option<String>,
    /// A reason for a teacher to check the mark before it counts.
    pub doubt: Option<String>,
    /// Set if the teacher gave no `--compare` and the mark depends on it. It names the comparison
    /// by which the program earns this mark.
    pub comparison_needed: Option<&'static str>,
}

#[derive(Clone)]
pub struct CaseResult {
    pub verdict: Verdict,
    /// `None` if the case was skipped.
    pub ending: Option<Ending>,
}

impl CaseResult {
    pub const SKIPPED: CaseResult = CaseResult { verdict: Verdict::Skipped, ending: None };
}

impl Assessment {
    pub fn verdicts(&self) -> impl Iterator<Item = Verdict> + Clone {
        self.cases.iter().map(|case| case.verdict)
    }

    pub fn skipped_cases(&self) -> usize {
        self.verdicts().filter(|&verdict| verdict == Verdict::Skipped).count()
    }
}

/// How a program did on one case. Reports pick their examples in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Wrong,
    Crash,
    Timeout,
    /// It exceeded the limit on output.
    Flood,
    /// The answer is right, and its presentation is not.
    Format,
    /// It was not run, since other cases timed out.
    Skipped,
    Ok,
}

impl Verdict {
    /// Whether the answer was right, however it was presented.
    pub fn is_right(self) -> bool {
        matches!(self, Verdict::Ok | Verdict::Format)
    }
}

/// Something that the feedback tells the student is wrong.
#[derive(Clone)]
pub struct Mistake {
    /// The id of a known mistake, such as `unseen-line`.
    pub id: Option<String>,
    pub text: String,
    /// Its title in the class's list of common mistakes. `None` leaves it out of that list.
    pub topic: Option<String>,
    /// The program does the same whatever the input, so no case is to blame.
    pub is_constant: bool,
    /// The rule that the example shows, and then any other that the mistake costs.
    pub rules: Vec<&'static str>,
    pub example: Example,
}

/// A fault in how a right answer is presented, such as a prompt or a missing capital.
#[derive(Clone, PartialEq, Eq)]
pub struct PresentationNote {
    pub text: String,
    /// The same without any quotation of the output, for the class's list of common mistakes.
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
    /// An example with no explanation yet.
    pub fn of(case: &Case, run: &Run) -> Example {
        Example::with_output(case, run, text_of(&decode_lines(run.redacted_stdout())))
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

/// A picture of an input, such as the board that a playlist leads to.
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
    /// A small number beside the label, such as that of the move.
    pub index: Option<usize>,
    pub is_highlighted: bool,
}
