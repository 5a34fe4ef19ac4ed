//! A student, with their submission and their row of the gradebook.

use super::gradebook::Row;
use super::names::title;

#[derive(Clone, Default)]
pub struct Student {
    pub name: String,
    /// The platform's id for the student.
    pub id: Option<String>,
    /// An index into the roster's submissions. The members of a group share one.
    pub submission: Option<usize>,
    /// The group's name, if it was the group that handed in.
    pub group: Option<String>,
    pub is_late: bool,
    pub row: Option<Row>,
    pub row_match: RowMatch,
}

/// How surely a submission's mark belongs in the student's row of the gradebook.
#[derive(Clone, Default)]
pub enum RowMatch {
    /// The id and the name agree, or there is no gradebook.
    #[default]
    Certain,
    /// The row is probably right. The mark is only proposed, for this reason.
    Doubtful(String),
    /// No row is known to be right, for this reason. It takes a decision of the teacher's.
    Failed(String),
}

impl Student {
    pub(super) fn of_row(row: &Row) -> Student {
        let name = if row.name.is_empty() { "Participant" } else { &row.name }.to_owned();
        Student { name, id: Some(row.id.clone()), row: Some(row.clone()), ..Student::default() }
    }

    /// The name and the id, ready to show.
    pub fn title(&self) -> String {
        title(&self.name, self.id.as_deref())
    }

    /// The gradebook's maximum for this student, or else `usual`.
    pub fn scale(&self, usual: f64) -> f64 {
        self.row.as_ref().map_or(usual, |row| row.maximum)
    }
}
