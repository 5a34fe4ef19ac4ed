//! Keeps triqui from writing among a person's files.

use std::{fs, io::ErrorKind, path::Path};

use crate::grade::GradeError;

/// Fails unless `folder` is empty or does not exist. Says whether it exists.
pub fn ensure_unused(folder: &Path) -> Result<bool, GradeError> {
    match fs::read_dir(folder).map(|mut entries| entries.next().is_none()) {
        Ok(true) => Ok(true),
        Ok(false) => Err(GradeError::file(folder, "the folder is not empty: name a new one")),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(false),
        Err(error) => Err(GradeError::file(folder, error)),
    }
}
