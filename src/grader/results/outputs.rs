//! Writes the result files by joining each student's parts, which wait on disk to save memory.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::PathBuf;

use itertools::Itertools;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::Results;
use super::folder::Draft;
use crate::grader::GradeError;
use crate::grader::download::sheet::BOM;
use crate::grader::download::{Student, safe_file_name};
use crate::grader::report::{Outcome, csv, feedback, json, page};

const JSON: &str = "results.jsonl";
const MARKS: &str = "marks.csv";
const GRADEBOOK: &str = "gradebook.csv";
const UPLOADS: &str = "feedback.zip";
const PAGE: &str = "report.html";
const FEEDBACK: &str = "feedback/";
/// Leaves room for an id within the usual limit of 255 bytes.
const NAME_BYTES: usize = 160;

/// One student's share of a result file.
#[derive(Clone, Copy, Debug)]
enum Part {
    Feedback,
    Json,
    Csv,
    /// The student's row in the page's table.
    Row,
    /// The student's card under "Who needs a look" on the page.
    Card,
}

impl Results<'_> {
    /// Fails if a result file was edited. Then saves a placeholder row of the page for everyone.
    pub(super) fn prepare_outputs(&self) -> Result<(), GradeError> {
        let mut names = vec![JSON, MARKS, GRADEBOOK, UPLOADS, PAGE];
        names.extend(self.feedback_files.iter().map(String::as_str));
        self.folder.check_unedited(names)?;
        for (index, student) in self.students.iter().enumerate() {
            self.save(index, Part::Row, page::row(student, None).into_string())?;
        }
        Ok(())
    }

    pub(super) fn save_parts(&self, index: usize, outcome: &Outcome) -> Result<(), GradeError> {
        let student = &self.students[index];
        self.save(index, Part::Feedback, feedback::plain_text(outcome))?;
        self.save(index, Part::Json, json::row(outcome))?;
        self.save(index, Part::Csv, csv::row(outcome))?;
        self.save(index, Part::Row, page::row(student, Some(outcome)).into_string())?;
        self.save(index, Part::Card, page::card(outcome).into_string())
    }

    /// Drafts of the feedback, `marks.csv` and `results.jsonl`, for the students finished so far.
    pub(super) fn marks_so_far(&self) -> Result<Vec<Draft>, GradeError> {
        let (folder, finished) = (&self.folder, self.marks.keys().copied().collect_vec());
        let feedback = finished.iter().map(|&at| {
            folder.draft(&self.feedback_files[at], |file| self.join(&[at], Part::Feedback, file))
        });
        let marks = folder.draft(MARKS, |file| {
            write!(file, "{BOM}{}", csv::header(&self.class.terms, true))?;
            self.join(&finished, Part::Csv, file)
        });
        let json = folder.draft(JSON, |file| self.join(&finished, Part::Json, file));
        feedback.chain([marks, json]).collect()
    }

    /// The marks, the page, and the files to upload.
    pub(super) fn all_drafts(&self) -> Result<Vec<Draft>, GradeError> {
        let mut drafts = self.marks_so_far()?;
        drafts.push(self.folder.draft(PAGE, |file| self.write_page(file))?);
        if let Some(gradebook) = &self.class.gradebook {
            let marks = self.marks.iter().filter_map(|(&index, &mark)| {
                Some((self.students[index].row.as_ref()?.id.clone(), mark?))
            });
            let filled = gradebook.filled(&marks.collect());
            drafts.push(self.folder.draft(GRADEBOOK, |file| file.write_all(&filled))?);
        }
        let marked = self.marks.iter().filter(|(_, mark)| mark.is_some());
        let uploads = marked.filter_map(|(&index, _)| {
            let hand_in = &self.class.roster.hand_ins[self.students[index].hand_in?];
            Some((hand_in.owner.feedback_name.as_deref()?, index))
        });
        let uploads = uploads.into_group_map().into_iter().sorted().collect_vec();
        if !uploads.is_empty() {
            drafts.push(self.folder.draft(UPLOADS, |file| self.write_uploads(uploads, file))?);
        }
        Ok(drafts)
    }

    fn write_page(&self, to: &mut File) -> io::Result<()> {
        let page = page::page(&self.class.title, &self.summary, &self.class.options).into_string();
        let (top, middle, bottom) = page.split(page::SLOT).collect_tuple().unwrap_or_default();
        let review_first = self.marks.keys().copied().sorted_by_key(|at| self.marks[at].is_some());
        to.write_all(top.as_bytes())?;
        self.join(&review_first.collect_vec(), Part::Card, to)?;
        to.write_all(middle.as_bytes())?;
        self.join(&Vec::from_iter(0..self.students.len()), Part::Row, to)?;
        to.write_all(bottom.as_bytes())
    }

    /// Writes `feedback.zip`. A group gets one file, or one a member if their feedback differs.
    fn write_uploads(&self, uploads: Vec<(&str, Vec<usize>)>, to: &mut File) -> io::Result<()> {
        let mut zip = ZipWriter::new(to);
        for (name, members) in uploads {
            let texts = members.iter().map(|&index| fs::read(self.path_of(index, Part::Feedback)));
            let texts: Vec<Vec<u8>> = texts.try_collect()?;
            let own_name = |&index: &usize| {
                let student = &self.feedback_files[index][FEEDBACK.len()..];
                format!("{} {student}", name.trim_end_matches(".txt"))
            };
            let names = match texts.iter().all_equal() {
                true => vec![name.to_owned()],
                false => members.iter().map(own_name).collect(),
            };
            for (name, text) in names.into_iter().zip(texts) {
                zip.start_file(name, SimpleFileOptions::default())?;
                zip.write_all(&text)?;
            }
        }
        Ok(zip.finish().map(drop)?)
    }

    fn path_of(&self, index: usize, part: Part) -> PathBuf {
        self.folder.drafts.path().join(format!("{index}.{part:?}"))
    }

    fn save(&self, index: usize, part: Part, content: impl AsRef<[u8]>) -> Result<(), GradeError> {
        let saved = fs::write(self.path_of(index, part), content);
        saved.map_err(|error| GradeError::file(&self.folder.path, error))
    }

    fn join(&self, students: &[usize], part: Part, to: &mut File) -> io::Result<()> {
        students.iter().try_for_each(|&index| to.write_all(&fs::read(self.path_of(index, part))?))
    }
}

/// Each student's feedback file. The names are unique even on a disk that ignores case.
pub fn feedback_files(students: &[Student]) -> Vec<String> {
    let mut used = HashSet::new();
    let names = students.iter().map(|student| {
        let name = safe_file_name(student.name.trim_matches(['.', ' ']));
        let fitting = name.char_indices().take_while(|&(at, _)| at < NAME_BYTES);
        let mut stem: String = fitting.map(|(_, c)| c).collect();
        stem.extend(student.id.iter().map(|id| format!("_{:.40}", safe_file_name(id))));
        let (mut name, mut copy) = (stem.clone(), 1);
        while name.is_empty() || !used.insert(name.to_lowercase()) {
            copy += 1;
            name = format!("{stem}({copy})");
        }
        format!("{FEEDBACK}{name}.txt")
    });
    names.collect()
}
