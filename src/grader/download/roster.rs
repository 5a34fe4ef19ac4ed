//! The class: each student, with their submission and their row of the gradebook.

use std::collections::HashSet;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::gradebook::Gradebook;
use super::item::Item;
use super::layout::{self, Layout};
use super::matching;
use super::platform::{PLAIN, Platform};
use super::student::Student;
use super::submission::Submission;
use crate::grader::GradeError;
use crate::text::{self, listed, printable};

pub struct Roster {
    pub platform: &'static Platform,
    pub submissions: Vec<Submission>,
    /// Those who handed in, and then those in the gradebook who did not, each in order of name.
    pub students: Vec<Student>,
    /// The items that are nobody's.
    pub ignored: Vec<String>,
}

impl Roster {
    /// The class in these downloads, each a zip or a folder. There is at least one.
    pub fn read(
        downloads: &[PathBuf],
        chosen: Option<&Platform>,
        gradebook: Option<&Gradebook>,
    ) -> Result<Roster, GradeError> {
        let read = |path: &PathBuf| {
            let items = items_in(path).map_err(|error| GradeError::file(path, error))?;
            Roster::of_download(items, !path.is_dir(), chosen, gradebook)
                .map_err(|problem| GradeError::file(path, problem))
        };
        let [first, others @ ..] = downloads else { return Err(GradeError::new("no download")) };
        let mut roster = read(first)?;
        for path in others {
            roster.join(read(path)?).map_err(|problem| GradeError::file(path, problem))?;
        }
        roster.find_students(gradebook).map_err(|problem| GradeError::file(first, problem))?;
        Ok(roster)
    }

    /// The submissions of one download, with no students yet.
    pub(super) fn of_download(
        mut items: Vec<Item>,
        is_a_zip: bool,
        chosen: Option<&Platform>,
        gradebook: Option<&Gradebook>,
    ) -> Result<Roster, String> {
        // macOS leaves a `._NAME` beside each file that it copies.
        let metadata_files = items.extract_if(.., |item| item.name.starts_with("._")).collect_vec();
        let Layout { platform, owners, .. } = layout::decide(&items, chosen, gradebook)?;
        let (mut submissions, mut ignored) = Submission::latest(items, owners);
        ignored.extend(metadata_files.into_iter().map(|item| item.name));
        let is_plain = platform.name == PLAIN.name;
        submissions.iter_mut().for_each(|submission| submission.may_be_a_section = is_plain);
        if submissions.is_empty() {
            return Err("it holds no submissions".to_owned());
        } else if is_a_zip && is_plain && chosen.is_none() {
            let students =
                listed(submissions.iter().map(|submission| &submission.owner.name), "; ");
            return Err(format!(
                "it is no download of a platform that triqui knows. With --platform plain its \
                 students would be: {students}. If those are not your students, unpack it and make \
                 one folder for each"
            ));
        }
        Ok(Roster { platform, submissions, students: Vec::new(), ignored })
    }

    /// Adds another download's submissions.
    fn join(&mut self, other: Roster) -> Result<(), String> {
        if other.platform.name != self.platform.name {
            let (own, first) = (other.platform.title, self.platform.title);
            return Err(format!(
                "it is {own}, but the first is {first}: mark each in a run of its own"
            ));
        }
        let key =
            |Submission { owner, .. }: &Submission| owner.id.clone().unwrap_or(owner.name.clone());
        let earlier = self.submissions.len();
        for submission in other.submissions {
            match self.submissions[..earlier].iter().find(|known| key(known) == key(&submission)) {
                None => self.submissions.push(submission),
                // A platform puts a student who is in two sections in both downloads.
                Some(known)
                    if !known.may_be_a_section
                        && known.fingerprint() == submission.fingerprint() => {}
                Some(_) => {
                    return Err(format!(
                        "{} is in an earlier download too: keep one of the two, or rename one if \
                         they are two students",
                        printable(&submission.owner.name)
                    ));
                }
            }
        }
        self.ignored.extend(other.ignored);
        Ok(())
    }

    /// Makes the students: one for each submission, or with a gradebook for each member of its group.
    pub(super) fn find_students(&mut self, gradebook: Option<&Gradebook>) -> Result<(), String> {
        let owners = self.submissions.iter().map(|submission| &submission.owner).collect_vec();
        let (students, rows) = matching::students(&owners, self.platform, gradebook)?;
        let present: HashSet<_> = students.iter().flat_map(|it| &it.row).map(|it| &it.id).collect();
        let absent = rows.iter().filter(|row| !present.contains(&row.id));
        let absent = absent.map(Student::of_row).collect();
        self.students = [students, absent].concat();
        self.students.sort_by_cached_key(|it| {
            (it.submission.is_none(), it.name.to_lowercase(), it.id.clone())
        });
        Ok(())
    }

    /// The names of the downloads, for a title.
    pub fn title_of(downloads: &[PathBuf]) -> String {
        downloads
            .iter()
            .map(|path| text::name(path.file_name().unwrap_or(path.as_ref())))
            .join(", ")
    }
}

/// The items at the top of a download. If there is just one folder, the class may be inside it.
/// That folder is opened if the download is a zip, or if a platform named the entries in it.
fn items_in(path: &Path) -> io::Result<Vec<Item>> {
    let kind = path.metadata()?.file_type();
    let mut items = if kind.is_dir() {
        Item::on_disk(path.to_owned(), kind).children()?
    } else {
        Item::all_in_zip(File::open(path)?)
            .map_err(|error| io::Error::other(format!("expected a zip or a folder: {error}")))?
    };
    if let Ok(only) = items.iter().positions(|item| !item.is_not_a_program()).exactly_one()
        && items[only].is_folder()
        && layout::students_named_by_a_platform(&items) == 0
    {
        let inside = items[only].children()?;
        if !kind.is_dir() || layout::students_named_by_a_platform(&inside) > 0 {
            items.splice(only..=only, inside);
        }
    }
    Ok(items)
}
