//! A Moodle worksheet or a Canvas export, checked before marking and filled in after it.

mod columns;
pub mod sheet;

use std::{collections::HashMap, path::Path};

use columns::Columns;
use sheet::{Field, Sheet};

use crate::{grade::GradeError, text::excerpt};

/// What Canvas writes in place of the mark of a student who is excused.
const EXCUSED: &str = "EX";

pub struct Gradebook {
    sheet: Sheet,
    mark_column: usize,
    /// As `--platform` names it.
    pub platform: &'static str,
    pub is_surely_by_group: bool,
    /// In the order of the file.
    pub students: Vec<Row>,
    decimal_mark: &'static str,
    decimals: usize,
}

/// A student. A text that the gradebook has no column for is empty.
#[derive(Clone)]
pub struct Row {
    index: usize,
    pub id: String,
    pub name: String,
    pub group: String,
    /// Moodle's own words, such as `Draft (not submitted)`.
    pub status: String,
    /// The mark that is there already, as it is written.
    pub mark: String,
    pub maximum: f64,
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
        let (sheet, columns) = Sheet::with_header(file, |row| Columns::in_header(row, column))
            .ok_or(
                "expected Moodle's grading worksheet or Canvas's gradebook export, as CSV; \
             for a worksheet in another language, name the column of marks with --column",
            )?;
        let columns = columns?;
        let (students, maximums): (Vec<Row>, Vec<&str>) = student_rows(&sheet, &columns)?;

        // The maximum shows how decimals are written. If it has none, other marks may. With no such
        // sign it is a point, which every site reads: an English Moodle stores `4,17` as 4.
        let marks = students.iter().map(|row| &*row.mark);
        let mut written = maximums.into_iter().chain(marks).filter(|text| number(text).is_some());
        let style = written
            .find_map(|text| Some((text.contains(','), text.rsplit_once(['.', ','])?.1.len())));
        let (has_comma, decimals) = style.unwrap_or_default();
        Ok(Gradebook {
            sheet,
            mark_column: columns.mark,
            platform: columns.platform,
            is_surely_by_group: columns.is_surely_by_group,
            students,
            decimal_mark: if has_comma { "," } else { "." },
            decimals,
        })
    }

    pub fn student(&self, id: &str) -> Option<&Row> {
        self.students.iter().find(|row| row.id == id)
    }

    /// The file with these marks, by id. Every other byte stays as it was.
    pub fn filled(&self, marks: &HashMap<String, f64>) -> Vec<u8> {
        let edits = self.students.iter().filter_map(|row| {
            let mark = marks.get(&row.id).filter(|_| !row.is_excused())?;
            let needed = mark.to_string().split_once('.').map_or(0, |(_, decimals)| decimals.len());
            let text =
                format!("{mark:.*}", self.decimals.max(needed)).replace('.', self.decimal_mark);
            Some(self.sheet.replacing(&self.sheet.rows[row.index][self.mark_column], &text))
        });
        self.sheet.edited(edits.collect())
    }
}

/// The rows that are students, and each one's maximum as it is written.
fn student_rows<'a>(
    sheet: &'a Sheet,
    columns: &Columns,
) -> Result<(Vec<Row>, Vec<&'a str>), String> {
    let id_in = |row: &[Field]| -> Option<String> {
        let text = &row.get(columns.id)?.text;
        // Moodle writes `Participant 123`, or in Spanish `Participante123`.
        let id = &text[text.trim_end_matches(|c: char| c.is_ascii_digit()).len()..];
        Some(id.to_owned()).filter(|id| !id.is_empty())
    };
    let rows = || sheet.rows.iter().enumerate().skip(1);
    let points_possible = rows()
        .take_while(|(_, row)| id_in(row).is_none())
        .find_map(|(_, row)| row.get(columns.mark).filter(|field| number(&field.text).is_some()));
    let student = |(index, row, id): (usize, &'a Vec<Field>, String)| {
        let (cells, width) = (row.len(), sheet.rows[0].len());
        if cells != width {
            let line = sheet.line_of(&row[columns.id]);
            return Err(format!("line {line} has {cells} cells, but the header has {width}"));
        }
        let written = columns.maximum.map_or(points_possible, |column| row.get(column));
        let written = written
            .ok_or("it does not give this column's maximum, such as Canvas's `Points Possible`")?;
        let maximum = number(&written.text).filter(|&maximum| maximum > 0.0).ok_or_else(|| {
            let (line, text) = (sheet.line_of(written), excerpt(&written.text));
            format!("line {line}: the maximum is `{text}`: expected a number above 0, since a scale of words cannot be filled in")
        })?;
        let text = |column: Option<usize>| column.map_or("", |column| &row[column].text).to_owned();
        let names: Vec<String> = columns.names.iter().map(|&column| text(Some(column))).collect();
        let status = text(columns.status);
        let status: Vec<&str> =
            status.split(" -").map(str::trim).filter(|part| !part.is_empty()).collect();
        let (name, status) = (names.join(", "), status.join(", "));
        let (group, mark) = (text(columns.group), text(Some(columns.mark)));
        Ok((Row { index, id, name, group, status, mark, maximum }, &*written.text))
    };
    rows().filter_map(|(index, row)| Some((index, row, id_in(row)?))).map(student).collect()
}

/// A number that is not negative, with a decimal point or a decimal comma.
pub fn number(text: &str) -> Option<f64> {
    let is_plain = text.bytes().all(|byte| byte.is_ascii_digit() || b".,".contains(&byte));
    text.replace(',', ".").parse().ok().filter(|number: &f64| is_plain && number.is_finite())
}
