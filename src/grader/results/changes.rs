//! What has changed since the last run: it is listed in the summary, or refused if it loses
//! something.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::class::Class;
use super::record::{Records, ScaledMark, StudentRecord, Work, key};
use crate::grader::download::Student;
use crate::grader::report::StudentResult;
use crate::grader::report::summary::{Priority, Summary};
use crate::text::listed;

/// The titles of those whose work the last report shows, and who are in no download now. It fails
/// if that would take a mark out of the results, unless the teacher has asked to forget them.
pub fn absent_students(records: &mut Records, class: &Class) -> Result<Vec<String>, String> {
    let students: HashMap<&String, &Student> =
        class.roster.students.iter().map(|it| (key(it), it)).collect();
    // Once there is a gradebook, a group's members take the place of the group.
    let owners = class.roster.submissions.iter().map(|submission| &submission.owner);
    let owners =
        owners.map(|it| Student { name: it.name.clone(), id: it.id.clone(), ..Student::default() });
    let owners: HashSet<String> = owners.map(|owner| owner.title()).collect();
    records.retain(|key, record| {
        let is_a_student = students.get(key).is_some_and(|now| now.title() == record.title);
        is_a_student || !owners.contains(&record.title)
    });

    let has_work = |key: &String| students.get(key).is_some_and(|now| now.submission.is_some());
    let is_absent = |(key, record): &(&String, &StudentRecord)| {
        if students.contains_key(key) {
            !has_work(key) && record.shown.work != Work::Nothing
        } else {
            record.shown.mark.is_some() || record.shown.work != Work::Nothing
        }
    };
    let absent = Vec::from_iter(records.iter().filter(is_absent).map(|(_, record)| record));
    let marked =
        Vec::from_iter(absent.iter().filter(|it| it.shown.mark.is_some()).map(|it| &it.title));
    if !marked.is_empty() && !class.forgets {
        return Err(format!(
            "it has marks for students who are not in this run: {}. Give every download of the \
             class and the same --gradebook, name another folder with --out, or add --forget to \
             drop them",
            listed(marked, "; ")
        ));
    }
    let titles = absent.iter().map(|record| record.title.clone()).collect();
    if class.forgets {
        // A row that is still in `decisions.csv` would pass for a new decision without its record.
        records.retain(|key, record| has_work(key) || record.decided.is_some());
    }
    Ok(titles)
}

/// Fails if leaving out `--gradebook` would give out a mark that the gradebook was holding back.
pub fn check_gradebook(records: &Records, class: &Class) -> Result<(), String> {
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

pub fn list_options(
    before: &BTreeMap<String, String>,
    now: &BTreeMap<String, String>,
    summary: &mut Summary,
) {
    let shown = |values: Option<&String>| match values.map(String::as_str) {
        None => "not given".to_owned(),
        Some("") => "given".to_owned(),
        Some(values) => values.to_owned(),
    };
    for name in before.keys().chain(now.keys()).filter(|&name| before.get(name) != now.get(name)) {
        let change = format!("was {}, now {}", shown(before.get(name)), shown(now.get(name)));
        summary.list(Priority::Change, "Options that have changed", &[name, &change]);
    }
}

/// Both marks are given on the gradebook's scale.
pub fn list_mark(before: &StudentRecord, now: &StudentResult, summary: &mut Summary) {
    let (earlier, scale) = (before.shown.mark, now.scale());
    let is_new_to_the_report = earlier.is_none() && before.shown.work == Work::Nothing;
    let is_the_same = earlier.map(|it| it.mark) == now.mark(earlier.map_or(scale, |it| it.max));
    if !is_new_to_the_report && !is_the_same {
        let rescaled = |ScaledMark { mark, max }| (mark / max * scale * 100.0).round() / 100.0;
        let [was, is] = [earlier.map(rescaled), now.mark(scale)]
            .map(|mark| mark.map_or("waiting".to_owned(), |mark| format!("{mark} of {scale}")));
        summary.list(
            Priority::Change,
            "Marks that have changed",
            &[&now.name(), &format!("was {was}, now {is}")],
        );
    }
}
