//! A Moodle worksheet or a Canvas export, checked before marking and filled in after it.

mod columns;
mod sheet;

use std::{collections::HashMap, fs::File, io::Read, path::Path};

use columns::Columns;
use sheet::{Field, Sheet};

use super::GradeError;
use crate::text::excerpt;

const SIZE_LIMIT_MIB: u64 = 64;
/// A title, or Excel's `sep=` line, may come before the header.
const HEADER_SEARCH_ROWS: usize = 10;
/// What Canvas writes in place of the mark of a student who is excused.
const EXCUSED: &str = "EX";

pub struct Gradebook {
    sheet: Sheet,
    mark_column: usize,
    /// In the order of the file.
    students: Vec<Row>,
    decimal_mark: &'static str,
    decimals: usize,
}

struct Row {
    index: usize,
    id: String,
    maximum: f64,
    is_excused: bool,
}

impl Gradebook {
    pub fn read(path: &Path, column: Option<&str>) -> Result<Gradebook, GradeError> {
        let mut file = Vec::new();
        let read = File::open(path)
            .and_then(|f| f.take((SIZE_LIMIT_MIB << 20) + 1).read_to_end(&mut file));
        if read.map_err(|error| GradeError::file(path, error))? as u64 > SIZE_LIMIT_MIB << 20 {
            return Err(GradeError::file(
                path,
                format_args!("it is larger than the limit of {SIZE_LIMIT_MIB} MiB"),
            ));
        }
        Gradebook::parse(&file, column).map_err(|problem| GradeError::file(path, problem))
    }

    fn parse(file: &[u8], column: Option<&str>) -> Result<Gradebook, String> {
        let recognised = [b',', b';', b'\t'].into_iter().find_map(|separator| {
            let sheet = Sheet::parse(file, separator);
            let mut rows = sheet.rows.iter().take(HEADER_SEARCH_ROWS).enumerate();
            let (header, columns) =
                rows.find_map(|(index, row)| Some((index, Columns::in_header(row, column)?)))?;
            Some((sheet, header, columns))
        });
        let (sheet, header, columns) = recognised.ok_or(
            "expected Moodle's grading worksheet or Canvas's gradebook export, as CSV; \
             for a worksheet in another language, name the column of marks with --column",
        )?;
        let columns = columns?;
        let (students, maximums) = student_rows(&sheet, header, &columns)?;

        // The maximum shows how decimals are written. If it has none, other marks may.
        let marks = students.iter().map(|row| &*sheet.rows[row.index][columns.mark].text);
        let written = maximums.into_iter().chain(marks).filter(|text| number(text).is_some());
        let style = written
            .into_iter()
            .find_map(|text| Some((text.contains(','), text.rsplit_once(['.', ','])?.1.len())));
        let (has_comma, decimals) = style.unwrap_or((sheet.separator == b';', 0));
        let decimal_mark = if has_comma { "," } else { "." };
        Ok(Gradebook { sheet, mark_column: columns.mark, students, decimal_mark, decimals })
    }

    /// The most that this student can get, if the gradebook has them.
    pub fn maximum_for(&self, id: &str) -> Option<f64> {
        self.students.iter().find(|row| row.id == id).map(|row| row.maximum)
    }

    pub fn is_excused(&self, id: &str) -> bool {
        self.students.iter().any(|row| row.id == id && row.is_excused)
    }

    /// The file with these marks, by id. Every other byte stays as it was.
    pub fn filled(&self, marks: &HashMap<String, f64>) -> Vec<u8> {
        self.sheet.with(self.students.iter().filter_map(|row| {
            let mark = marks.get(&row.id).filter(|_| !row.is_excused)?;
            let needed = mark.to_string().split_once('.').map_or(0, |(_, decimals)| decimals.len());
            let text =
                format!("{mark:.*}", self.decimals.max(needed)).replace('.', self.decimal_mark);
            Some((&self.sheet.rows[row.index][self.mark_column], text))
        }))
    }
}

/// The rows that are students, and each one's maximum as it is written.
fn student_rows<'a>(
    sheet: &'a Sheet,
    header: usize,
    columns: &Columns,
) -> Result<(Vec<Row>, Vec<&'a str>), String> {
    let id_in = |row: &[Field]| -> Option<String> {
        let text = &row.get(columns.id)?.text;
        // Moodle writes `Participant 123`, or in Spanish `Participante123`.
        let id = &text[text.trim_end_matches(|c: char| c.is_ascii_digit()).len()..];
        Some(id.to_owned()).filter(|id| !id.is_empty())
    };
    let rows = || sheet.rows.iter().enumerate().skip(header + 1);
    let points_possible = rows()
        .take_while(|(_, row)| id_in(row).is_none())
        .find_map(|(_, row)| row.get(columns.mark).filter(|field| number(&field.text).is_some()));
    let students = rows().filter_map(|(index, row)| Some((index, row, id_in(row)?))).map(
        |(index, row, id)| {
            let line = || sheet.line_of(&row[columns.id]);
            let width = sheet.rows[header].len();
            if row.len() != width {
                return Err(format!(
                    "line {} has {} cells, but the header has {width}",
                    line(),
                    row.len()
                ));
            }
            let written = columns.maximum.map_or(points_possible, |column| row.get(column));
            let field = written.ok_or(
                "it does not give this column's maximum, such as Canvas's `Points Possible`",
            )?;
            let written = &*field.text;
            let maximum = number(written).filter(|&maximum| maximum > 0.0).ok_or_else(|| {
                format!(
                    "line {}: the maximum is `{}`: expected a number above 0",
                    sheet.line_of(field),
                    excerpt(written)
                )
            })?;
            let is_excused = row[columns.mark].text.eq_ignore_ascii_case(EXCUSED);
            Ok((Row { index, id, maximum, is_excused }, written))
        },
    );
    students.collect()
}

fn number(text: &str) -> Option<f64> {
    let is_plain = text.bytes().all(|byte| byte.is_ascii_digit() || b".,".contains(&byte));
    text.replace(',', ".").parse().ok().filter(|number: &f64| is_plain && number.is_finite())
}
