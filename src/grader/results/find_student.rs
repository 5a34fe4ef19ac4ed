//! Which student a row of `decisions.csv` is about.

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use crate::grader::download::{Student, is_same_person, without_accents};
use crate::grader::report::csv::spreadsheet_text;
use crate::text::excerpt;

/// The student's index: by id, with a name that agrees, or else by a unique name.
pub fn find_student(students: &[Student], name: &str, id: &str) -> Result<usize, String> {
    let written_name = |student: &Student| spreadsheet_text(&student.name);
    let has_id =
        |student: &Student| student.id.as_deref().is_some_and(|own| spreadsheet_text(own) == id);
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
    let mut found = students.iter().positions(fits).collect_vec();
    if found.is_empty() && id.is_empty() && !name.is_empty() {
        found = students.iter().positions(is_named).collect();
    }
    let shown = excerpt(name);
    match found[..] {
        [index] if name.is_empty() || is_named(&students[index]) => Ok(index),
        [index] if was_hidden(&students[index]) => Ok(index),
        [index] => {
            let owner = students[index].title();
            Err(format!("it names `{shown}`, but the id is that of {owner}: correct one of them"))
        }
        [] if id.is_empty() && name.is_empty() => Err("it names no student".to_owned()),
        [] if id.is_empty() => Err(format!("no student is called `{shown}`")),
        [] => Err(format!("no student has the id `{}`", excerpt(id))),
        _ => Err(format!(
            "`{shown}` could be several students: give the id, or the name as it is in marks.csv"
        )),
    }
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
