//! Each result file, joined from the students' parts.

use std::{
    collections::{HashMap, HashSet},
    fs::{self, File},
    io::{self, Seek, Write},
};

use zip::{ZipWriter, write::SimpleFileOptions};

use super::{Part, Results, folder::Draft};
use crate::grade::{
    GradeError,
    download::{Student, gradebook::sheet::BOM, portable},
    report::{self, page},
};

const JSON: &str = "results.jsonl";
const MARKS: &str = "marks.csv";
const GRADEBOOK: &str = "gradebook.csv";
const UPLOADS: &str = "feedback.zip";
const PAGE: &str = "report.html";
const FEEDBACK: &str = "feedback/";
pub const NAMES: [&str; 5] = [JSON, MARKS, GRADEBOOK, UPLOADS, PAGE];

/// Leaves room for an id within the usual limit of 255 bytes.
const NAME_BYTES: usize = 160;

impl Results<'_> {
    /// The files that make sense for part of a class too.
    pub(super) fn marks_so_far(&self) -> Result<Vec<Draft>, GradeError> {
        let everyone = || self.finished.keys().copied();
        let feedback = everyone().map(|index| {
            self.folder
                .draft(&self.feedback_files[index], |file| self.join([index], Part::Feedback, file))
        });
        let marks = self.folder.draft(MARKS, |file| {
            file.write_all(
                &[BOM.as_bytes(), &report::csv_header(self.class.terms, true)].concat(),
            )?;
            self.join(everyone(), Part::Csv, file)
        });
        let json = self.folder.draft(JSON, |file| self.join(everyone(), Part::Json, file));
        feedback.chain([marks, json]).collect()
    }

    /// The page, and the files to upload.
    pub(super) fn for_the_teacher(&self) -> Result<Vec<Draft>, GradeError> {
        let page = self.folder.draft(PAGE, |file| self.write_page(file));
        let marks = self.finished.iter().filter_map(|(&index, finished)| {
            Some((self.students[index].row.as_ref()?.id.clone(), finished.mark?))
        });
        let gradebook = self.class.gradebook.map(|gradebook| {
            self.folder.draft(GRADEBOOK, |file| file.write_all(&gradebook.filled(&marks.collect())))
        });
        let has_uploads = self.finished.keys().any(|&index| self.upload_name(index).is_some());
        let uploads =
            has_uploads.then(|| self.folder.draft(UPLOADS, |file| self.write_uploads(file)));
        [page].into_iter().chain(gradebook).chain(uploads).collect()
    }

    fn join(
        &self,
        students: impl IntoIterator<Item = usize>,
        part: Part,
        to: &mut impl Write,
    ) -> io::Result<()> {
        students
            .into_iter()
            .try_for_each(|index| io::copy(&mut File::open(self.part(index, part))?, to).map(drop))
    }

    fn write_page(&self, to: &mut impl Write) -> io::Result<()> {
        let mut looks = Vec::from_iter(self.finished.iter().filter(|(_, it)| it.needs_a_look));
        looks.sort_by_key(|(_, finished)| finished.mark.is_some());
        let usual = self.class.terms.policy.max;
        let on_record = self.students.iter().find(|student| student.row.is_some());
        let setting = page::Setting {
            title: &self.class.title,
            scale: on_record.map_or(usual, |student| student.scale(usual)),
            looks: looks.len(),
            unfinished: self.expected() - self.finished.len(),
            options: &self.class.options,
        };
        let page = page::page(&self.summary, &setting);
        let mut between_gaps = page.split(page::GAP).map(str::as_bytes);
        to.write_all(between_gaps.next().unwrap_or_default())?;
        self.join(looks.into_iter().map(|(&index, _)| index), Part::Look, to)?;
        to.write_all(between_gaps.next().unwrap_or_default())?;
        for (index, student) in self.students.iter().enumerate() {
            if self.finished.contains_key(&index) {
                self.join([index], Part::Row, to)?;
            } else if student.hand_in.is_none() {
                to.write_all(page::row(student, None).as_bytes())?;
            }
        }
        to.write_all(between_gaps.next().unwrap_or_default())
    }

    fn upload_name(&self, index: usize) -> Option<&str> {
        self.class.roster.hand_ins[self.students[index].hand_in?].owner.feedback_name.as_deref()
    }

    /// A group has one folder. If its members' feedback differs, each gets a file there.
    fn write_uploads(&self, to: impl Write + Seek) -> io::Result<()> {
        let uploads =
            || self.finished.keys().filter_map(|&index| Some((self.upload_name(index)?, index)));
        let mut members: HashMap<&str, Vec<usize>> = HashMap::new();
        uploads().for_each(|(name, index)| members.entry(name).or_default().push(index));
        let mut zip = ZipWriter::new(to);
        for (name, members) in uploads().filter_map(|(name, _)| members.remove_entry(name)) {
            let read = |&index: &usize| fs::read(self.part(index, Part::Feedback));
            let mut texts: Vec<Vec<u8>> = members.iter().map(read).collect::<io::Result<_>>()?;
            let is_shared = texts.windows(2).all(|pair| pair[0] == pair[1]);
            texts.truncate(if is_shared { 1 } else { members.len() });
            for (text, index) in texts.iter().zip(members) {
                let own = || {
                    format!(
                        "{} {}",
                        name.trim_end_matches(".txt"),
                        &self.feedback_files[index][FEEDBACK.len()..]
                    )
                };
                zip.start_file(
                    if is_shared { name.to_owned() } else { own() },
                    SimpleFileOptions::default(),
                )?;
                zip.write_all(text)?;
            }
        }
        zip.finish().map(drop).map_err(io::Error::from)
    }
}

/// A different name for each student, even where letter case does not count.
pub fn feedback_files(students: &[Student]) -> Vec<String> {
    let mut used = HashSet::new();
    let names = students.iter().map(|student| {
        let name = portable(student.name.trim_matches(['.', ' ']));
        let fitting = name.char_indices().take_while(|&(at, _)| at < NAME_BYTES);
        let mut stem: String = fitting.map(|(_, c)| c).collect();
        stem.extend(student.id.iter().map(|id| format!("_{:.40}", portable(id))));
        let (mut name, mut copy) = (stem.clone(), 1);
        while name.is_empty() || !used.insert(name.to_lowercase()) {
            copy += 1;
            name = format!("{stem}({copy})");
        }
        format!("{FEEDBACK}{name}.txt")
    });
    names.collect()
}
