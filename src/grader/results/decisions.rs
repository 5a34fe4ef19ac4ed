//! `decisions.csv`: the teacher's marks, comments and picks of file. What they typed is kept.

use std::path::Path;

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use super::ledger::Ledger;
use crate::grader::GradeError;
use crate::grader::download::gradebook::number;
use crate::grader::download::sheet::{self, BOM, Field, Sheet};
use crate::grader::download::{Student, is_same_person, without_accents};
use crate::grader::report::Decision;
use crate::grader::report::csv::spreadsheet_text;
use crate::text::excerpt;

pub const FILE: &str = "decisions.csv";
const TITLES: [&str; 6] = ["student", "id", "file", "mark", "max", "comment"];

pub struct Decisions<'a> {
    sheet: Sheet,
    /// The column of each of [`TITLES`].
    columns: [usize; 6],
    students: &'a [Student],
    /// The scale of a student who is in no gradebook.
    usual_max: f64,
    ledger: &'a Ledger,
}

impl<'a> Decisions<'a> {
    /// With `is_blank`, the file is ignored and the sheet has only a header.
    pub fn read(
        path: &Path,
        is_blank: bool,
        students: &'a [Student],
        usual_max: f64,
        ledger: &'a Ledger,
    ) -> Result<Decisions<'a>, GradeError> {
        let header = format!("{BOM}{}\n", TITLES.join(","));
        let file = if is_blank { header.into_bytes() } else { sheet::read(path)? };
        let (sheet, columns) = parse(&file).map_err(|problem| GradeError::file(path, problem))?;
        Ok(Decisions { sheet, columns, students, usual_max, ledger })
    }

    /// Each student's decision. `check_file` says why a file cannot be a student's program.
    pub fn by_student(
        &self,
        check_file: impl Fn(&Student, &str) -> Result<(), String>,
    ) -> Result<Vec<Option<Decision>>, String> {
        let mut decisions = vec![None; self.students.len()];
        let mut add = |row: &[Field]| {
            let [_, _, file, mark, max, comment] = self.cells(row);
            if file.or(mark).or(comment).is_none() {
                return self.student_of(row).map_or(Ok(()), |at| self.check_lone_max(max, at));
            }
            let index = self.student_of(row)?;
            let student = &self.students[index];
            let decision = self.decision(row, student)?;
            // One that an earlier run took has been checked, against the hand-in that it was about.
            if !self.ledger.knows(student, &decision) {
                self.check_meaning(row, index, &decision)?;
                file.map_or(Ok(()), |file| check_file(student, file))?;
            }
            match decisions[index].replace(decision) {
                None => Ok(()),
                Some(_) => Err(student.title() + " has a decision on an earlier line too"),
            }
        };
        for row in &self.sheet.rows[1..] {
            add(row).map_err(|problem| at_line(&self.sheet, &row[0], &problem))?;
        }
        Ok(decisions)
    }

    fn decision(&self, row: &[Field], student: &Student) -> Result<Decision, String> {
        let [_, _, file, mark, max, comment] = self.cells(row);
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
        Ok(Decision { file: file.map(String::from), mark, max, comment: comment.map(String::from) })
    }

    /// Fails if a row that can be read cannot be what the teacher meant.
    fn check_meaning(
        &self,
        row: &[Field],
        index: usize,
        decision: &Decision,
    ) -> Result<(), String> {
        let [_, _, _, mark, max, comment] = self.cells(row);
        if let Some(comment) = comment.filter(|text| number(text).is_some()) {
            return Err(format!(
                "the comment is only the number `{}`: type a mark under `mark`, and write 72.75 if \
                 72,75 was split over two cells",
                excerpt(comment)
            ));
        }
        let scale = self.students[index].scale(self.usual_max);
        let as_thousands = |text: &str| {
            let has_three_decimals = regex!(r"^[1-9]\d{0,2}[.,]\d{3}$").is_match(text);
            has_three_decimals.then(|| number(&text.replace([',', '.'], ""))).flatten()
        };
        let mark_in_doubt = mark.filter(|it| as_thousands(it).is_some_and(|it| it <= decision.max));
        let max_in_doubt = max.filter(|it| as_thousands(it).is_some() && decision.max != scale);
        match (mark_in_doubt.or(max_in_doubt), mark) {
            (Some(text), _) => {
                Err(format!("`{text}` could be two numbers: write it as 1000 or as 1.0"))
            }
            (None, None) => self.check_lone_max(max, index),
            (None, Some(_)) => Ok(()),
        }
    }

    /// With no mark beside it, a `max` that triqui did not fill in is a mark in the wrong column.
    fn check_lone_max(&self, max: Option<&str>, index: usize) -> Result<(), String> {
        let student = &self.students[index];
        let scale = student.scale(self.usual_max);
        let filled_in = [Some(scale), Some(self.usual_max), self.ledger.max_of(student)];
        match max.filter(|&text| number(text).is_none() || !filled_in.contains(&number(text))) {
            Some(text) => Err(format!(
                "the max is `{}`, with no mark: type the mark under `mark`, and {scale} under `max`",
                excerpt(text)
            )),
            None => Ok(()),
        }
    }

    /// The file with a row for everyone who handed in. New ones go first if the student `is_waiting`.
    pub fn updated(&self, is_waiting: impl Fn(usize) -> bool) -> Vec<u8> {
        let Decisions { sheet, students, columns: [name_at, id_at, _, _, max_at, _], .. } = self;
        let (header, mut edits) = (&sheet.rows[0], Vec::new());
        let mut lacks_row = students.iter().map(|student| student.hand_in.is_some()).collect_vec();
        for row in &sheet.rows[1..] {
            let Ok(index) = self.student_of(row) else { continue };
            lacks_row[index] = false;
            // The max follows the gradebook, unless the teacher gave a mark out of it.
            let (student, scale) = (&students[index], students[index].scale(self.usual_max));
            if let [_, _, _, None, Some(max), _] = self.cells(row)
                && self
                    .ledger
                    .max_of(student)
                    .is_some_and(|old| old != scale && number(max) == Some(old))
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
            let place = if is_waiting(index) { top } else { bottom };
            edits.push((place..place, sheet.line_end().to_owned() + &row));
        }
        sheet.edited(edits)
    }

    /// In the order of [`TITLES`]. An empty cell is `None`.
    fn cells<'r>(&self, row: &'r [Field]) -> [Option<&'r str>; 6] {
        self.columns.map(|column| Some(&*row.get(column)?.text).filter(|text| !text.is_empty()))
    }

    /// The index of a row's student: by id, with a name that agrees, or else by a unique name.
    fn student_of(&self, row: &[Field]) -> Result<usize, String> {
        let [name, id, ..] = self.cells(row).map(Option::unwrap_or_default);
        let written_name = |student: &Student| spreadsheet_text(&student.name);
        let has_id = |student: &Student| {
            student.id.as_deref().is_some_and(|own| spreadsheet_text(own) == id)
        };
        let is_named = |student: &Student| {
            let in_gradebook = student.row.iter().map(|row| spreadsheet_text(&row.name));
            in_gradebook
                .chain([written_name(student)])
                .any(|own| is_typed_as(&own, name, !id.is_empty()))
        };
        // Anonymous marking ends with the names shown, and the same ids.
        let was_hidden = |student: &Student| {
            student.row.iter().any(|row| is_same_person(name, &row.word_for_a_participant))
        };
        let fits = |student: &Student| {
            if id.is_empty() { written_name(student) == name } else { has_id(student) }
        };
        let mut found = self.students.iter().positions(fits).collect_vec();
        if found.is_empty() && id.is_empty() && !name.is_empty() {
            found = self.students.iter().positions(is_named).collect();
        }
        let shown = excerpt(name);
        match found[..] {
            [index] if name.is_empty() || is_named(&self.students[index]) => Ok(index),
            [index] if was_hidden(&self.students[index]) => Ok(index),
            [index] => {
                let owner = self.students[index].title();
                Err(format!(
                    "it names `{shown}`, but the id is that of {owner}: correct one of them"
                ))
            }
            [] if id.is_empty() && name.is_empty() => Err("it names no student".to_owned()),
            [] if id.is_empty() => Err(format!("no student is called `{shown}`")),
            [] => Err(format!("no student has the id `{}`", excerpt(id))),
            _ => Err(format!(
                "`{shown}` could be several students: give the id, or the name as it is in marks.csv"
            )),
        }
    }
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

/// Whether `typed` is `name`, but for what a spreadsheet may spoil: case, accents, apostrophes and
/// leading zeros. Windows-1252 saves other scripts as `?`, which passes only `beside_an_id`.
fn is_typed_as(name: &str, typed: &str, beside_an_id: bool) -> bool {
    let [name, typed] = [name, typed].map(|text| {
        let plain = without_accents(text).replace('\'', "");
        plain.trim().trim_start_matches('0').nfc().collect_vec()
    });
    let is_alike = |(own, typed): (&char, &char)| {
        own == typed || beside_an_id && *typed == '?' && !own.is_ascii()
    };
    name.len() == typed.len() && name.iter().zip(&typed).all(is_alike)
}
