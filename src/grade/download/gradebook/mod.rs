//! A Moodle worksheet or a Canvas export, checked before marking and filled in after it.

mod columns;
pub mod sheet;

use std::collections::HashMap;
use std::path::Path;

use columns::Columns;
use itertools::Itertools;
use sheet::{Field, Sheet};

use crate::grade::GradeError;
use crate::text::excerpt;

/// What Canvas writes in place of the mark of a student who is excused.
const EXCUSED: &str = "EX";
const NO_GRADEBOOK: &str = "expected Moodle's grading worksheet or Canvas's gradebook export, as \
    CSV; for a worksheet in another language, name the column of marks with --column";
const NO_MAXIMUM: &str =
    "it does not give this column's maximum, such as Canvas's `Points Possible`";

pub struct Gradebook {
    sheet: Sheet,
    /// As `--platform` names it.
    pub platform: &'static str,
    pub has_group_column: bool,
    /// In the order of the file.
    pub students: Vec<Row>,
}

/// A student. A text that the gradebook has no column for is empty.
#[derive(Clone)]
pub struct Row {
    pub id: String,
    pub name: String,
    pub group: String,
    /// Moodle's own words, such as `Draft (not submitted)`.
    pub status: String,
    /// The mark that is there already, as it is written.
    pub mark: String,
    pub maximum: f64,
    mark_field: Field,
    written_maximum: String,
}

impl Row {
    pub fn is_excused(&self) -> bool {
        self.mark.eq_ignore_ascii_case(EXCUSED)
    }

    /// Whether writing `mark` would lose a mark that is there.
    pub fn would_lose_its_mark(&self, mark: f64) -> bool {
        !self.mark.is_empty() && !self.is_excused() && number(&self.mark) != Some(mark)
    }
}

impl Gradebook {
    pub fn read(path: &Path, column: Option<&str>) -> Result<Gradebook, GradeError> {
        Gradebook::parse(&sheet::read(path)?, column)
            .map_err(|problem| GradeError::file(path, problem))
    }

    pub fn parse(file: &[u8], column: Option<&str>) -> Result<Gradebook, String> {
        let (sheet, columns) =
            Sheet::with_header(file, |row| Columns::in_header(row, column)).ok_or(NO_GRADEBOOK)?;
        let columns = columns?;
        let students = students(&sheet, &columns)?;
        let Columns { platform, is_group_titled, .. } = columns;
        Ok(Gradebook { sheet, platform, has_group_column: is_group_titled, students })
    }

    pub fn student(&self, id: &str) -> Option<&Row> {
        self.students.iter().find(|row| row.id == id)
    }

    /// The file with these marks, by id. Every other byte stays as it was.
    pub fn filled(&self, marks: &HashMap<String, f64>) -> Vec<u8> {
        // Decimals are written as in the maximum, or else as in another mark. The default is a
        // point, which every site reads: an English Moodle stores `4,17` as 4.
        let maximums = self.students.iter().map(|row| &row.written_maximum);
        let mut numbers = maximums.chain(self.students.iter().map(|row| &row.mark));
        let example = numbers.find(|text| number(text).is_some() && text.contains(['.', ',']));
        let example = example.map_or("", String::as_str);
        let decimals = |text: &str| text.split_once(['.', ',']).map_or(0, |(_, after)| after.len());
        let edits = self.students.iter().filter_map(|row| {
            let mark = marks.get(&row.id).filter(|_| !row.is_excused())?;
            let text = format!("{mark:.*}", decimals(example).max(decimals(&mark.to_string())));
            let text = if example.contains(',') { text.replace('.', ",") } else { text };
            Some(self.sheet.replacing(&row.mark_field, &text))
        });
        self.sheet.edited(edits.collect())
    }
}

/// The students, who are the rows that have an id.
fn students(sheet: &Sheet, columns: &Columns) -> Result<Vec<Row>, String> {
    let (mut students, mut points_possible) = (Vec::new(), None);
    for row in &sheet.rows[1..] {
        let text = |column: usize| row.get(column).map_or("", |field| &field.text);
        // Moodle writes `Participant 123`, or in Spanish `Participante123`.
        let id = text(columns.id).rsplit(|c: char| !c.is_ascii_digit()).next().unwrap_or_default();
        if id.is_empty() {
            // Canvas gives the maximum in a row above the students.
            if students.is_empty() && number(text(columns.mark)).is_some() {
                points_possible = points_possible.or(row.get(columns.mark));
            }
            continue;
        }
        let (cells, width) = (row.len(), sheet.rows[0].len());
        if cells != width {
            let line = sheet.line_of(&row[columns.id]);
            return Err(format!("line {line} has {cells} cells, but the header has {width}"));
        }
        let written =
            columns.maximum.map_or(points_possible, |at| row.get(at)).ok_or(NO_MAXIMUM)?;
        let Some(maximum) = number(&written.text).filter(|&maximum| maximum > 0.0) else {
            let (line, text) = (sheet.line_of(written), excerpt(&written.text));
            let expected = "a number above 0, since a scale of words cannot be filled in";
            return Err(format!("line {line}: the maximum is `{text}`: expected {expected}"));
        };
        let status = columns.status.map_or("", text).split(" -").map(str::trim);
        students.push(Row {
            id: id.to_owned(),
            name: columns.names.iter().copied().map(text).join(", "),
            group: columns.group.map_or("", text).to_owned(),
            status: status.filter(|part| !part.is_empty()).join(", "),
            mark: text(columns.mark).to_owned(),
            maximum,
            mark_field: row[columns.mark].clone(),
            written_maximum: written.text.clone(),
        });
    }
    Ok(students)
}

/// A number that is not negative, with a decimal point or a decimal comma.
pub fn number(text: &str) -> Option<f64> {
    let is_plain = text.bytes().all(|byte| byte.is_ascii_digit() || b".,".contains(&byte));
    text.replace(',', ".").parse().ok().filter(|number: &f64| is_plain && number.is_finite())
}
