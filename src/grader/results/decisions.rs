//! `decisions.csv`: the teacher's marks, comments and picks of file. What they typed is kept.

use std::path::Path;

use itertools::Itertools;

use super::class::Class;
use super::decision_row::DecisionRow;
use super::find_student::find_student;
use super::record::{Records, key};
use crate::grader::GradeError;
use crate::grader::download::Student;
use crate::grader::download::gradebook::number;
use crate::grader::download::sheet::{self, BOM, Edit, Field, Sheet};
use crate::grader::report::Decision;
use crate::grader::report::csv::spreadsheet_text;
use crate::text::excerpt;

pub const FILE: &str = "decisions.csv";
pub const GONE: &str = "it is gone, and had your decisions: put it back, or to drop them all make a \
    new one with only the line `student,id,file,mark,max,comment`";
const TITLES: [&str; 6] = ["student", "id", "file", "mark", "max", "comment"];

pub struct Decisions<'a> {
    sheet: Sheet,
    /// The column of each of [`TITLES`].
    columns: [usize; 6],
    students: &'a [Student],
    /// The scale of a student who is in no gradebook.
    usual_max: f64,
}

/// The cells of one row. An empty one is `None`.
struct Cells<'r> {
    name: Option<&'r str>,
    id: Option<&'r str>,
    file: Option<&'r str>,
    mark: Option<&'r str>,
    max: Option<&'r str>,
    comment: Option<&'r str>,
}

/// Where the rows of new students go.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NewRows {
    WaitingFirst,
    /// Nothing else changes, so that a file which is written in place cannot lose what it has.
    AtTheEnd,
}

impl<'a> Decisions<'a> {
    /// A file that does not exist is [`Decisions::blank`].
    pub fn read(path: &Path, class: &'a Class) -> Result<Decisions<'a>, GradeError> {
        if !path.exists() {
            return Decisions::blank(class);
        }
        Decisions::of(&sheet::read(path)?, class).map_err(|problem| GradeError::file(path, problem))
    }

    /// It has only a header.
    pub fn blank(class: &'a Class) -> Result<Decisions<'a>, GradeError> {
        Decisions::of(format!("{BOM}{}\n", TITLES.join(",")).as_bytes(), class)
            .map_err(GradeError::new)
    }

    fn of(file: &[u8], class: &'a Class) -> Result<Decisions<'a>, String> {
        let (sheet, columns) = parse(file)?;
        Ok(Decisions {
            sheet,
            columns,
            students: &class.roster.students,
            usual_max: class.scheme.scoring.max,
        })
    }

    /// The rows that can be read, each with its student's key.
    pub fn rows(&self) -> Vec<(String, DecisionRow)> {
        let read = |row: &Vec<Field>| {
            let student = &self.students[self.student_of(row).ok()?];
            Some((key(student).clone(), self.decision(row, student).ok()?))
        };
        self.sheet.rows[1..]
            .iter()
            .filter(|row| self.has_a_decision(row))
            .filter_map(read)
            .collect()
    }

    /// Each student's row. `check_file` says why a file cannot be a student's program.
    pub fn checked_rows(
        &self,
        records: &Records,
        check_file: impl Fn(&Student, &str) -> Result<(), String>,
    ) -> Result<Vec<Option<DecisionRow>>, String> {
        let mut rows = vec![None; self.students.len()];
        let mut add = |row: &[Field]| {
            let Cells { file, max, .. } = self.cells(row);
            if !self.has_a_decision(row) {
                let Ok(index) = self.student_of(row) else { return Ok(()) };
                return self.check_lone_max(max, &self.students[index], records);
            }
            let index = self.student_of(row)?;
            let student = &self.students[index];
            let typed = self.decision(row, student)?;
            // An unchanged row is not checked again, since its file may be gone from a newer
            // submission.
            if !records.get(key(student)).is_some_and(|record| record.knows(&typed)) {
                file.map_or(Ok(()), |file| check_file(student, file))?;
            }
            self.check_meaning(row, student, &typed.decision, records)?;
            if rows[index].is_some() {
                return Err(student.title() + " has a decision on an earlier line too");
            }
            rows[index] = Some(typed);
            Ok(())
        };
        for row in &self.sheet.rows[1..] {
            add(row).map_err(|problem| at_line(&self.sheet, &row[0], &problem))?;
        }
        Ok(rows)
    }

    fn has_a_decision(&self, row: &[Field]) -> bool {
        let Cells { file, mark, comment, .. } = self.cells(row);
        file.or(mark).or(comment).is_some()
    }

    fn decision(&self, row: &[Field], student: &Student) -> Result<DecisionRow, String> {
        let Cells { file, mark, max, comment, .. } = self.cells(row);
        let has_max = max.is_some();
        let max = match max {
            None => student.scale(self.usual_max),
            Some(text) => number(text).filter(|&max| max > 0.0).ok_or_else(|| {
                format!("the max is `{}`: expected a number above 0", excerpt(text))
            })?,
        };
        let in_range = |text| {
            number(text).filter(|&mark| mark <= max).ok_or_else(|| {
                format!("the mark is `{}`: expected a number from 0 to {max}", excerpt(text))
            })
        };
        let mark = mark.map(in_range).transpose()?;
        let [file, comment] = [file, comment].map(|text| text.map(String::from));
        Ok(DecisionRow { decision: Decision { file, mark, max, comment }, has_max })
    }

    /// Fails if a row that can be read cannot be what the teacher meant.
    fn check_meaning(
        &self,
        row: &[Field],
        student: &Student,
        decision: &Decision,
        records: &Records,
    ) -> Result<(), String> {
        let Cells { mark, max, comment, .. } = self.cells(row);
        if let Some(comment) = comment.filter(|text| number(text).is_some()) {
            return Err(format!(
                "the comment is only the number `{}`: type a mark under `mark`, and write 72.75 if \
                 72,75 was split over two cells",
                excerpt(comment)
            ));
        }
        let scale = student.scale(self.usual_max);
        // `1.000` may mean 1 or 1000.
        let as_thousands = |text: &str| {
            let has_three_decimals = regex!(r"^[1-9]\d{0,2}[.,]\d{3}$").is_match(text);
            has_three_decimals.then(|| number(&text.replace([',', '.'], ""))).flatten()
        };
        let mark_in_doubt = mark.filter(|it| as_thousands(it).is_some_and(|it| it <= decision.max));
        let max_in_doubt = max.filter(|it| as_thousands(it).is_some() && decision.max != scale);
        if let Some(text) = mark_in_doubt.or(max_in_doubt) {
            return Err(format!("`{text}` could be two numbers: write it as 1000 or as 1.0"));
        }
        if mark.is_none() { self.check_lone_max(max, student, records) } else { Ok(()) }
    }

    /// With no mark beside it, a `max` that triqui did not fill in is a mark in the wrong column.
    fn check_lone_max(
        &self,
        max: Option<&str>,
        student: &Student,
        records: &Records,
    ) -> Result<(), String> {
        let scale = student.scale(self.usual_max);
        let is_ours =
            |max| max == scale || max == self.usual_max || was_filled_in(max, student, records);
        match max.filter(|&text| !number(text).is_some_and(is_ours)) {
            Some(text) => Err(format!(
                "the max is `{}`, with no mark: type the mark under `mark`, and {scale} under `max`",
                excerpt(text)
            )),
            None => Ok(()),
        }
    }

    /// The file with a row for everyone who handed in.
    pub fn updated(
        &self,
        records: &Records,
        new_rows: NewRows,
        is_waiting: impl Fn(usize) -> bool,
    ) -> Vec<u8> {
        let Decisions { sheet, students, columns: [name_at, id_at, _, _, max_at, _], .. } = self;
        let (header, mut edits) = (&sheet.rows[0], Vec::new());
        let mut lacks_row =
            students.iter().map(|student| student.submission.is_some()).collect_vec();
        for row in &sheet.rows[1..] {
            let Ok(index) = self.student_of(row) else { continue };
            lacks_row[index] = false;
            // The max follows the gradebook, unless the teacher gave a mark out of it.
            let (student, scale) = (&students[index], students[index].scale(self.usual_max));
            if let Cells { mark: None, max: Some(max), .. } = self.cells(row)
                && new_rows != NewRows::AtTheEnd
                && number(max)
                    .is_some_and(|max| max != scale && was_filled_in(max, student, records))
            {
                edits.push(sheet.replacing(&row[*max_at], &scale.to_string()));
            }
        }
        let end_of = |row: &Vec<Field>| row.last().map_or(0, |field| field.span.end);
        let (top, bottom) = (end_of(header), sheet.rows.last().map_or(0, end_of));
        let new = lacks_row.into_iter().positions(|lacks| lacks);
        for index in new.sorted_by_key(|&index| !is_waiting(index)) {
            let (student, mut cells) = (&students[index], vec![String::new(); header.len()]);
            cells[*name_at] = spreadsheet_text(&student.name);
            cells[*id_at] = spreadsheet_text(student.id.as_deref().unwrap_or_default());
            cells[*max_at] = student.scale(self.usual_max).to_string();
            let row = cells.iter().map(|cell| sheet.cell(cell)).join(&sheet.separator.to_string());
            let place =
                if is_waiting(index) && new_rows == NewRows::WaitingFirst { top } else { bottom };
            edits
                .push(Edit { span: place..place, replacement: sheet.line_end().to_owned() + &row });
        }
        sheet.edited(edits)
    }

    fn cells<'r>(&self, row: &'r [Field]) -> Cells<'r> {
        let text = |column: usize| Some(&*row.get(column)?.text).filter(|text| !text.is_empty());
        let [name, id, file, mark, max, comment] = self.columns.map(text);
        Cells { name, id, file, mark, max, comment }
    }

    fn student_of(&self, row: &[Field]) -> Result<usize, String> {
        let Cells { name, id, .. } = self.cells(row);
        find_student(self.students, name.unwrap_or_default(), id.unwrap_or_default())
    }
}

fn was_filled_in(max: f64, student: &Student, records: &Records) -> bool {
    records.get(key(student)).is_some_and(|record| record.scales.contains(&max))
}

/// The sheet, and the column of each title. Any row with two of the titles is taken for the header.
fn parse(file: &[u8]) -> Result<(Sheet, [usize; 6]), String> {
    let places_in = |row: &[Field]| {
        let places = TITLES.map(|title| {
            row.iter().positions(|field| field.text.eq_ignore_ascii_case(title)).collect_vec()
        });
        (places.iter().filter(|found| !found.is_empty()).count() >= 2).then_some(places)
    };
    let (sheet, places) = Sheet::with_header(file, places_in)
        .ok_or_else(|| format!("expected CSV with the columns {}", TITLES.join(", ")))?;
    let (header, separator) = (&sheet.rows[0], sheet.separator);
    if let Some((title, _)) = TITLES.iter().zip(&places).find(|(_, found)| found.len() != 1) {
        return Err(at_line(&sheet, &header[0], &format!("expected one column called `{title}`")));
    }
    for row in &sheet.rows {
        if let Some(field) = row.iter().find(|field| sheet.is_left_open(field)) {
            return Err(at_line(
                &sheet,
                field,
                "a quote is opened, and does not end with its cell",
            ));
        } else if row.len() > header.len() {
            let problem = format!(
                "it has more cells than the header: put quotes around a cell that holds `{separator}`"
            );
            return Err(at_line(&sheet, &row[0], &problem));
        }
    }
    Ok((sheet, places.map(|found| found[0])))
}

fn at_line(sheet: &Sheet, field: &Field, problem: &str) -> String {
    format!("line {}: {problem}", sheet.line_of(field))
}
