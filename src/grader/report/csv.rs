use itertools::Itertools;

use super::outcome::Outcome;
use super::typeset::number_cell;
use crate::grader::download::Student;
use crate::grader::mark::Terms;
use crate::text::printable;

pub fn header(terms: &Terms, is_for_a_class: bool) -> String {
    let marks = format!("mark,{},presentation,mistakes", terms.rules().join(","));
    match is_for_a_class {
        true => format!(
            "student,id,status,reason,{marks},file,decided,comment,proposed_mark,max,late\n"
        ),
        false => format!("program,{marks},proposed_mark\n"),
    }
}

pub fn row(outcome: &Outcome) -> Vec<u8> {
    let Outcome { marking, student, decision, .. } = outcome;
    let mut cells = match student {
        None => vec![marking.label.clone()],
        Some(Student { name, id, .. }) => {
            let (status, reason) = (outcome.status(), outcome.short_reason().unwrap_or_default());
            vec![name.clone(), id.clone().unwrap_or_default(), status.to_owned(), reason]
        }
    };
    cells.push(number_cell(outcome.mark(outcome.max())));
    cells.extend(outcome.rule_results());
    cells.push(outcome.notes().iter().map(|note| &note.text).join(" "));
    cells.push(outcome.mistakes().iter().map(|mistake| &mistake.text).join(" "));
    if student.is_some() {
        cells.push(marking.inventory.chosen.clone().unwrap_or_default());
        cells.push(if outcome.is_decided() { "yes" } else { "" }.to_owned());
        cells.push(decision.and_then(|decision| decision.comment.clone()).unwrap_or_default());
    }
    cells.push(number_cell(outcome.proposed_mark(outcome.max())));
    if let Some(student) = student {
        cells.push(outcome.max().to_string());
        cells.push(if student.is_late { "yes" } else { "" }.to_owned());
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
