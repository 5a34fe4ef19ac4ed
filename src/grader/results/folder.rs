//! The folder of results. Its files are replaced whole, and never if a person has changed them.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::{Component, Path, PathBuf};

use itertools::Itertools;
use tempfile::{Builder, TempDir, TempPath};

use super::state::{self, State};
use crate::grader::case_files::ensure_unused;
use crate::grader::{GradeError, fingerprint};
use crate::replace;

pub const JSON: &str = "results.jsonl";
pub const PAGE: &str = "report.html";
/// Holds the state and the lock.
const OWN_FOLDER: &str = ".triqui";
const BUSY: &str = "another `triqui grade` is writing there: wait for it to end";
const EDITED: &str = "it was edited by hand, and marking again would lose that: \
    put your changes in decisions.csv, and then delete or move this file";
const OPEN: &str =
    "it is open in another program, such as a spreadsheet: close it and run this again";
/// What Windows says of a file that another program has to itself.
const SHARING_VIOLATION: i32 = 32;

pub struct Folder {
    pub path: PathBuf,
    pub state: State,
    /// No run has used it before.
    pub is_new: bool,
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
    pub fn open(
        path: &Path,
        read_state: impl FnOnce() -> Result<State, GradeError>,
    ) -> Result<Folder, GradeError> {
        let (own, trouble) = (path.join(OWN_FOLDER), |error| GradeError::file(path, error));
        if !own.is_dir() {
            if [PAGE, "decisions.csv"].iter().all(|result| path.join(result).exists()) {
                return Err(state::unusable(path, "it is missing"));
            }
            ensure_unused(path)?;
            fs::create_dir_all(&own).map_err(trouble)?;
        }
        let lock = File::create(own.join("lock")).map_err(trouble)?;
        lock.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => GradeError::file(path, BUSY),
            TryLockError::Error(error) => trouble(error),
        })?;
        let has_only_its_own = fs::read_dir(path).map_err(trouble)?.count() == 1;
        let is_new = has_only_its_own && !path.join(state::FILE).exists();
        let state = if is_new { State::new() } else { read_state()? };
        // The name is fixed, so that what a killed run left behind can be deleted.
        let _ = fs::remove_dir_all(own.join("drafts"));
        let mut builder = Builder::new();
        // The teacher may have closed a result file to other users, so its drafts are closed too.
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let drafts = builder.prefix("drafts").rand_bytes(0).tempdir_in(own).map_err(trouble)?;
        let folder = Folder { path: path.to_owned(), state, is_new, drafts, _lock: lock };
        if is_new {
            folder.save_state()?;
        }
        Ok(folder)
    }

    /// Fails if a result file, or any file called one of `names`, is not as triqui wrote it.
    pub fn check_unedited(&self, names: Vec<&str>) -> Result<(), GradeError> {
        let files = &self.state.files;
        let mut unknown = Vec::new();
        for name in files.keys().map(String::as_str).chain(names).unique() {
            let path = self.path.join(name);
            match fingerprint::of_file(&path) {
                Ok(found) if files.get(name).is_some_and(|known| known.contains(&found)) => {}
                Ok(_) => unknown.push(name),
                Err(error) if error.kind() == ErrorKind::NotFound => {}
                Err(error) => return Err(GradeError::file(&path, error)),
            }
        }
        // Nobody edits both of these by hand, so it is the state that is out of date.
        if unknown.contains(&PAGE) && unknown.contains(&JSON) {
            return Err(state::unusable(&self.path, "it is from another run than the results"));
        }
        unknown.first().map_or(Ok(()), |name| Err(GradeError::file(&self.path.join(name), EDITED)))
    }

    pub fn draft(
        &self,
        name: &str,
        write: impl FnOnce(&mut File) -> io::Result<()>,
    ) -> Result<Draft, GradeError> {
        let target = self.path.join(name);
        let written = || -> io::Result<Draft> {
            let mut file = replace::draft(&target, self.drafts.path())?;
            write(file.as_file_mut())?;
            file.as_file().sync_data()?;
            let fingerprint = fingerprint::of_file(file.path())?;
            Ok(Draft { name: name.to_owned(), file: file.into_temp_path(), fingerprint })
        };
        written().map_err(|error| GradeError::file(&target, error))
    }

    /// Fails unless all of `drafts` can be placed. Until they are, the state must be saved with both
    /// fingerprints of each, so that no file looks edited if this run is killed.
    pub fn prepare_to_replace(&mut self, drafts: &[Draft]) -> Result<(), GradeError> {
        self.check_unedited(drafts.iter().map(|draft| &*draft.name).collect())?;
        // One open file must not leave the others new and itself old.
        drafts.iter().try_for_each(|draft| self.needs_placing(draft).map(drop))?;
        for Draft { name, fingerprint, .. } in drafts {
            self.state.files.entry(name.clone()).or_default().insert(fingerprint.clone());
        }
        Ok(())
    }

    /// Puts `drafts` in place, and deletes every other result file.
    pub fn replace_results(&mut self, drafts: Vec<Draft>) -> Result<(), GradeError> {
        let mut files = BTreeMap::new();
        for draft in drafts {
            files.insert(draft.name.clone(), BTreeSet::from([draft.fingerprint.clone()]));
            self.place(draft)?;
        }
        for stale in self.state.files.keys().filter(|&name| !files.contains_key(name)) {
            // A damaged state must not delete anything outside the folder.
            if Path::new(stale).components().all(|part| matches!(part, Component::Normal(_))) {
                let _ = fs::remove_file(self.path.join(stale));
            }
        }
        self.state.files = files;
        Ok(())
    }

    /// A backup's hard link to the state keeps the old one, as this is never written in place.
    pub fn save_state(&self) -> Result<(), GradeError> {
        let draft =
            self.draft(state::FILE, |file| file.write_all(&crate::json::line(&self.state)))?;
        let target = self.path.join(state::FILE);
        replace::commit(draft.file, &target).map_err(|error| GradeError::file(&target, error))
    }

    /// Replaces the draft's file, unless that would change nothing.
    pub fn place(&self, draft: Draft) -> Result<(), GradeError> {
        let target = self.path.join(&draft.name);
        if !self.needs_placing(&draft)? {
            return Ok(());
        }
        let placed = if has_a_hard_link(&target) {
            overwrite(&draft.file, &target)
        } else {
            replace::commit(draft.file, &target)
        };
        placed.map_err(|error| GradeError::file(&target, error))
    }

    /// Whether the draft differs from its file. Fails if so, and another program holds that file.
    fn needs_placing(&self, draft: &Draft) -> Result<bool, GradeError> {
        let target = self.path.join(&draft.name);
        if fingerprint::of_file(&target).is_ok_and(|old| old == draft.fingerprint) {
            return Ok(false);
        }
        let is_held = |error: io::Error| error.raw_os_error() == Some(SHARING_VIOLATION);
        if cfg!(windows) && File::options().write(true).open(&target).is_err_and(is_held) {
            Err(GradeError::file(&target, OPEN))
        } else {
            Ok(true)
        }
    }
}

/// A file with a hard link can only be written in place.
#[cfg(unix)]
pub fn has_a_hard_link(file: &Path) -> bool {
    fs::metadata(file).is_ok_and(|file| std::os::unix::fs::MetadataExt::nlink(&file) > 1)
}

#[cfg(not(unix))]
pub fn has_a_hard_link(_: &Path) -> bool {
    false
}

/// `target` is not emptied first. So if the draft only adds to its end, a kill loses nothing.
fn overwrite(draft: &Path, target: &Path) -> io::Result<()> {
    let content = fs::read(draft)?;
    let mut file = File::options().write(true).open(target)?;
    file.write_all(&content)?;
    file.set_len(content.len() as u64)
}
