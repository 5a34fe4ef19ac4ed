//! The folder that `grade` writes.

mod journal;

use std::{
    collections::{BTreeSet, HashMap, HashSet},
    fs::{self, File},
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use journal::Journal;
use zip::{ZipWriter, write::SimpleFileOptions};

use super::{
    Grade, GradeError, Gradebook, Terms,
    download::{Student, portable},
    new_folder::ensure_unused,
    report::{self, Summary},
};

/// Leaves room for an id within the usual limit of 255 bytes.
const NAME_BYTES: usize = 160;

pub struct Results<'a> {
    folder: &'a Path,
    terms: &'a Terms,
    students: &'a [Student],
    gradebook: Option<&'a Gradebook>,
    feedback_files: Vec<PathBuf>,
    json: Journal,
    csv: Journal,
    finished: BTreeSet<usize>,
    /// On the gradebook's scale, by id.
    marks: HashMap<String, f64>,
    summary: Summary,
}

impl<'a> Results<'a> {
    /// `folder` must be new or empty.
    pub fn create(
        folder: &'a Path,
        terms: &'a Terms,
        students: &'a [Student],
        gradebook: Option<&'a Gradebook>,
    ) -> Result<Results<'a>, GradeError> {
        ensure_unused(folder)?;
        let feedback = folder.join("feedback");
        fs::create_dir_all(&feedback).map_err(|error| GradeError::file(folder, error))?;
        // Without the byte-order mark, Excel would garble every accent.
        let header = [
            "\u{feff}".as_bytes(),
            &report::csv_header(&["student", "id", "status", "reason"], terms),
        ]
        .concat();
        Ok(Results {
            json: Journal::create(folder.join("results.jsonl"), b"")?,
            csv: Journal::create(folder.join("marks.csv"), &header)?,
            feedback_files: file_names(students).map(|name| feedback.join(name)).collect(),
            finished: BTreeSet::new(),
            marks: HashMap::new(),
            summary: Summary::default(),
            folder,
            terms,
            students,
            gradebook,
        })
    }

    pub fn add(&mut self, index: usize, grade: &Grade) -> Result<(), GradeError> {
        let (student, file) = (&self.students[index], &self.feedback_files[index]);
        let feedback = report::plain(&report::feedback(grade, self.terms));
        fs::write(file, feedback).map_err(|error| GradeError::file(file, error))?;
        self.json.append(Some(index), &report::json(grade, Some(student), self.terms))?;
        let (id, reason) = (student.id.as_deref(), report::short_reason(grade));
        let about = [
            &*student.name,
            id.unwrap_or_default(),
            grade.status(),
            reason.as_deref().unwrap_or_default(),
        ];
        self.csv.append(Some(index), &report::csv_row(&about, grade, self.terms))?;
        let maximum = self.gradebook.zip(id).and_then(|(gradebook, id)| gradebook.maximum_for(id));
        self.marks
            .extend(student.id.clone().zip(maximum.and_then(|maximum| grade.out_of(maximum))));
        self.finished.insert(index);
        self.summary.add(&student.name, grade, self.terms);
        Ok(())
    }

    /// Completes the folder for the students who have finished, which may not be all of them.
    pub fn finish(self) -> Result<Summary, GradeError> {
        if let Some(gradebook) = self.gradebook {
            let path = self.folder.join("gradebook.csv");
            fs::write(&path, gradebook.filled(&self.marks))
                .map_err(|error| GradeError::file(&path, error))?;
        }
        let uploads = self.finished.iter().filter_map(|&index| {
            Some((self.students[index].feedback_name.as_deref()?, &*self.feedback_files[index]))
        });
        let path = self.folder.join("feedback.zip");
        write_zip(&path, uploads.collect()).map_err(|error| GradeError::file(&path, error))?;
        self.json.sort()?;
        self.csv.sort()?;
        Ok(self.summary)
    }
}

/// A different name for each student, even where letter case does not count.
fn file_names(students: &[Student]) -> impl Iterator<Item = String> {
    let mut used = HashSet::new();
    students.iter().map(move |student| {
        let name = portable(student.name.trim_matches(['.', ' ']));
        let fitting = name.char_indices().take_while(|&(at, _)| at < NAME_BYTES);
        let mut stem: String = fitting.map(|(_, c)| c).collect();
        stem.extend(student.id.iter().map(|id| format!("_{:.40}", portable(id))));
        let (mut name, mut copy) = (stem.clone(), 1);
        while name.is_empty() || !used.insert(name.to_lowercase()) {
            copy += 1;
            name = format!("{stem}({copy})");
        }
        name + ".txt"
    })
}

/// With no files, as when the download is no platform's, it writes nothing.
fn write_zip(path: &Path, files: Vec<(&str, &Path)>) -> io::Result<()> {
    if files.is_empty() {
        return Ok(());
    }
    let mut zip = ZipWriter::new(BufWriter::new(File::create(path)?));
    for (name, file) in files {
        zip.start_file(name, SimpleFileOptions::default())?;
        zip.write_all(&fs::read(file)?)?;
    }
    zip.finish()?.flush()
}
