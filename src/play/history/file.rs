//! Loading and saving, so that no result is ever lost.

use std::{
    fs::{self, File},
    io::{self, ErrorKind},
    path::{Path, PathBuf},
};

use super::{
    History, Name, Score, format,
    replace::{Lock, Replacement, once_not_busy},
};
use crate::{
    input::{TextError, read_text},
    text,
};

const LIMIT_MIB: usize = 16;
/// One result adds no more than this, with the longest name in escapes.
const RESULT_BYTES: usize = 1200;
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
    #[error(" it cannot be saved: {0}")]
    Save(io::Error),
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

    /// Does all of a save but its last step, so that nobody plays a round that will be lost.
    pub fn check_can_record(&self) -> Result<(), HistoryError> {
        let rehearse = || {
            let text = read(&self.0)?.to_string() + &" ".repeat(RESULT_BYTES);
            let (path, _) = self.real_path_and_lock().map_err(Problem::Save)?;
            replacement(&path, &text).map(drop)
        };
        rehearse().map_err(|problem| self.error(problem))
    }

    /// Adds one result to whatever the file holds by now. Calls `on_wait` if it is locked.
    pub fn record(
        &self,
        name: &Name,
        score: Score,
        on_wait: &dyn Fn(),
    ) -> Result<(), HistoryError> {
        let save = || {
            let (path, lock) = self.real_path_and_lock()?;
            let _held = lock.take(on_wait)?;
            let mut history = read(&path)?;
            history.add(name, score);
            Ok(replacement(&path, &history.to_string())?.commit()?)
        };
        save().map_err(|problem| self.error(problem))
    }

    fn real_path_and_lock(&self) -> io::Result<(PathBuf, Lock)> {
        let path = std::path::absolute(behind_links(&self.0))?;
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        Lock::beside(&path).map(|lock| (path, lock))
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
    Ok(format::parse(&read_text(once_not_busy(|| File::open(path))?, LIMIT_MIB)?)?)
}

fn replacement(path: &Path, text: &str) -> Result<Replacement, Problem> {
    if text.len() > LIMIT_MIB << 20 {
        return Err(TextError::TooLarge(LIMIT_MIB).into());
    }
    Replacement::prepare(path, text.as_bytes()).map_err(Problem::Save)
}

/// The file that `path` leads to, even if it does not exist yet, so that a link stays a link.
fn behind_links(path: &Path) -> PathBuf {
    let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), follow)
        .take(LINK_LIMIT + 1)
        .last()
        .unwrap_or_default()
}
