//! Writes the result files. As each student is marked, their fragment of each file is saved on
//! disk, so that memory does not grow with the class. At the end the fragments are joined.
//!
//! Throughout, a student is an index into the roster's students.

use std::collections::{BTreeMap, HashSet};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::PathBuf;

use itertools::Itertools;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::class::Class;
use super::folder::{Draft, Folder, JSON, PAGE};
use super::uploads::Upload;
use crate::grader::GradeError;
use crate::grader::download::sheet::BOM;
use crate::grader::download::{Student, safe_file_name};
use crate::grader::report::summary::Summary;
use crate::grader::report::{StudentResult, csv, feedback, json, page};

const MARKS: &str = "marks.csv";
const GRADEBOOK: &str = "gradebook.csv";
const UPLOADS: &str = "feedback.zip";
/// Leaves room for an id within the usual limit of 255 bytes.
const NAME_BYTES: usize = 160;

/// One student's share of a result file.
#[derive(Clone, Copy, Debug)]
enum Fragment {
    Feedback,
    /// The feedback without what is only for this member.
    GroupFeedback,
    Json,
    Csv,
    /// The student's row in the page's table.
    Row,
    /// The student's card on the page, among those who wait.
    Card,
}

pub struct Fragments<'a> {
    class: &'a Class,
    students: &'a [Student],
    feedback_files: Vec<String>,
    /// The folder that has the fragments.
    place: PathBuf,
    finished: BTreeMap<usize, Finished>,
}

struct Finished {
    is_waiting: bool,
    has_a_decision: bool,
    mark_to_write: Option<f64>,
}

impl<'a> Fragments<'a> {
    /// Fails if a result file was edited.
    pub fn new(class: &'a Class, folder: &Folder) -> Result<Fragments<'a>, GradeError> {
        let students = &class.roster.students;
        let feedback_files = feedback_files(students);
        let names = [JSON, MARKS, GRADEBOOK, UPLOADS, PAGE].into_iter();
        folder.check_unedited(names.chain(feedback_files.iter().map(String::as_str)).collect())?;
        let place = folder.drafts.path().to_owned();
        let fragments =
            Fragments { class, students, feedback_files, place, finished: BTreeMap::new() };
        for (index, student) in students.iter().enumerate() {
            fragments.save(index, Fragment::Row, page::row(student, None).into_string())?;
        }
        Ok(fragments)
    }

    pub fn add(
        &mut self,
        index: usize,
        result: &StudentResult,
        mark_to_write: Option<f64>,
    ) -> Result<(), GradeError> {
        self.save(
            index,
            Fragment::Feedback,
            feedback::plain_text(result, feedback::Reader::Student),
        )?;
        self.save(index, Fragment::GroupFeedback, feedback::for_a_group(result))?;
        self.save(index, Fragment::Json, json::row(result))?;
        self.save(index, Fragment::Csv, csv::row(result))?;
        self.save(
            index,
            Fragment::Row,
            page::row(&self.students[index], Some(result)).into_string(),
        )?;
        self.save(index, Fragment::Card, page::card(result).into_string())?;
        let finished = Finished {
            is_waiting: result.is_waiting(),
            has_a_decision: result.decision.is_some(),
            mark_to_write,
        };
        self.finished.insert(index, finished);
        Ok(())
    }

    /// How many students are finished.
    pub fn count(&self) -> usize {
        self.finished.len()
    }

    pub fn is_waiting(&self, index: usize) -> bool {
        self.finished.get(&index).is_some_and(|student| student.is_waiting)
    }

    /// Drafts of the feedback, `marks.csv` and `results.jsonl`, for the students finished so far.
    pub fn marks_so_far(&self, folder: &Folder) -> Result<Vec<Draft>, GradeError> {
        let finished = self.finished.keys().copied().collect_vec();
        let feedback = finished.iter().map(|&at| {
            folder
                .draft(&self.feedback_files[at], |file| self.join(&[at], Fragment::Feedback, file))
        });
        let marks = folder.draft(MARKS, |file| {
            write!(file, "{BOM}{}", csv::header(&self.class.scheme, true))?;
            self.join(&finished, Fragment::Csv, file)
        });
        let json = folder.draft(JSON, |file| self.join(&finished, Fragment::Json, file));
        feedback.chain([marks, json]).collect()
    }

    /// The marks, the page, and the files to upload.
    pub fn all_drafts(&self, folder: &Folder, summary: &Summary) -> Result<Vec<Draft>, GradeError> {
        let mut drafts = self.marks_so_far(folder)?;
        drafts.push(folder.draft(PAGE, |file| self.write_page(summary, file))?);
        if let Some(gradebook) = &self.class.gradebook {
            let marks = self.finished.iter().filter_map(|(&index, student)| {
                Some((self.students[index].row.as_ref()?, student.mark_to_write?))
            });
            drafts.push(folder.draft(GRADEBOOK, |file| file.write_all(&gradebook.filled(marks)))?);
        }
        let uploads = self.finished.keys().filter_map(|&index| {
            let submission = &self.class.roster.submissions[self.students[index].submission?];
            Some((Upload::of(submission).filter(|_| submission.owner.doubt.is_none())?, index))
        });
        let mut uploads = uploads.into_group_map().into_iter().sorted().collect_vec();
        uploads.retain(|(_, members)| members.iter().any(|&index| !self.is_waiting(index)));
        if !uploads.is_empty() {
            drafts.push(folder.draft(UPLOADS, |file| self.write_uploads(uploads, file))?);
        }
        Ok(drafts)
    }

    fn write_page(&self, summary: &Summary, to: &mut File) -> io::Result<()> {
        let page = page::page(&self.class.title, summary, &self.class.settings).into_string();
        let (top, middle, bottom) = page.split(page::SLOT).collect_tuple().unwrap_or_default();
        to.write_all(top.as_bytes())?;
        self.join(&self.finished.keys().copied().collect_vec(), Fragment::Card, to)?;
        to.write_all(middle.as_bytes())?;
        self.join(&Vec::from_iter(0..self.students.len()), Fragment::Row, to)?;
        to.write_all(bottom.as_bytes())
    }

    fn write_uploads(&self, uploads: Vec<(Upload, Vec<usize>)>, to: &mut File) -> io::Result<()> {
        let mut zip = ZipWriter::new(to);
        for (upload, members) in uploads {
            zip.start_file(&upload.name, SimpleFileOptions::default())?;
            zip.write_all(&upload.content(self.upload_for(&members)?)?)?;
        }
        Ok(zip.finish().map(drop)?)
    }

    /// A whole group reads its upload, so that has only what is the same for every member.
    fn upload_for(&self, members: &[usize]) -> io::Result<Vec<u8>> {
        let if_same_for_all = |fragment| -> io::Result<_> {
            let texts = members.iter().map(|&index| fs::read(self.path_of(index, fragment)));
            texts.process_results(|mut texts| texts.all_equal_value().ok())
        };
        // Canvas names only one member of a group, so a decision about that one is private.
        let is_private = matches!(*members, [only]
            if self.students[only].group.is_some() && self.finished[&only].has_a_decision);
        if !is_private && let Some(feedback) = if_same_for_all(Fragment::Feedback)? {
            return Ok(feedback);
        }
        Ok(if_same_for_all(Fragment::GroupFeedback)?.unwrap_or(feedback::FOR_A_GROUP.into()))
    }

    fn path_of(&self, index: usize, fragment: Fragment) -> PathBuf {
        self.place.join(format!("{index}.{fragment:?}"))
    }

    fn save(
        &self,
        index: usize,
        fragment: Fragment,
        content: impl AsRef<[u8]>,
    ) -> Result<(), GradeError> {
        let saved = fs::write(self.path_of(index, fragment), content);
        saved.map_err(|error| GradeError::file(&self.place, error))
    }

    fn join(&self, students: &[usize], fragment: Fragment, to: &mut File) -> io::Result<()> {
        students
            .iter()
            .try_for_each(|&index| to.write_all(&fs::read(self.path_of(index, fragment))?))
    }
}

/// Each student's feedback file. The names are unique even on a disk that ignores case.
fn feedback_files(students: &[Student]) -> Vec<String> {
    let mut used = HashSet::new();
    let names = students.iter().map(|student| {
        let name = safe_file_name(student.name.trim_matches(['.', ' ']));
        let fitting = name.char_indices().take_while(|&(at, _)| at < NAME_BYTES);
        let mut stem: String = fitting.map(|(_, c)| c).collect();
        stem.extend(student.id.iter().map(|id| format!("_{:.40}", safe_file_name(id))));
        let (mut name, mut copy) = (stem.clone(), 1);
        while name.is_empty() || used.contains(&name.to_lowercase()) {
            copy += 1;
            name = format!("{stem}({copy})");
        }
        used.insert(name.to_lowercase());
        format!("feedback/{name}.txt")
    });
    names.collect()
}
