//! Keeps each program's runs: in [`CachedRuns`] while it is being marked, and in the [`Cache`]
//! folder from one `triqui grade` to the next.

use std::collections::{HashMap, HashSet};
use std::fmt::Debug;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::{env, fs};

use tempfile::SpooledTempFile;

use crate::grader::fingerprint;
use crate::grader::run::{Run, listing, locked};

/// Beyond this much output, the runs move to a temporary file.
const MEMORY_BYTES: usize = 512 << 10;
/// A program that has printed more than this in all is not worth a place in the cache.
const SAVED_BYTES: u64 = 16 << 20;

/// One program's runs, by their input and their `attempt`, which is 0 for an input's first run.
pub struct CachedRuns {
    runs: SpooledTempFile,
    /// Where each run starts in `runs`, by [`key`].
    offsets: HashMap<String, u64>,
    has_new_runs: bool,
}

impl Default for CachedRuns {
    fn default() -> CachedRuns {
        let runs = SpooledTempFile::new(MEMORY_BYTES);
        CachedRuns { runs, offsets: HashMap::new(), has_new_runs: false }
    }
}

impl CachedRuns {
    pub fn get(&mut self, input: &[u8], attempt: usize) -> io::Result<Option<Run>> {
        let Some(&place) = self.offsets.get(&key(input, attempt)) else { return Ok(None) };
        self.runs.seek(SeekFrom::Start(place))?;
        Run::read(&mut BufReader::with_capacity(256, &mut self.runs)).map(Some)
    }

    pub fn insert(&mut self, input: &[u8], attempt: usize, run: &Run) -> io::Result<()> {
        let place = self.runs.seek(SeekFrom::End(0))?;
        run.write(&mut self.runs)?;
        self.offsets.insert(key(input, attempt), place);
        self.has_new_runs = true;
        Ok(())
    }

    /// Writes a checksum, the offsets on one line, and the runs.
    pub fn save(&mut self, file: &Path) -> io::Result<()> {
        if !self.has_new_runs || self.runs.seek(SeekFrom::End(0))? > SAVED_BYTES {
            return Ok(());
        }
        let mut content = crate::json::line(&self.offsets);
        self.runs.rewind()?;
        self.runs.read_to_end(&mut content)?;
        file.parent().map_or(Ok(()), fs::create_dir_all)?;
        fs::write(file, [checksum(file, &content).into_bytes(), content].concat())
    }

    /// `None` if the file is missing or damaged.
    pub fn load(file: &Path) -> Option<CachedRuns> {
        let bytes = fs::read(file).ok()?;
        let (sum, content) = bytes.split_at_checked(fingerprint::LENGTH)?;
        if sum != checksum(file, content).as_bytes() {
            return None;
        }
        let (offsets, mut runs) = content.split_at(memchr::memchr(b'\n', content)? + 1);
        let mut cached_runs =
            CachedRuns { offsets: serde_json::from_slice(offsets).ok()?, ..CachedRuns::default() };
        io::copy(&mut runs, &mut cached_runs.runs).ok()?;
        Some(cached_runs)
    }
}

fn key(input: &[u8], attempt: usize) -> String {
    format!("{}-{attempt}", fingerprint::of(input))
}

/// It covers the file's name too, so that a file which was copied over another is not trusted.
fn checksum(file: &Path, content: &[u8]) -> String {
    fingerprint::of([file.file_name().unwrap_or_default().as_encoded_bytes(), content].concat())
}

/// A folder with one file of runs for each program. A file that cannot be read or written is no
/// error, since the program can be run again.
pub struct Cache {
    folder: PathBuf,
    /// Part of every key, since another build of triqui may run programs or store runs otherwise.
    this_build: String,
    used: Mutex<HashSet<PathBuf>>,
}

impl Cache {
    pub fn new(folder: PathBuf) -> Cache {
        let executable = env::current_exe().map(|path| listing(&path));
        let this_build = format!("{} {executable:?}", env!("CARGO_PKG_VERSION"));
        Cache { folder, this_build, used: Mutex::default() }
    }

    /// The file for a program. `facts` are all that could change its runs.
    pub fn file_for(&self, facts: impl Debug) -> PathBuf {
        let file = self.folder.join(fingerprint::of(format!("{} {facts:?}", self.this_build)));
        locked(&self.used).insert(file.clone());
        file
    }

    /// Deletes the runs of every program that was not asked for.
    pub fn forget_unused(&self) {
        let used = locked(&self.used);
        let files = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        for file in files.filter(|file| !used.contains(&file.path())) {
            // Anything else was put there by a person.
            if file.file_name().to_str().is_some_and(fingerprint::is_valid) {
                let _ = fs::remove_file(file.path());
            }
        }
    }
}
