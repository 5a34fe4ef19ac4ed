//! Marks for a spreadsheet.

use super::rule_result;
use crate::{
    grade::{Grade, Terms},
    text::printable,
};

/// `about` names the columns that come before the mark.
pub fn csv_header(about: &[&str], terms: &Terms) -> Vec<u8> {
    let rules = terms.rules().iter().map(|rule| rule.name());
    record(about.iter().copied().chain(["mark"]).chain(rules).chain(["presentation", "mistakes"]))
}

pub fn csv_row(about: &[&str], grade: &Grade, terms: &Terms) -> Vec<u8> {
    let mark = grade.out_of(terms.policy.max).map(|mark| mark.to_string()).unwrap_or_default();
    let rules = terms.rules().iter().map(|&rule| rule_result(grade, rule).unwrap_or_default());
    let findings = || grade.result.iter().map(|marked| &marked.findings);
    let notes: Vec<_> = findings().flat_map(|found| found.notes()).collect();
    let mistakes: Vec<_> =
        findings().flat_map(|found| &found.mistakes).map(|mistake| &*mistake.text).collect();
    let texts = [notes.join(" "), mistakes.join(" ")];
    record(
        about.iter().copied().chain([&*mark]).chain(rules).chain(texts.iter().map(String::as_str)),
    )
}

fn record<'a>(cells: impl Iterator<Item = &'a str>) -> Vec<u8> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    // Writing to memory cannot fail.
    let _ = writer.write_record(cells.map(spreadsheet_text));
    writer.into_inner().unwrap_or_default()
}

/// An apostrophe keeps a spreadsheet from reading text as a formula. One goes after each
/// semicolon too, since in many countries that is where a spreadsheet starts a new cell.
fn spreadsheet_text(text: &str) -> String {
    let guard = |part: &str| match part
        .trim_start_matches(|c: char| c.is_whitespace() || c == '"')
        .starts_with(['=', '+', '-', '@'])
    {
        true => format!("'{part}"),
        false => part.to_owned(),
    };
    printable(text).split(';').map(guard).collect::<Vec<_>>().join(";")
}
