//! Loading and saving, so that no result is ever lost.

use std::{
    fs::{self, File, OpenOptions},
    io::{self, ErrorKind, Write},
    path::{Path, PathBuf},
};

use super::{History, Name, Score, format};
use crate::{
    input::{TextError, read_text},
    text,
};

const LIMIT_MIB: usize = 16;
/// As many symbolic links as Linux follows.
const LINK_LIMIT: usize = 40;

#[derive(Debug, thiserror::Error)]
#[error("{}:{problem}", text::name(path))]
pub struct HistoryError {
    path: PathBuf,
    problem: Problem,
}

#[derive(Debug, thiserror::Error)]
enum Problem {
    #[error(" {0}")]
    Io(#[from] io::Error),
    #[error(" {0}")]
    Text(#[from] TextError),
    #[error(" a history must be an ordinary file")]
    NotAFile,
    #[error("{0} (the history was left as it is)")]
    Format(#[from] format::FormatError),
}

pub struct HistoryFile(pub PathBuf);

impl HistoryFile {
    /// The history, which is empty if there is no file yet.
    pub fn load(&self) -> Result<History, HistoryError> {
        read(&self.0).map_err(|problem| self.error(problem))
    }

    /// Adds one result to whatever the file holds by now.
    pub fn record(&self, name: &Name, score: Score) -> Result<(), HistoryError> {
        update(&behind_links(&self.0), |history| history.add(name, score))
            .map_err(|problem| self.error(problem))
    }

    fn error(&self, problem: Problem) -> HistoryError {
        HistoryError { path: self.0.clone(), problem }
    }
}

fn read(path: &Path) -> Result<History, Problem> {
    match fs::metadata(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(History::default()),
        // A save would replace the device or pipe itself.
        Ok(metadata) if !metadata.is_file() => return Err(Problem::NotAFile),
        _ => {}
    }
    Ok(format::parse(&read_text(File::open(path)?, LIMIT_MIB)?)?)
}

fn update(path: &Path, change: impl FnOnce(&mut History)) -> Result<(), Problem> {
    let path = std::path::absolute(path)?;
    let folder = path.parent().ok_or(Problem::NotAFile)?;
    fs::create_dir_all(folder)?;
    let lock = lock_beside(&path)?;

    let mut history = read(&path)?;
    change(&mut history);
    let text = history.to_string();
    if text.len() > LIMIT_MIB << 20 {
        return Err(TextError::TooLarge(LIMIT_MIB).into());
    }

    // Opening for writing respects a read-only history, which a rename would not. A new history
    // takes the lock's permissions, which are those of any new file.
    let permissions = match OpenOptions::new().append(true).open(&path) {
        Err(error) if error.kind() == ErrorKind::NotFound => lock.metadata()?.permissions(),
        old => old?.metadata()?.permissions(),
    };
    let mut new = tempfile::Builder::new().prefix(".triqui-").tempfile_in(folder)?;
    new.as_file_mut().write_all(text.as_bytes())?;
    new.as_file().set_permissions(permissions)?;
    new.as_file().sync_all()?;
    new.persist(&path).map_err(io::Error::from)?;
    // Makes the rename survive a power cut. Not every system can sync a folder.
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}

/// Waits for the lock. It is a file of its own because each save replaces the history's.
fn lock_beside(path: &Path) -> io::Result<File> {
    let mut name = path.as_os_str().to_owned();
    name.push(".lock");
    let created = OpenOptions::new().append(true).create(true).open(&name);
    // Another user's lock file may be open to reading only, which is enough.
    let lock = created.or_else(|error| File::open(&name).map_err(|_| error))?;
    lock.lock()?;
    Ok(lock)
}

/// The file that `path` leads to, even if it does not exist yet, so that a link stays a link.
fn behind_links(path: &Path) -> PathBuf {
    let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), follow)
        .take(LINK_LIMIT + 1)
        .last()
        .unwrap_or_default()
}
