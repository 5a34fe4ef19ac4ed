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

use super::{
    Grade, Obstacle, Rule,
    encoding::utf8_or_windows_1252,
    findings::{Kind, Mistake},
    run::Ending,
};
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
    let mistake = mistakes.iter().find(|mistake| matches!(mistake.kind, Kind::Constant))?;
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

/// What the mistake is, for the student.
fn sentence(mistake: &Mistake) -> String {
    let seen = &mistake.example.seen;
    let rule = mistake.rules[0];
    match (&mistake.kind, &seen.ending) {
        (Kind::Named(name), _) => name.text.clone(),
        (Kind::Unnamed, _) if rule == Rule::Custom => {
            "Your program fails one of the teacher's cases.".into()
        }
        (Kind::Unnamed, _) => format!("Your program breaks the rule `{}`.", rule.name()),
        (Kind::Constant, Ending::NotStarted(why)) => {
            format!("Your program could not be started: {why}.")
        }
        (Kind::Constant, Ending::Timeout | Ending::Flood) => {
            "Your program never ends, on any playlist that was tried.".into()
        }
        (Kind::Constant, _) if seen.has_crashed() => {
            "Your program stops with an error on every playlist.".into()
        }
        (Kind::Constant, _) if seen.wrong_messages.is_empty() => {
            "Your program never prints any of the exercise's messages.".into()
        }
        (Kind::Constant, _) => "Your program prints the same messages for every playlist.".into(),
    }
}

fn for_the_teacher(mistake: &Mistake) -> String {
    sentence(mistake).replace("Your program", "The program").replace("your program", "the program")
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
