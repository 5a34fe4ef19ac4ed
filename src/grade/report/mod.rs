//! Grades for people and for other programs. Whatever a student wrote stays text.

mod csv_row;
mod example;
mod feedback;
mod gradescope;
mod json_row;
pub mod page;
mod summary;

pub use csv_row::{csv_header, csv_row, spreadsheet_text};
pub use feedback::feedback;
pub use gradescope::gradescope;
pub use json_row::json;
pub use summary::{List, Summary, table};

use crate::{
    grade::{
        download::{Student, encoding::utf8_or_windows_1252},
        mark::{
            Grade, Obstacle, Terms,
            findings::{Findings, Mistake},
            outcome::Decision,
        },
        run::Ending,
        suite::Rule,
    },
    text::{printable, shorten},
};

const REASON_CHARS: usize = 500;

/// Where one student or one program stands. Every report is made from this.
#[derive(Clone, Copy)]
pub struct Standing<'a> {
    pub grade: &'a Grade,
    pub terms: &'a Terms,
    pub student: Option<&'a Student>,
    pub decision: Option<&'a Decision>,
}

impl<'a> Standing<'a> {
    /// A program that is marked by itself, outside any class.
    pub fn alone(grade: &'a Grade, terms: &'a Terms) -> Standing<'a> {
        Standing { grade, terms, student: None, decision: None }
    }

    /// The teacher's mark, or else triqui's.
    pub fn out_of(&self, max: f64) -> Option<f64> {
        self.decision.and_then(|decision| decision.out_of(max)).or(self.grade.out_of(max))
    }

    pub fn mark(&self) -> Option<f64> {
        self.out_of(self.terms.policy.max)
    }

    /// The top of the scale on which the mark goes on record.
    pub fn scale(&self) -> f64 {
        self.student.map_or(self.terms.policy.max, |student| student.scale(self.terms.policy.max))
    }

    pub fn is_decided(&self) -> bool {
        self.decision.is_some_and(|decision| decision.mark.is_some())
    }

    pub fn status(&self) -> &'static str {
        match self.grade.result {
            Err(Obstacle::BuildFailed(_)) if !self.is_decided() => "build-failed",
            Err(Obstacle::NeedsReview(_)) if !self.is_decided() => "needs-review",
            _ => "marked",
        }
    }

    /// The [`reason`](Self::reason) on one line.
    pub fn short_reason(&self) -> Option<String> {
        let reason = self.reason()?;
        let line =
            error_line(reason.lines()).or(reason.lines().find(|line| !line.trim().is_empty()))?;
        Some(shorten(line.to_owned(), REASON_CHARS))
    }

    /// Why a program was not marked on its play: it was not run, or it fails on every input.
    fn reason(&self) -> Option<String> {
        let mistakes = match &self.grade.result {
            Ok(marked) => &marked.findings.mistakes,
            Err(obstacle) => return Some(obstacle.to_string()),
        };
        let mistake = mistakes.iter().find(|mistake| mistake.is_constant)?;
        let seen = &mistake.example.seen;
        let errors = utf8_or_windows_1252(&seen.stderr_end);
        // Other lines of the error output may be harmless, as `cls: not found` is.
        let detail = match (&seen.ending, error_line(errors.lines().rev())) {
            (Ending::Killed(signal), _) => format!(" It was ended by {signal}."),
            (_, Some(line)) => format!(" {line}"),
            (Ending::Status(code), None) => format!(" Its exit status is {code}."),
            (_, None) => String::new(),
        };
        Some(for_the_teacher(mistake) + &detail)
    }

    fn name(&self) -> String {
        self.student.map_or_else(|| printable(&self.grade.label), Student::title)
    }

    fn findings(&self) -> Option<&'a Findings> {
        self.grade.result.as_ref().ok().map(|marked| &marked.findings)
    }

    /// `None` where triqui gave no mark.
    fn rule_result(&self, rule: Rule) -> Option<&'static str> {
        match &self.grade.result {
            Ok(marked) if marked.score.passes(rule) => Some("pass"),
            Ok(_) | Err(Obstacle::BuildFailed(_)) => Some("fail"),
            Err(Obstacle::NeedsReview(_)) => None,
        }
    }
}

/// A report without its colours.
pub fn plain(report: &str) -> String {
    anstream::adapter::strip_str(report).to_string()
}

/// The first line that names an error.
fn error_line<'a>(mut lines: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    lines.find(|line| {
        !line.starts_with(char::is_whitespace)
            && ["rror", "xception", "undefined reference"].iter().any(|word| line.contains(word))
    })
}

fn for_the_teacher(mistake: &Mistake) -> String {
    mistake.text.replace("Your program", "The program").replace("your program", "the program")
}

/// To two decimal places at most.
fn points(number: f64) -> String {
    format!("{number:.2}").trim_end_matches('0').trim_end_matches('.').to_owned()
}

fn indented(lines: impl IntoIterator<Item = String>) -> String {
    let lines: Vec<String> =
        lines.into_iter().map(|line| format!("  {line}").trim_end().to_owned()).collect();
    lines.join("\n")
}
