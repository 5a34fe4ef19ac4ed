//! `decisions.csv`, in which the teacher has the last word. triqui only adds to it.

use std::{
    collections::{BTreeMap, HashSet},
    mem,
    path::Path,
};

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use super::fingerprint;
use crate::{
    grade::{
        GradeError,
        download::{
            Student,
            gradebook::{
                number,
                sheet::{self, BOM, Field, Sheet},
            },
        },
        mark::outcome::Decision,
        report::spreadsheet_text,
    },
    text::excerpt,
};

pub const FILE: &str = "decisions.csv";
const TITLES: [&str; 6] = ["student", "id", "file", "mark", "max", "comment"];

pub struct Decisions {
    sheet: Sheet,
    /// The column of each of [`TITLES`].
    columns: [usize; 6],
    /// Nobody has typed anything in it.
    pub is_blank: bool,
}

/// What earlier runs saw of each student, by [`key`].
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct History(BTreeMap<String, Past>);

#[derive(Clone, Serialize, Deserialize)]
struct Past {
    title: String,
    /// The fingerprint of the submission.
    handed_in: String,
    /// What triqui filled in, as against what a teacher may have typed.
    max: f64,
    /// The fingerprints of the decision, and of the submission that it was about.
    decided: Option<(String, String)>,
}

impl History {
    /// Forgets everyone else, and gives their titles.
    pub fn keep_only<'s>(&mut self, students: impl Iterator<Item = &'s Student>) -> Vec<String> {
        let keys: HashSet<String> = students.map(key).collect();
        let (kept, gone): (_, BTreeMap<_, _>) =
            mem::take(&mut self.0).into_iter().partition(|(key, _)| keys.contains(key));
        self.0 = kept;
        gone.into_values().map(|past| past.title).collect()
    }

    /// Notes this run, and tells whether `decision` was about another submission than `handed_in`.
    pub fn note(
        &mut self,
        student: &Student,
        max: f64,
        handed_in: &str,
        decision: Option<&Decision>,
    ) -> bool {
        let past = self.0.remove(&key(student));
        let decided = decision.map(|Decision { file, mark, comment, .. }| {
            // A spreadsheet may spoil a comment's accents, which makes it no new decision.
            let decision =
                fingerprint::of(format!("{:?}", (file, mark, comment.as_deref().map(skeleton))));
            match past {
                Some(Past { decided: Some(decided), .. }) if decided.0 == decision => decided,
                past => (decision, past.map_or(handed_in.to_owned(), |past| past.handed_in)),
            }
        });
        let is_outdated = decided.as_ref().is_some_and(|(_, about)| about != handed_in);
        self.0.insert(
            key(student),
            Past { title: student.title(), handed_in: handed_in.to_owned(), max, decided },
        );
        is_outdated
    }
}

impl Decisions {
    /// A file that does not exist has no rows, and nor has one with the fingerprint `blank`.
    pub fn read(path: &Path, blank: Option<&String>) -> Result<Decisions, GradeError> {
        let file = if path.exists() { Some(sheet::read(path)?) } else { None };
        let file = file.filter(|file| Some(&fingerprint::of(file)) != blank);
        let is_blank = file.is_none();
        let file = file.unwrap_or_else(|| format!("{BOM}{}\n", TITLES.join(",")).into_bytes());
        Decisions::parse(&file, is_blank).map_err(|problem| GradeError::file(path, problem))
    }

    fn parse(file: &[u8], is_blank: bool) -> Result<Decisions, String> {
        let places = |row: &[Field], title: &str| -> Vec<usize> {
            (0..row.len()).filter(|&at| row[at].text.eq_ignore_ascii_case(title)).collect()
        };
        let is_header = |row: &[Field]| {
            TITLES.iter().filter(|title| !places(row, title).is_empty()).nth(1).map(drop)
        };
        let (sheet, ()) = Sheet::with_header(file, is_header)
            .ok_or_else(|| format!("expected CSV with the columns {}", TITLES.join(", ")))?;
        let (header, mut columns) = (&sheet.rows[0], [0; 6]);
        for (column, title) in columns.iter_mut().zip(TITLES) {
            let [only] = places(header, title)[..] else {
                return Err(format!(
                    "line {}: expected one column called `{title}`",
                    sheet.line_of(&header[0])
                ));
            };
            *column = only;
        }
        for row in &sheet.rows {
            if let Some(field) = row.iter().find(|field| sheet.is_left_open(field)) {
                return Err(format!(
                    "line {}: a quote is opened, and does not end with its cell",
                    sheet.line_of(field)
                ));
            } else if row.len() > header.len() {
                let (line, separator) = (sheet.line_of(&row[0]), sheet.separator);
                return Err(format!(
                    "line {line}: it has more cells than the header: put quotes around a cell that holds `{separator}`"
                ));
            }
        }
        Ok(Decisions { sheet, columns, is_blank })
    }

    /// Each student's decision. `check_file` says why a file cannot be a student's program.
    pub fn of(
        &self,
        students: &[Student],
        usual_max: f64,
        check_file: impl Fn(&Student, &str) -> Result<(), String>,
    ) -> Result<Vec<Option<Decision>>, String> {
        let mut decisions = vec![None; students.len()];
        for row in &self.sheet.rows[1..] {
            let [_, _, file, mark, max, comment] =
                self.cells(row).map(|text| Some(text).filter(|text| !text.is_empty()));
            if file.or(mark).or(comment).is_none() {
                continue;
            }
            let at_line =
                |problem: String| format!("line {}: {problem}", self.sheet.line_of(&row[0]));
            let index = self.whose(row, students).map_err(at_line)?;
            let student = &students[index];
            let max = max.map_or(Ok(student.scale(usual_max)), |text| {
                let max = number(text).filter(|&max| max > 0.0);
                max.ok_or_else(|| {
                    at_line(format!("the max is `{}`: expected a number above 0", excerpt(text)))
                })
            })?;
            let mark = mark.map(|text| {
                let mark = number(text).filter(|&mark| mark <= max);
                mark.ok_or_else(|| {
                    at_line(format!(
                        "the mark is `{}`: expected a number from 0 to {max}",
                        excerpt(text)
                    ))
                })
            });
            let (file, comment) = (file.map(String::from), comment.map(String::from));
            file.iter().try_for_each(|file| check_file(student, file)).map_err(at_line)?;
            if decisions[index]
                .replace(Decision { file, mark: mark.transpose()?, max, comment })
                .is_some()
            {
                return Err(at_line(format!(
                    "{} has a decision on an earlier line too",
                    student.title()
                )));
            }
        }
        Ok(decisions)
    }

    /// The file with a row for each of `students`. New ones go first if they `need_review`.
    pub fn updated(
        &self,
        students: &[Student],
        need_review: impl Fn(usize) -> bool,
        usual_max: f64,
        earlier: &History,
    ) -> Vec<u8> {
        let (Sheet { rows, separator, .. }, mut edits) = (&self.sheet, Vec::new());
        let [name_at, id_at, _, _, max_at, _] = self.columns;
        let mut has_row = vec![false; students.len()];
        for row in &rows[1..] {
            let Ok(index) = self.whose(row, students) else { continue };
            has_row[index] = true;
            // A mark keeps the max that it was given out of.
            let ([.., mark, max, _], scale) = (self.cells(row), students[index].scale(usual_max));
            let filled_in = earlier.0.get(&key(&students[index])).map(|past| past.max);
            if mark.is_empty()
                && filled_in.is_some_and(|old| old != scale && number(max) == Some(old))
            {
                edits.push(self.sheet.replacing(&row[max_at], &scale.to_string()));
            }
        }
        let line_end = self.sheet.line_end();
        let (first, last): (Vec<_>, Vec<_>) =
            (0..students.len()).filter(|&at| !has_row[at]).partition(|&at| need_review(at));
        for (indices, after) in [(first, rows.first()), (last, rows.last())] {
            let end = after.and_then(|row| row.last()).map_or(0, |field| field.span.end);
            edits.extend(indices.into_iter().map(|index| {
                let (student, mut cells) = (&students[index], vec![String::new(); rows[0].len()]);
                cells[name_at] = self.sheet.cell(&spreadsheet_text(&student.name));
                cells[id_at] =
                    self.sheet.cell(&spreadsheet_text(student.id.as_deref().unwrap_or_default()));
                cells[max_at] = student.scale(usual_max).to_string();
                (end..end, line_end.to_owned() + &cells.join(&separator.to_string()))
            }));
        }
        self.sheet.edited(edits)
    }

    fn cells<'r>(&self, row: &'r [Field]) -> [&'r str; 6] {
        self.columns.map(|column| row.get(column).map_or("", |field| &field.text))
    }

    /// The id tells, and the name must agree with it. With no id, the name must be one student's.
    fn whose(&self, row: &[Field], students: &[Student]) -> Result<usize, String> {
        let [name, id, ..] = self.cells(row);
        let such_as = |is_so: &dyn Fn(&Student) -> bool| -> Vec<usize> {
            (0..students.len()).filter(|&index| is_so(&students[index])).collect()
        };
        let has_id = |student: &Student| {
            student.id.as_deref().is_some_and(|own| spreadsheet_text(own) == id)
        };
        let is_named =
            |student: &Student| skeleton(&spreadsheet_text(&student.name)) == skeleton(name);
        let mut found = such_as(&|student| {
            if id.is_empty() { spreadsheet_text(&student.name) == name } else { has_id(student) }
        });
        if found.is_empty() && id.is_empty() && !name.is_empty() {
            found = such_as(&is_named);
        }
        match found[..] {
            [index] if name.is_empty() || is_named(&students[index]) => Ok(index),
            [index] => Err(format!(
                "it names `{}`, but the id is that of {}",
                excerpt(name),
                students[index].title()
            )),
            [] if id.is_empty() => Err(format!("no student is called `{}`", excerpt(name))),
            [] => Err(format!("no student has the id `{}`", excerpt(id))),
            _ => Err(format!(
                "`{}` could be several students: give the id, or the name as it is in marks.csv",
                excerpt(name)
            )),
        }
    }
}

fn key(student: &Student) -> String {
    student.id.clone().unwrap_or_else(|| student.name.clone())
}

/// What is left of a text however a spreadsheet saves it. Windows-1252 has `?` for any other
/// script, and a number loses its first zeros.
fn skeleton(text: &str) -> String {
    let plain =
        text.nfd().filter(|&c| !unicode_normalization::char::is_combining_mark(c) && c != '\'');
    let plain: String =
        plain.map(|c| if c.is_ascii() { c.to_ascii_lowercase() } else { '?' }).collect();
    plain.trim().trim_start_matches('0').to_owned()
}
