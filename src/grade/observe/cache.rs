//! Memos on disk, so that marking a class again runs only what has changed.

use std::{
    collections::HashSet,
    env,
    fmt::Debug,
    fs,
    path::{Path, PathBuf},
    sync::Mutex,
};

use super::Memo;
use crate::grade::{
    results::fingerprint,
    run::{listing, locked},
};

/// A file for each program. Trouble with one is no error, since the program can be run again.
pub struct Cache {
    folder: PathBuf,
    /// Another build of triqui may run programs, or store their runs, in another way.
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
            if file.file_name().to_str().is_some_and(fingerprint::is_one) {
                let _ = fs::remove_file(file.path());
            }
        }
    }
}

impl Memo {
    /// `None` if the file is missing or damaged.
    pub fn load(file: &Path) -> Option<Memo> {
        let bytes = fs::read(file).ok()?;
        let (check, content) = bytes.split_at_checked(fingerprint::LENGTH)?;
        (check == checksum(file, content).as_bytes()).then(|| Memo::from_bytes(content))?
    }

    pub fn save(&mut self, file: &Path) {
        if let Some((content, folder)) = self.unsaved_bytes().zip(file.parent()) {
            let bytes = [checksum(file, &content).into_bytes(), content].concat();
            let _ = fs::create_dir_all(folder).and_then(|()| fs::write(file, bytes));
        }
    }
}

/// It covers the name too, so one program's runs cannot pass for another's.
fn checksum(file: &Path, content: &[u8]) -> String {
    fingerprint::of([file.file_name().unwrap_or_default().as_encoded_bytes(), content].concat())
}
