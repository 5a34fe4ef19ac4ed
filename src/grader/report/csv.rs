//! The header and the rows of `marks.csv`, or of `check --format csv`.

use itertools::Itertools;

use super::student_result::StudentResult;
use super::typeset::number_cell;
use crate::grader::download::Student;
use crate::grader::mark::Scheme;
use crate::text::printable;

pub fn header(scheme: &Scheme, is_for_a_class: bool) -> String {
    let marks = format!("mark,{},presentation,mistakes", scheme.rules().join(","));
    if is_for_a_class {
        format!("student,id,status,reason,{marks},file,decided,comment,proposed_mark,max,late\n")
    } else {
        format!("program,{marks},proposed_mark\n")
    }
}

pub fn row(result: &StudentResult) -> Vec<u8> {
    let StudentResult { automatic, student, decision, .. } = result;
    let mut cells = match student {
        None => vec![automatic.label.clone()],
        Some(Student { name, id, .. }) => {
            let (status_word, reason) =
                (result.status_word(), result.short_reason().unwrap_or_default());
            vec![name.clone(), id.clone().unwrap_or_default(), status_word.to_owned(), reason]
        }
    };
    cells.push(number_cell(result.mark(result.max())));
    cells.extend(result.rule_results());
    cells.push(result.notes().iter().map(|note| &note.text).join(" "));
    cells.push(result.mistakes().iter().map(|mistake| &mistake.text).join(" "));
    if student.is_some() {
        cells.push(automatic.details.chosen.clone().unwrap_or_default());
        cells.push(if result.has_teachers_mark() { "yes" } else { "" }.to_owned());
        cells.push(decision.and_then(|decision| decision.comment.clone()).unwrap_or_default());
    }
    cells.push(number_cell(result.proposed_mark(result.max())));
    if let Some(student) = student {
        cells.push(result.max().to_string());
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
