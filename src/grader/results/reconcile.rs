//! Brings the stored records up to date with this class and with what the teacher has typed, before
//! anyone is marked. It refuses whatever would lose a mark or a decision.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use super::class::Class;
use super::decisions::{self, Decisions};
use super::record::{Records, StudentRecord, Work, key};
use crate::grader::GradeError;
use crate::grader::download::Student;
use crate::grader::mark::check_file;
use crate::text::listed;

/// Returns the titles of the students who were in the last report, and are in no download now.
pub fn reconcile(
    records: &mut Records,
    folder: &Path,
    class: &Class,
) -> Result<Vec<String>, GradeError> {
    let refusal = |problem| GradeError::file(folder, problem);
    let students: HashMap<&String, &Student> =
        class.roster.students.iter().map(|student| (key(student), student)).collect();
    check_gradebook(records, class).map_err(refusal)?;
    drop_groups_that_now_have_members(records, &students, class);
    let absent = absent_students(records, &students, class).map_err(refusal)?;
    if class.forgets {
        let has_work = |key: &String| students.get(key).is_some_and(|it| it.submission.is_some());
        // A row that is still in `decisions.csv` would pass for a new decision without its record.
        records.retain(|key, record| has_work(key) || record.decided.is_some());
    }
    note_what_the_teacher_said(records, &folder.join(decisions::FILE), class)?;
    Ok(absent)
}

/// Fails if leaving out `--gradebook` would give out a mark that the gradebook was holding back.
fn check_gradebook(records: &Records, class: &Class) -> Result<(), String> {
    let held = records.values().filter(|record| record.shown.is_held_by_the_gradebook);
    let held = Vec::from_iter(held.map(|record| &record.title));
    if held.is_empty() || class.gradebook.is_some() || class.forgets {
        return Ok(());
    }
    Err(format!(
        "these students wait because of what is in the gradebook: {}. Give the same --gradebook, \
         or add --forget to mark them without it",
        listed(held, "; ")
    ))
}

/// Without a gradebook, a group is marked as one student. With one, its members take its place, and
/// each mark of theirs has to be confirmed anew.
fn drop_groups_that_now_have_members(
    records: &mut Records,
    students: &HashMap<&String, &Student>,
    class: &Class,
) {
    let in_download: HashSet<String> =
        class.roster.submissions.iter().map(|submission| submission.owner.title()).collect();
    records.retain(|key, record| {
        let is_a_student = students.get(key).is_some_and(|now| now.title() == record.title);
        let is_a_group = in_download.contains(&record.title) && !is_a_student;
        !is_a_group
    });
}

/// Fails if one of them has a mark, unless the teacher has asked to forget them.
fn absent_students(
    records: &Records,
    students: &HashMap<&String, &Student>,
    class: &Class,
) -> Result<Vec<String>, String> {
    let is_absent = |key: &String, record: &StudentRecord| {
        let had_work = record.shown.work != Work::Nothing;
        match students.get(key) {
            Some(student) => had_work && student.submission.is_none(),
            None => had_work || record.shown.mark.is_some(),
        }
    };
    let absent = records.iter().filter(|(key, record)| is_absent(key, record));
    let absent = Vec::from_iter(absent.map(|(_, record)| record));
    let marked = absent.iter().filter(|record| record.shown.mark.is_some());
    let marked = Vec::from_iter(marked.map(|record| &record.title));
    if !marked.is_empty() && !class.forgets {
        return Err(format!(
            "it has marks for students who are not in this run: {}. Give every download of the \
             class and the same --gradebook, name another folder with --out, or add --forget to \
             drop them",
            listed(marked, "; ")
        ));
    }
    Ok(absent.iter().map(|record| record.title.clone()).collect())
}

/// Gives every student a record, with their row of `decisions.csv` and their mark in the gradebook.
fn note_what_the_teacher_said(
    records: &mut Records,
    file: &Path,
    class: &Class,
) -> Result<(), GradeError> {
    if !file.exists() && records.values().any(|record| record.decided.is_some()) {
        return Err(GradeError::file(file, decisions::GONE));
    }
    let Class { roster, scheme, .. } = class;
    let check_picked_file = |student: &Student, picked: &str| match student.submission {
        Some(index) => check_file(&roster.submissions[index], picked),
        None => Err(format!("{} handed in no file", student.title())),
    };
    let decision_rows = Decisions::read(file, class)?
        .checked_rows(records, check_picked_file)
        .map_err(|problem| GradeError::file(file, problem))?;
    for (student, decision_row) in roster.students.iter().zip(decision_rows) {
        let record = records.entry(key(student).clone()).or_default();
        record.title = student.title();
        record.note_decision_row(decision_row);
        if let Some(gradebook_row) = &student.row {
            record.note_gradebook_mark(&gradebook_row.mark);
        }
        let scale = student.scale(scheme.scoring.max);
        if !record.scales.contains(&scale) {
            record.scales.push(scale);
        }
    }
    Ok(())
}
