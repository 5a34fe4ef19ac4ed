use itertools::Itertools;

use super::Standing;
use crate::grade::download::Student;
use crate::grade::mark::Terms;
use crate::text::printable;

pub fn header(terms: &Terms, is_for_a_class: bool) -> String {
    let rules = terms.rules().iter().map(|rule| rule.name()).join(",");
    let marks = format!("mark,{rules},presentation,mistakes");
    match is_for_a_class {
        true => format!("student,id,status,reason,{marks},file,decided,comment\n"),
        false => format!("program,{marks}\n"),
    }
}

pub fn row(standing: Standing) -> Vec<u8> {
    let Standing { grade, student, decision, .. } = standing;
    let mut cells = match student {
        None => vec![grade.label.clone()],
        Some(Student { name, id, .. }) => {
            let (status, reason) = (standing.status(), standing.short_reason().unwrap_or_default());
            vec![name.clone(), id.clone().unwrap_or_default(), status.to_owned(), reason]
        }
    };
    cells.extend(standing.cells());
    cells.push(standing.findings().iter().flat_map(|findings| findings.notes()).join(" "));
    cells.push(standing.mistakes().iter().map(|mistake| &mistake.text).join(" "));
    if student.is_some() {
        cells.push(grade.record.chosen.clone().unwrap_or_default());
        cells.push(if standing.is_decided() { "yes" } else { "" }.to_owned());
        cells.push(decision.and_then(|decision| decision.comment.clone()).unwrap_or_default());
    }
    let mut writer = csv::Writer::from_writer(Vec::new());
    // Writing to memory cannot fail.
    let _ = writer.write_record(cells.iter().map(|cell| spreadsheet_text(cell)));
    writer.into_inner().unwrap_or_default()
}

/// An apostrophe keeps a spreadsheet from reading text as a formula. One goes after each
/// semicolon too, since in many countries that is where a spreadsheet starts a new cell.
pub fn spreadsheet_text(text: &str) -> String {
    let guarded = |part: &str| {
        let start = part.trim_start_matches(|c: char| c.is_whitespace() || c == '"');
        if start.starts_with(['=', '+', '-', '@']) { format!("'{part}") } else { part.to_owned() }
    };
    printable(text).split(';').map(guarded).join(";")
}
