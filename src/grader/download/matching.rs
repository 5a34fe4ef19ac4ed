//! Matches each submission to its row in the gradebook. A match is certain only if the id and the
//! name both agree.

use itertools::Itertools;

use super::gradebook::{Gradebook, Row};
use super::names::{as_moodle_writes, is_same_person};
use super::platform::{Owner, Platform};
use super::student::{RowMatch, Student};

const ANONYMOUS: &str = "it is anonymous, and Canvas's gradebook has no anonymous ids, so it \
    cannot be filled in: leave out --gradebook, or download again once the names are shown";
const OTHER_ASSIGNMENT: &str = "the students in the gradebook do not match those in the download: is \
    it for another assignment?";
const NO_ROW: &str = "it matches no row of the gradebook";
const DRAFT: &str = "it is a draft that was never submitted";
const CANVAS_GROUP: &str = "its file has a student's id but another name, so it may be a group's";

/// What the names in a download stand for.
#[derive(Clone, Copy)]
enum Names {
    /// Students.
    People,
    /// Groups, which the gradebook names in this column.
    Groups(usize),
    /// Nothing: marking is anonymous, so every name is Moodle's word for a participant.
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
        return Err(format!("it is {title}, and the gradebook must be from the same platform"));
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

/// Works out whether a Moodle download is named by student or by group. A worksheet's headings are
/// in the site's language, so this looks for the column whose cells have the download's names.
/// If those are students, it gives each row its name. `None` if no column has them.
fn name_moodles_rows(owners: &[&Owner], rows: &mut [Row]) -> Option<Names> {
    let first = rows.first()?;
    if owners.iter().all(|owner| is_same_person(&owner.name, &first.word_for_a_participant)) {
        return Some(Names::Anonymous);
    }
    // `max_by_key` takes the last of equals, so going backwards makes that the leftmost column.
    let columns = (0..first.cells.len()).rev();
    let people_column = columns.clone().max_by_key(|&it| count_as_people(owners, rows, it))?;
    // The column of names is no column of groups, even if only the names match, as in the worksheet
    // of another assignment.
    let other_columns = columns.filter(|&column| Some(column) != first.name_column);
    let group_column = other_columns.max_by_key(|&it| count_as_groups(owners, rows, it))?;
    let people = count_as_people(owners, rows, people_column);
    let groups = count_as_groups(owners, rows, group_column);
    let are_groups = match (people, groups) {
        (0, 0) => return None,
        (0, _) => true,
        // One column fits both ways, as when a group's id is by chance that of one of its members.
        // It has groups if at most half of the names also match by id, or if most of its values
        // repeat.
        _ if group_column == people_column => {
            let most_ids_do_not_match = 2 * people <= groups;
            most_ids_do_not_match || has_mostly_shared_values(rows, group_column)
        }
        _ => groups > people,
    };
    if are_groups {
        return Some(Names::Groups(group_column));
    }
    for row in rows {
        row.name = row.cells[people_column].clone();
    }
    Some(Names::People)
}

/// How many owners have a row with their id, and their name in `column`.
fn count_as_people(owners: &[&Owner], rows: &[Row], column: usize) -> usize {
    let has_name = |owner: &Owner, row: &Row| {
        if row.name_column == Some(column) {
            is_same_person(&owner.name, &row.cells[column])
        } else {
            // This may be the column of groups, where `C++` and `C#` are different names.
            as_moodle_writes(&owner.name) == as_moodle_writes(&row.cells[column])
        }
    };
    let agrees =
        |owner: &Owner, row: &Row| owner.id.as_ref() == Some(&row.id) && has_name(owner, row);
    owners.iter().filter(|owner| rows.iter().any(|row| agrees(owner, row))).count()
}

/// How many owners have their name anywhere in `column`.
fn count_as_groups(owners: &[&Owner], rows: &[Row], column: usize) -> usize {
    let groups = rows.iter().map(|row| as_moodle_writes(&row.cells[column])).counts();
    owners.iter().filter(|owner| groups.contains_key(&as_moodle_writes(&owner.name))).count()
}

/// A group's name is in several rows, and a person's most often in one.
fn has_mostly_shared_values(rows: &[Row], column: usize) -> bool {
    let counts = rows.iter().map(|row| &row.cells[column]).counts();
    counts.values().filter(|&&count| count == 1).count() * 2 < rows.len()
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

/// The members of a Moodle group. They are found by the group's name, since its id is no student's.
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

/// Where several submissions have one id, only a single certain match keeps the row.
fn with_one_claim_on_each_row(students: Vec<Student>) -> Vec<Student> {
    let row_id = |student: &Student| student.row.as_ref().map(|row| row.id.clone());
    let is_certain = |student: &Student| matches!(student.row_match, RowMatch::Certain);
    let claims = students.iter().filter_map(row_id).counts();
    let certain_claims = students.iter().filter(|it| is_certain(it)).filter_map(row_id).counts();
    let settled = |student: Student| {
        let keeps_its_row = row_id(&student)
            .is_none_or(|id| claims[&id] == 1 || is_certain(&student) && certain_claims[&id] == 1);
        if keeps_its_row {
            return student;
        }
        let name = student.title();
        without_row(Student { name, id: None, ..student }, "another submission has the same id")
    };
    students.into_iter().map(settled).collect()
}
