//! Marks for a spreadsheet.

use super::Standing;
use crate::{grade::mark::Terms, text::printable};

/// A class's file has more columns than that of a lone program.
pub fn csv_header(terms: &Terms, is_for_a_class: bool) -> Vec<u8> {
    let (before, after): (&[&str], &[&str]) = match is_for_a_class {
        true => (&["student", "id", "status", "reason"], &["file", "decided", "comment"]),
        false => (&["program"], &[]),
    };
    let rules: Vec<&str> = terms.rules().iter().map(|rule| rule.name()).collect();
    record([before, &["mark"], &rules, &["presentation", "mistakes"], after].concat())
}

pub fn csv_row(standing: Standing) -> Vec<u8> {
    let Standing { grade, terms, student, decision } = standing;
    let reason = standing.short_reason().unwrap_or_default();
    let (before, after) = match student {
        Some(student) => (
            vec![
                &student.name,
                student.id.as_deref().unwrap_or_default(),
                standing.status(),
                &reason,
            ],
            vec![
                grade.record.chosen.as_deref().unwrap_or_default(),
                if standing.is_decided() { "yes" } else { "" },
                decision.and_then(|decision| decision.comment.as_deref()).unwrap_or_default(),
            ],
        ),
        None => (vec![&*grade.label], Vec::new()),
    };
    let mark = standing.mark().map(|mark| mark.to_string()).unwrap_or_default();
    let rules = terms.rules().iter().map(|&rule| standing.rule_result(rule).unwrap_or_default());
    let notes = standing.findings().map(|found| found.notes()).unwrap_or_default().join(" ");
    let mistakes = standing.findings().into_iter().flat_map(|found| &found.mistakes);
    let mistakes = mistakes.map(|mistake| &*mistake.text).collect::<Vec<_>>().join(" ");
    record([before, vec![&mark], rules.collect(), vec![&notes, &mistakes], after].concat())
}

fn record(cells: Vec<&str>) -> Vec<u8> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    // Writing to memory cannot fail.
    let _ = writer.write_record(cells.into_iter().map(spreadsheet_text));
    writer.into_inner().unwrap_or_default()
}

/// An apostrophe keeps a spreadsheet from reading text as a formula. One goes after each
/// semicolon too, since in many countries that is where a spreadsheet starts a new cell.
pub fn spreadsheet_text(text: &str) -> String {
    let guard = |part: &str| match part
        .trim_start_matches(|c: char| c.is_whitespace() || c == '"')
        .starts_with(['=', '+', '-', '@'])
    {
        true => format!("'{part}"),
        false => part.to_owned(),
    };
    printable(text).split(';').map(guard).collect::<Vec<_>>().join(";")
}
