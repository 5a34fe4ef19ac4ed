//! The folder of results. Its files are replaced whole, and never if a person has changed them.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs::{self, File, TryLockError},
    io::{self, BufWriter, ErrorKind, Write},
    path::{Component, Path, PathBuf},
};

use serde::{Deserialize, Serialize};

use super::{
    decisions::{self, History},
    fingerprint,
    new_folder::ensure_unused,
};
use crate::grade::GradeError;

/// Its presence tells that `grade` wrote the folder.
const OWN_FOLDER: &str = ".triqui";
const STATE_FILE: &str = ".triqui/state.json";

/// What is remembered from one run to the next.
#[derive(Default, Serialize, Deserialize)]
pub struct State {
    /// The fingerprints that each result file may have. There are two while it is being replaced.
    files: BTreeMap<String, BTreeSet<String>>,
    /// Whether the results are those of a whole class.
    pub is_complete: bool,
    /// The fingerprint of `decisions.csv`, for as long as only triqui has written in it.
    pub blank_decisions: Option<String>,
    pub history: History,
}

pub struct Folder {
    pub path: PathBuf,
    pub state: State,
    /// Holds files in the making, and is deleted with them.
    pub drafts: PathBuf,
    _lock: File,
}

/// A file that is written in full, and waits to take its place.
pub struct Draft {
    name: String,
    path: PathBuf,
    fingerprint: String,
}

impl Folder {
    /// `path` must be new, empty, or written by `grade`. It stays locked against another run.
    pub fn open(path: &Path) -> Result<Folder, GradeError> {
        let own = path.join(OWN_FOLDER);
        if !own.is_dir() {
            ensure_unused(path)?;
        }
        let trouble = |error| GradeError::file(path, error);
        let lock = fs::create_dir_all(&own)
            .and_then(|()| File::create(own.join("lock")))
            .map_err(trouble)?;
        match lock.try_lock() {
            Err(TryLockError::WouldBlock) => {
                return Err(GradeError::file(
                    path,
                    "another `triqui grade` is writing there: wait for it to end",
                ));
            }
            other => other.map_err(|error| trouble(error.into()))?,
        }
        // Without its state, no file is known to be triqui's, so none is replaced.
        let state = fs::read(path.join(STATE_FILE))
            .ok()
            .and_then(|json| serde_json::from_slice(&json).ok());
        let drafts = own.join("drafts");
        let _ = fs::remove_dir_all(&drafts);
        fs::create_dir(&drafts).map_err(trouble)?;
        Ok(Folder { path: path.to_owned(), state: state.unwrap_or_default(), drafts, _lock: lock })
    }

    /// Fails if a result file, or any file called one of `names`, is not as triqui wrote it.
    pub fn check_unedited<'n>(
        &'n self,
        names: impl Iterator<Item = &'n str>,
    ) -> Result<(), GradeError> {
        for name in BTreeSet::from_iter(self.state.files.keys().map(|name| &**name).chain(names)) {
            let path = self.path.join(name);
            match fingerprint::of_file(&path) {
                Ok(found)
                    if self.state.files.get(name).is_some_and(|known| known.contains(&found)) => {}
                Err(error) if error.kind() == ErrorKind::NotFound => {}
                Err(error) => return Err(GradeError::file(&path, error)),
                Ok(_) => {
                    let problem = format_args!(
                        "it was edited by hand, and marking again would lose that: put your changes in {}, \
                         and then delete or move this file",
                        decisions::FILE
                    );
                    return Err(GradeError::file(&path, problem));
                }
            }
        }
        Ok(())
    }

    pub fn draft(
        &self,
        name: &str,
        write: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>,
    ) -> Result<Draft, GradeError> {
        let path = self.drafts.join(fingerprint::of(name));
        let written = File::create(&path).map(BufWriter::new).and_then(|mut file| {
            write(&mut file).and_then(|()| file.flush())?;
            fingerprint::of_file(&path)
        });
        let fingerprint =
            written.map_err(|error| GradeError::file(&self.path.join(name), error))?;
        Ok(Draft { name: name.to_owned(), path, fingerprint })
    }

    /// Puts `drafts` in place, and deletes every other result file.
    pub fn publish(&mut self, drafts: Vec<Draft>) -> Result<(), GradeError> {
        self.check_unedited(drafts.iter().map(|draft| &*draft.name))?;
        // If this run is killed now, the next must know each file, whether it is old or new.
        let mut files = BTreeMap::new();
        for Draft { name, fingerprint, .. } in &drafts {
            self.state.files.entry(name.clone()).or_default().insert(fingerprint.clone());
            files.insert(name.clone(), BTreeSet::from([fingerprint.clone()]));
        }
        self.save_state()?;
        drafts.into_iter().try_for_each(|draft| self.place(draft))?;
        let is_inside = |name: &&String| {
            Path::new(name).components().all(|part| matches!(part, Component::Normal(_)))
        };
        for stale in
            self.state.files.keys().filter(|&name| !files.contains_key(name)).filter(is_inside)
        {
            let _ = fs::remove_file(self.path.join(stale));
        }
        self.state.files = files;
        self.save_state()
    }

    /// Replaces the draft's file in one step, unless that would change nothing.
    pub fn place(&self, draft: Draft) -> Result<(), GradeError> {
        let target = self.path.join(&draft.name);
        if fingerprint::of_file(&target).is_ok_and(|old| old == draft.fingerprint) {
            return Ok(());
        }
        (target.parent().map_or(Ok(()), fs::create_dir_all))
            .and_then(|()| File::options().append(true).open(&draft.path)?.sync_data())
            .and_then(|()| fs::rename(&draft.path, &target))
            .map_err(|error| GradeError::file(&target, error))
    }

    fn save_state(&self) -> Result<(), GradeError> {
        self.place(self.draft(STATE_FILE, |file| crate::json::write_line(file, &self.state))?)
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.drafts);
    }
}
