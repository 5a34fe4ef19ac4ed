//! A file that grows as students finish, and is put in the class's order at the end.

use std::{
    collections::BTreeMap,
    fs::{self, File},
    io::{self, Read, Seek, SeekFrom, Write},
    ops::Range,
    path::PathBuf,
};

use crate::grade::GradeError;

pub struct Journal {
    path: PathBuf,
    file: File,
    length: u64,
    /// Where each student's record is. The header has no student, and so comes first.
    records: BTreeMap<Option<usize>, Range<u64>>,
}

impl Journal {
    pub fn create(path: PathBuf, header: &[u8]) -> Result<Journal, GradeError> {
        let file = File::create_new(&path).map_err(|error| GradeError::file(&path, error))?;
        let mut journal = Journal { path, file, length: 0, records: BTreeMap::new() };
        journal.append(None, header)?;
        Ok(journal)
    }

    pub fn append(&mut self, student: Option<usize>, record: &[u8]) -> Result<(), GradeError> {
        self.file.write_all(record).map_err(|error| GradeError::file(&self.path, error))?;
        self.records.insert(student, self.length..self.length + record.len() as u64);
        self.length += record.len() as u64;
        Ok(())
    }

    /// If this fails, the file stays as it was.
    pub fn sort(mut self) -> Result<(), GradeError> {
        let sorted = self.path.with_extension("sorting");
        let written = File::create(&sorted).and_then(|mut copy| {
            self.records.values().try_for_each(|record| {
                self.file.seek(SeekFrom::Start(record.start))?;
                io::copy(&mut (&self.file).take(record.end - record.start), &mut copy).map(drop)
            })
        });
        drop(self.file);
        written.and_then(|()| fs::rename(&sorted, &self.path)).map_err(|error| {
            let _ = fs::remove_file(&sorted);
            GradeError::file(&self.path, error)
        })
    }
}
