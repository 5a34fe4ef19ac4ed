//! Asks the teacher, once for the whole class, how outputs are to be compared. It is shown when no
//! `--compare` was given and some marks depend on it.

use super::student_result::StudentResult;
use crate::grader::interface::Example;
use crate::text::{counted, printable};

pub struct ComparisonQuestion {
    students: usize,
    /// The comparison that would accept all their outputs.
    needed: &'static str,
    /// One of them, and a run that shows it.
    pub student: String,
    pub example: Example,
}

impl ComparisonQuestion {
    /// The question that this student raises, if any.
    pub fn of(result: &StudentResult) -> Option<ComparisonQuestion> {
        let assessment =
            result.assessment().filter(|_| result.proposed_mark(result.max()).is_some())?;
        let (needed, example) =
            (assessment.comparison_needed?, assessment.presentation_example.clone()?);
        Some(ComparisonQuestion { students: 1, needed, student: result.name(), example })
    }

    /// Counts the students of both. An example that needs `values` is preferred, since that option
    /// also accepts `words`. Then the first by name is, so that the order of marking does not
    /// matter.
    pub fn joined(self, other: ComparisonQuestion) -> ComparisonQuestion {
        let students = self.students + other.students;
        let order = |it: &ComparisonQuestion| (it.needed != "values", it.student.clone());
        ComparisonQuestion { students, ..std::cmp::min_by_key(self, other, order) }
    }

    pub fn title(&self) -> String {
        format!(
            "Waiting for you to say what counts as the answer: {}",
            counted(self.students, "student")
        )
    }

    pub fn advice(&self) -> [String; 2] {
        let needed = self.needed;
        let alike = match needed {
            "words" => "Their outputs have your words, with other spacing.",
            _ => {
                "Their outputs have your numbers and key words, with other text, signs or capitals."
            }
        };
        let option = format!("`--compare {needed}` accepts that, and `--compare text` fails it.");
        [alike.to_owned(), format!("One option settles them all: {option}")]
    }

    /// The advice and the example, for a terminal.
    pub fn lines(&self) -> Vec<String> {
        let ComparisonQuestion { student, example: Example { case, difference, .. }, .. } = self;
        let mut lines = self.advice().to_vec();
        lines.push(format!("For example, {student} in the case `{}`:", printable(&case.name)));
        lines.extend(difference.iter().map(|difference| printable(&difference.sentence)));
        lines
    }
}
