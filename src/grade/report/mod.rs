//! Grades for people and for other programs. Whatever a student wrote stays text.

mod class;
mod csv_row;
mod example;
mod feedback;
mod gradescope;
mod json_row;

pub use class::{Summary, table};
pub use csv_row::{csv_header, csv_row};
pub use feedback::feedback;
pub use gradescope::gradescope;
pub use json_row::json;

use super::{Grade, Obstacle, Rule, encoding::utf8_or_windows_1252, findings::Mistake};
use crate::text::shorten;

const REASON_CHARS: usize = 300;

/// A report without its colours.
pub fn plain(report: &str) -> String {
    anstream::adapter::strip_str(report).to_string()
}

/// Why a program was not marked on its play: it was not run, or it fails on every input.
fn reason(grade: &Grade) -> Option<String> {
    let mistakes = match &grade.result {
        Ok(marked) => &marked.findings.mistakes,
        Err(Obstacle::BuildFailed(why) | Obstacle::NeedsReview(why)) => return Some(why.clone()),
    };
    let mistake = mistakes.iter().find(|mistake| mistake.is_constant)?;
    let error = utf8_or_windows_1252(&mistake.example.seen.stderr_end);
    let detail = error_line(error.lines().rev()).map(|line| format!(" {line}"));
    Some(for_the_teacher(mistake) + &detail.unwrap_or_default())
}

/// The [`reason`] on one line.
pub fn short_reason(grade: &Grade) -> Option<String> {
    Some(shorten(error_line(reason(grade)?.lines())?.to_owned(), REASON_CHARS))
}

/// The first line that names an error, or else the first with any text.
fn error_line<'a>(mut lines: impl Iterator<Item = &'a str> + Clone) -> Option<&'a str> {
    let names_error = |line: &&str| {
        !line.starts_with(char::is_whitespace)
            && ["rror", "xception", "undefined reference"].iter().any(|word| line.contains(word))
    };
    lines.clone().find(names_error).or_else(|| lines.find(|line| !line.trim().is_empty()))
}

fn for_the_teacher(mistake: &Mistake) -> String {
    mistake.text.replace("Your program", "The program").replace("your program", "the program")
}

/// `None` where there is no mark.
fn rule_result(grade: &Grade, rule: Rule) -> Option<&'static str> {
    match &grade.result {
        Ok(marked) if marked.score.passes(rule) => Some("pass"),
        Ok(_) | Err(Obstacle::BuildFailed(_)) => Some("fail"),
        Err(Obstacle::NeedsReview(_)) => None,
    }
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
