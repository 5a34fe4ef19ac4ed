//! Grades as text, HTML, CSV and JSON. Whatever a student wrote is escaped.

pub mod csv;
mod feedback;
pub mod gradescope;
pub mod json;
pub mod page;
pub mod summary;

use std::fmt::Display;

pub use feedback::feedback;
use itertools::Itertools;
use serde::Serialize;

use crate::grade::Obstacle;
use crate::grade::download::Student;
use crate::grade::encoding::text_of;
use crate::grade::mark::{Findings, Grade, Mistake, Terms};
use crate::grade::run::Ending;
use crate::grade::suite::Rule;
use crate::render::{self, STRONG, styled};
use crate::text::{printable, shorten};

const REASON_CHARS: usize = 500;

/// What a teacher wrote for one student. It has a file, a mark or a comment at least.
#[derive(Clone, Debug, Serialize)]
pub struct Decision {
    pub file: Option<String>,
    pub mark: Option<f64>,
    /// What `mark` is out of.
    pub max: f64,
    pub comment: Option<String>,
}

impl Decision {
    /// The teacher's mark out of `max`. If that rescales it, it is rounded to two decimals.
    pub fn out_of(&self, max: f64) -> Option<f64> {
        let rescaled = |mark: f64| (mark / self.max * max * 100.0).round() / 100.0;
        self.mark.map(|mark| if max == self.max { mark } else { rescaled(mark).min(max) })
    }
}

/// A grade, with its terms and any teacher's decision. Every report is made from this.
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

    /// The mark out of `--max`.
    pub fn mark(&self) -> Option<f64> {
        self.out_of(self.terms.policy.max)
    }

    /// The gradebook's maximum, or else `--max`.
    pub fn scale(&self) -> f64 {
        self.student.map_or(self.terms.policy.max, |student| student.scale(self.terms.policy.max))
    }

    /// Whether the teacher gave the mark.
    fn is_decided(&self) -> bool {
        self.decision.is_some_and(|decision| decision.mark.is_some())
    }

    fn status(&self) -> &'static str {
        match self.grade.result {
            Err(Obstacle::BuildFailed(_)) if !self.is_decided() => "build-failed",
            Err(Obstacle::NeedsReview(_)) if !self.is_decided() => "needs-review",
            _ => "marked",
        }
    }

    /// Why a program was not marked on its play: it was not run, or it fails on every input.
    fn reason(&self) -> Option<String> {
        if let Err(obstacle) = &self.grade.result {
            return Some(obstacle.to_string());
        }
        let mistake = self.mistakes().iter().find(|mistake| mistake.is_constant)?;
        let seen = &mistake.example.seen;
        let errors = text_of(&seen.stderr_end);
        // Other lines of the error output may be harmless, as `cls: not found` is.
        let detail = match (&seen.ending, errors.lines().rfind(|line| names_an_error(line))) {
            (Ending::Killed(signal), _) => format!(" It was ended by {signal}."),
            (_, Some(line)) => format!(" {line}"),
            (Ending::Status(code), None) => format!(" Its exit status is {code}."),
            (_, None) => String::new(),
        };
        Some(for_the_teacher(mistake) + &detail)
    }

    /// The reason's first line that names an error, or else its first line.
    fn short_reason(&self) -> Option<String> {
        let reason = self.reason()?;
        let lines = reason.lines().filter(|line| !line.trim().is_empty());
        Some(shorten(lines.find_or_first(|line| names_an_error(line))?.to_owned(), REASON_CHARS))
    }

    fn name(&self) -> String {
        self.student.map_or_else(|| printable(&self.grade.label), Student::title)
    }

    fn findings(&self) -> Option<&'a Findings> {
        self.grade.result.as_ref().ok().map(|marked| &marked.findings)
    }

    fn mistakes(&self) -> &'a [Mistake] {
        self.findings().map_or(&[], |findings| &findings.mistakes)
    }

    /// `pass` or `fail`, or empty where triqui gave no mark.
    fn rule_result(&self, rule: Rule) -> &'static str {
        match &self.grade.result {
            Ok(marked) if marked.score.passes(rule) => "pass",
            Ok(_) | Err(Obstacle::BuildFailed(_)) => "fail",
            Err(Obstacle::NeedsReview(_)) => "",
        }
    }

    fn lost_rules(self) -> impl Iterator<Item = Rule> {
        self.terms.rules().iter().copied().filter(move |&rule| self.rule_result(rule) == "fail")
    }

    /// The mark and each rule's result, for a row of a table.
    fn cells(&self) -> Vec<String> {
        let mut cells = vec![self.mark().map(|mark| mark.to_string()).unwrap_or_default()];
        cells.extend(self.terms.rules().iter().map(|&rule| self.rule_result(rule).to_owned()));
        cells
    }

    pub fn plain_feedback(self) -> String {
        anstream::adapter::strip_str(&feedback(self)).to_string()
    }
}

/// Indented lines only quote the source. The first letters are left off to match either case.
fn names_an_error(line: &str) -> bool {
    !line.starts_with(char::is_whitespace)
        && ["rror", "xception", "undefined reference"].iter().any(|word| line.contains(word))
}

fn for_the_teacher(mistake: &Mistake) -> String {
    mistake.text.replace("Your program", "The program").replace("your program", "the program")
}

/// To two decimal places at most.
fn points(number: f64) -> String {
    format!("{number:.2}").trim_end_matches('0').trim_end_matches('.').to_owned()
}

/// Lines that are safe to show. Tabs stay, since they line up code and what an error points at.
fn readable(text: impl AsRef<[u8]>) -> String {
    let text = text_of(text.as_ref());
    text.lines().map(|line| line.split('\t').map(printable).join("\t")).join("\n")
}

fn indented(lines: impl IntoIterator<Item = impl Display>) -> String {
    lines.into_iter().map(|line| format!("  {line}").trim_end().to_owned()).join("\n")
}

fn titled_table(title: &str, rows: impl IntoIterator<Item = Vec<String>>) -> String {
    format!("{}\n{}", styled(STRONG, title), indented(render::table(&Vec::from_iter(rows))))
}
