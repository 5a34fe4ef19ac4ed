//! The folder of results. Its files are replaced whole, and never if a person has changed them.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::{Component, Path, PathBuf};

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use tempfile::{Builder, TempDir, TempPath};

use super::ledger::Ledger;
use crate::grader::case_files::ensure_unused;
use crate::grader::{GradeError, fingerprint};

/// Holds the state and the lock. A folder without it was not written by `grade`.
const OWN_FOLDER: &str = ".triqui";
const STATE_FILE: &str = ".triqui/state.json";
pub const FORMAT: u32 = 2;
const BUSY: &str = "another `triqui grade` is writing there: wait for it to end";
const EDITED: &str = "it was edited by hand, and marking again would lose that: \
    put your changes in decisions.csv, and then delete or move this file";
const OPEN: &str =
    "it is open in another program, such as a spreadsheet: close it and run this again";
/// What Windows says of a file that another program has to itself.
const SHARING_VIOLATION: i32 = 32;

/// What is remembered from one run to the next.
#[derive(Default, Serialize, Deserialize)]
pub struct State {
    /// The first format had no number.
    #[serde(default = "first_format")]
    pub format: u32,
    /// The fingerprints that each result file may have. There are two while it is being replaced.
    files: BTreeMap<String, BTreeSet<String>>,
    /// Whether the results are those of a whole class.
    pub is_complete: bool,
    /// The fingerprint of `decisions.csv`, for as long as only triqui has written in it.
    pub blank_decisions: Option<String>,
    #[serde(rename = "history")]
    pub ledger: Ledger,
    /// The options of the last run, each with its values.
    pub options: Option<BTreeMap<String, String>>,
}

fn first_format() -> u32 {
    1
}

pub struct Folder {
    pub path: PathBuf,
    pub state: State,
    /// A temporary folder for files that are still being written.
    pub drafts: TempDir,
    _lock: File,
}

/// A file that is written in full, and waits to take its place.
pub struct Draft {
    name: String,
    file: TempPath,
    fingerprint: String,
}

impl Folder {
    /// `path` must be new, empty, or written by `grade`. It stays locked against another run.
    pub fn open(path: &Path) -> Result<Folder, GradeError> {
        let (own, trouble) = (path.join(OWN_FOLDER), |error| GradeError::file(path, error));
        if !own.is_dir() {
            ensure_unused(path)?;
            fs::create_dir_all(&own).map_err(trouble)?;
        }
        let lock = File::create(own.join("lock")).map_err(trouble)?;
        lock.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => GradeError::file(path, BUSY),
            TryLockError::Error(error) => trouble(error),
        })?;
        // Without its state, no file is known to be triqui's, so none is replaced.
        let state = fs::read(path.join(STATE_FILE)).unwrap_or_default();
        let state: State = serde_json::from_slice(&state).unwrap_or_default();
        if state.format > FORMAT {
            return Err(GradeError::file(path, "a newer triqui wrote it: upgrade this one"));
        }
        // The name is fixed, so that what a killed run left behind can be deleted.
        let _ = fs::remove_dir_all(own.join("drafts"));
        let mut builder = Builder::new();
        // The teacher may have closed a result file to others, and its draft has the same content.
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let drafts = builder.prefix("drafts").rand_bytes(0).tempdir_in(own);
        Ok(Folder { path: path.to_owned(), state, drafts: drafts.map_err(trouble)?, _lock: lock })
    }

    /// Fails if a result file, or any file called one of `names`, is not as triqui wrote it.
    pub fn check_unedited(&self, names: Vec<&str>) -> Result<(), GradeError> {
        let files = &self.state.files;
        for name in files.keys().map(String::as_str).chain(names).unique() {
            let path = self.path.join(name);
            match fingerprint::of_file(&path) {
                Ok(found) if files.get(name).is_some_and(|known| known.contains(&found)) => {}
                Ok(_) => return Err(GradeError::file(&path, EDITED)),
                Err(error) if error.kind() == ErrorKind::NotFound => {}
                Err(error) => return Err(GradeError::file(&path, error)),
            }
        }
        Ok(())
    }

    pub fn draft(
        &self,
        name: &str,
        write: impl FnOnce(&mut File) -> io::Result<()>,
    ) -> Result<Draft, GradeError> {
        let written = || -> io::Result<Draft> {
            // tempfile's own way to create a file would let only its owner read it.
            let mut file = Builder::new().make_in(&self.drafts, |path| File::create_new(path))?;
            write(file.as_file_mut())?;
            file.as_file().sync_data()?;
            let fingerprint = fingerprint::of_file(file.path())?;
            Ok(Draft { name: name.to_owned(), file: file.into_temp_path(), fingerprint })
        };
        written().map_err(|error| GradeError::file(&self.path.join(name), error))
    }

    /// Puts `drafts` in place, and deletes every other result file.
    pub fn publish(&mut self, drafts: Vec<Draft>) -> Result<(), GradeError> {
        self.check_unedited(drafts.iter().map(|draft| &*draft.name).collect())?;
        // One open file must not leave the others new and itself old.
        drafts.iter().try_for_each(|draft| self.needs_placing(draft).map(drop))?;
        // Both fingerprints are saved first, so that no file looks edited if this run is killed.
        let mut new_files = BTreeMap::new();
        for Draft { name, fingerprint, .. } in &drafts {
            self.state.files.entry(name.clone()).or_default().insert(fingerprint.clone());
            new_files.insert(name.clone(), BTreeSet::from([fingerprint.clone()]));
        }
        self.replace(STATE_FILE, &crate::json::line(&self.state))?;
        drafts.into_iter().try_for_each(|draft| self.place(draft))?;
        for stale in self.state.files.keys().filter(|&name| !new_files.contains_key(name)) {
            // A damaged state must not delete anything outside the folder.
            if Path::new(stale).components().all(|part| matches!(part, Component::Normal(_))) {
                let _ = fs::remove_file(self.path.join(stale));
            }
        }
        self.state.files = new_files;
        self.replace(STATE_FILE, &crate::json::line(&self.state))
    }

    /// Replaces a file that is not a result, and so is not checked for edits.
    pub fn replace(&self, name: &str, content: &[u8]) -> Result<(), GradeError> {
        self.place(self.draft(name, |file| file.write_all(content))?)
    }

    /// Replaces the draft's file in one step, unless that would change nothing.
    fn place(&self, draft: Draft) -> Result<(), GradeError> {
        if !self.needs_placing(&draft)? {
            return Ok(());
        }
        let target = self.path.join(&draft.name);
        move_over(draft.file, &target).map_err(|error| GradeError::file(&target, error))
    }

    /// Whether the draft differs from its file. Fails if so, and another program holds that file.
    fn needs_placing(&self, draft: &Draft) -> Result<bool, GradeError> {
        let target = self.path.join(&draft.name);
        if fingerprint::of_file(&target).is_ok_and(|old| old == draft.fingerprint) {
            return Ok(false);
        }
        let is_held = |error: io::Error| error.raw_os_error() == Some(SHARING_VIOLATION);
        match cfg!(windows) && File::options().write(true).open(&target).is_err_and(is_held) {
            true => Err(GradeError::file(&target, OPEN)),
            false => Ok(true),
        }
    }
}

/// Gives `target` the content of `draft`. It keeps its mode, and a link stays a link.
fn move_over(draft: TempPath, target: &Path) -> io::Result<()> {
    target.parent().map_or(Ok(()), fs::create_dir_all)?;
    let Ok(old) = fs::metadata(target) else { return Ok(draft.persist(target)?) };
    fs::set_permissions(&draft, old.permissions())?;
    // A file with a second name can only be written in place.
    #[cfg(unix)]
    if std::os::unix::fs::MetadataExt::nlink(&old) > 1 {
        return fs::copy(&draft, target).map(drop);
    }
    // A link, of the file or of its folder, may lead to another disk.
    let real = target.canonicalize()?;
    let Err(failed) = draft.persist(&real) else { return Ok(()) };
    let beside = Builder::new().tempfile_in(real.parent().unwrap_or(target))?.into_temp_path();
    fs::copy(&failed.path, &beside)?;
    Ok(beside.persist(&real)?)
}
