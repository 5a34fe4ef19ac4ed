//! Whose row in the gradebook a hand-in is. The proof is that the id and the name both agree.

use itertools::Itertools;

use super::gradebook::{Gradebook, Row};
use super::names::{as_moodle_writes, is_same_person};
use super::platform::{Owner, Platform};
use super::student::{RowMatch, Student};

const ANONYMOUS: &str = "it is anonymous, and Canvas's gradebook has no anonymous ids, so it \
    cannot be filled in: leave out --gradebook, or download again once the names are shown";
const OTHER_ASSIGNMENT: &str = "no column of the gradebook has the download's names beside their \
    ids, or its groups: is it for another assignment?";
const NO_ROW: &str = "it matches no row of the gradebook";
const DRAFT: &str = "it is a draft that was never submitted";
const CANVAS_GROUP: &str = "its file has a student's id but not their name, as a group's does";

/// What a download's names are, in the gradebook.
#[derive(Clone, Copy)]
enum Names {
    /// Students', as in each row's `name`.
    People,
    /// Groups', as in this column.
    Groups(usize),
    /// Moodle's word for a participant.
    Anonymous,
}

/// The students behind `owners`, and all the gradebook's rows with their names.
pub fn students(
    owners: &[&Owner],
    platform: &Platform,
    gradebook: Option<&Gradebook>,
) -> Result<(Vec<Student>, Vec<Row>), String> {
    let unmatched = owners.iter().enumerate().map(|(index, owner)| Student {
        name: owner.name.clone(),
        id: owner.id.clone(),
        submission: Some(index),
        is_late: owner.is_late,
        ..Student::default()
    });
    let Some(gradebook) = gradebook else { return Ok((unmatched.collect(), Vec::new())) };
    if platform.name != gradebook.platform {
        let title = platform.title;
        return Err(format!("it is {title}, so it has no ids that this gradebook could match"));
    } else if owners.iter().any(|owner| owner.is_anonymous) {
        return Err(ANONYMOUS.to_owned());
    }
    let is_canvas = platform.name == "canvas";
    let mut rows = gradebook.rows.clone();
    let names = if is_canvas { Some(Names::People) } else { name_moodles_rows(owners, &mut rows) };
    let names = names.ok_or(OTHER_ASSIGNMENT)?;
    let mut students = Vec::new();
    for (student, owner) in unmatched.zip(owners) {
        match (names, &owner.doubt) {
            (_, Some(doubt)) => students.push(without_row(Student { id: None, ..student }, doubt)),
            (Names::Groups(column), _) => students.extend(members(student, owners, &rows, column)),
            _ => students.push(with_own_row(student, &rows, names, is_canvas)),
        }
    }
    if students.iter().all(|student| student.row.is_none() && student.id.is_some()) {
        return Err(OTHER_ASSIGNMENT.to_owned());
    }
    Ok((with_one_claim_on_each_row(students), rows))
}

/// Finds by their contents which column has the download's names, and gives each row its name.
/// `None` if no column has them.
fn name_moodles_rows(owners: &[&Owner], rows: &mut [Row]) -> Option<Names> {
    let beside_ids = |column: usize| {
        // Any other column may be the groups', where a sign tells `C++` from `C#`.
        let has_name = |owner: &Owner, row: &Row| {
            if row.name_column == Some(column) {
                is_same_person(&owner.name, &row.cells[column])
            } else {
                as_moodle_writes(&owner.name) == as_moodle_writes(&row.cells[column])
            }
        };
        let agrees =
            |owner: &Owner, row: &Row| owner.id.as_ref() == Some(&row.id) && has_name(owner, row);
        owners.iter().filter(|owner| rows.iter().any(|row| agrees(owner, row))).count()
    };
    let as_groups = |column: usize| {
        let groups = rows.iter().map(|row| as_moodle_writes(&row.cells[column])).counts();
        owners.iter().filter(|owner| groups.contains_key(&as_moodle_writes(&owner.name))).count()
    };
    let first = rows.first()?;
    let columns = (0..first.cells.len()).rev();
    let people = columns.clone().max_by_key(|&column| beside_ids(column))?;
    // Another assignment's worksheet has the same names with other ids, and they are no groups.
    let groups =
        columns.filter(|&it| Some(it) != first.name_column).max_by_key(|&it| as_groups(it))?;
    let is_hidden = |owner: &&Owner| is_same_person(&owner.name, &first.word_for_a_participant);
    // A group's id may happen to be a member's. Most people's names occur once.
    let is_shared = |column: usize| {
        let counts = rows.iter().map(|row| &row.cells[column]).counts();
        counts.values().filter(|&&count| count == 1).count() * 2 < rows.len()
    };
    let names = match (beside_ids(people), as_groups(groups)) {
        _ if owners.iter().all(is_hidden) => Names::Anonymous,
        (0, 0) => return None,
        (0, _) => Names::Groups(groups),
        (by_id, by_group) if groups == people && (is_shared(groups) || 2 * by_id <= by_group) => {
            Names::Groups(groups)
        }
        (by_id, by_group) if groups != people && by_group > by_id => Names::Groups(groups),
        _ => Names::People,
    };
    if let Names::People = names {
        rows.iter_mut().for_each(|row| row.name = row.cells[people].clone());
    }
    Some(names)
}

fn with_own_row(student: Student, rows: &[Row], names: Names, is_canvas: bool) -> Student {
    let is_named =
        |row: &&Row| matches!(names, Names::Anonymous) || is_same_person(&student.name, &row.name);
    let with_id = rows.iter().filter(|row| student.id.as_ref() == Some(&row.id));
    let Some(row) = with_id.find_or_first(is_named) else { return without_row(student, NO_ROW) };
    let row_match = if is_named(&row) {
        match_of_row(row)
    } else if is_canvas && !rows.iter().any(|other| is_named(&other)) {
        let group = Some(student.name.clone());
        let row_match = RowMatch::Doubtful(CANVAS_GROUP.to_owned());
        return Student { group, row: Some(row.clone()), row_match, ..student };
    } else {
        let Row { id, name, .. } = row;
        RowMatch::Failed(format!(
            "the gradebook has {name} for the id {id}: a mark that you type goes there"
        ))
    };
    Student {
        is_late: student.is_late || row.is_late(),
        row: Some(row.clone()),
        row_match,
        ..student
    }
}

/// The members of a Moodle group. Its id says nothing of the participant who has the same number.
fn members(group: Student, owners: &[&Owner], rows: &[Row], column: usize) -> Vec<Student> {
    let is_its_name = |name: &str| as_moodle_writes(name) == as_moodle_writes(&group.name);
    let members = rows.iter().filter(|row| is_its_name(&row.cells[column])).collect_vec();
    let namesakes = owners.iter().filter(|owner| is_its_name(&owner.name)).count();
    let submission = group.submission;
    let unmatched = |reason| {
        let name = format!("{} {}", group.name, group.id.as_deref().unwrap_or_default());
        vec![without_row(
            Student { name: name.trim().to_owned(), submission, ..Student::default() },
            reason,
        )]
    };
    if members.is_empty() {
        return unmatched(NO_ROW);
    } else if namesakes > 1 || !members.iter().map(|row| &row.cells[column]).all_equal() {
        return unmatched("two groups have this name: rename one in Moodle, and download again");
    }
    let member = |row: &Row| Student {
        submission,
        group: Some(row.cells[column].clone()),
        is_late: row.is_late(),
        row_match: match_of_row(row),
        ..Student::of_row(row)
    };
    members.into_iter().map(member).collect()
}

fn match_of_row(row: &Row) -> RowMatch {
    if row.is_draft() { RowMatch::Doubtful(DRAFT.to_owned()) } else { RowMatch::Certain }
}

fn without_row(student: Student, reason: &str) -> Student {
    Student { row: None, row_match: RowMatch::Failed(reason.to_owned()), ..student }
}

/// Where several hand-ins have one id, the row is only for one whose name agrees.
fn with_one_claim_on_each_row(students: Vec<Student>) -> Vec<Student> {
    let is_sure = |student: &Student| matches!(student.row_match, RowMatch::Certain);
    let claims = students.iter().filter_map(|it| Some((it.row.as_ref()?.id.clone(), is_sure(it))));
    let claims = claims.into_group_map();
    let settled = |student: Student| match student.row.as_ref().map(|row| &claims[&row.id]) {
        Some(all)
            if all.len() > 1
                && !(is_sure(&student) && all.iter().filter(|&&it| it).count() == 1) =>
        {
            let name = student.title();
            without_row(Student { name, id: None, ..student }, "another hand-in has the same id")
        }
        _ => student,
    };
    students.into_iter().map(settled).collect()
}
