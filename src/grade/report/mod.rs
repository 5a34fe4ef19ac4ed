//! Grades for people and for other programs. Whatever a student wrote stays text.

mod class;
mod data;
mod failure;
mod student;

use std::collections::BTreeMap;

pub use class::class;
pub use data::{csv, gradescope, json};
pub use student::student;

use super::{Case, mark::Tally};
use crate::text::{printable, shorten};

/// Like "3 wrong, 1 crash".
fn kinds_of_failure(tally: &Tally) -> String {
    let mut counts: BTreeMap<_, usize> = BTreeMap::new();
    tally.failures.iter().for_each(|&(_, verdict)| *counts.entry(verdict).or_default() += 1);
    let kinds = counts.iter().map(|(verdict, count)| format!("{count} {}", verdict.name()));
    kinds.collect::<Vec<_>>().join(", ")
}

/// A case's input on one line, cut to `chars`.
fn playlist_line(case: &Case, chars: usize) -> String {
    let lines = case.input.trim_ascii_end().split(|&byte| byte == b'\n').take(chars);
    shorten(lines.map(printable).collect::<Vec<_>>().join(" "), chars)
}

fn pass_or_fail(tally: &Tally) -> &'static str {
    if tally.passes() { "pass" } else { "fail" }
}

fn indented(lines: impl IntoIterator<Item = String>) -> String {
    let lines: Vec<String> = lines.into_iter().map(|line| format!("  {line}")).collect();
    lines.join("\n")
}
