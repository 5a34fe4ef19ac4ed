//! Temporary folders, and what is in them.

use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{env, fs, io};

use tempfile::TempDir;
use walkdir::WalkDir;

/// How much a run may add to its scratch folder.
pub const SCRATCH_BYTES: u64 = 64 << 20;
const PREFIX: &str = "triqui-run-";
const RANDOM_LETTERS: usize = 8;
/// A path of this depth is within the system's limit, even if every name is as long as it can be.
const FLAT_DEPTH: usize = 10;

pub type Listing = Vec<Listed>;

/// A folder has no size or date here.
#[derive(Debug, PartialEq)]
pub struct Listed {
    path: PathBuf,
    size: Option<u64>,
    modified: Option<SystemTime>,
}

/// What is in or under `path`, in enough detail to tell later whether it has changed.
pub fn listing(path: &Path) -> Listing {
    let entries = WalkDir::new(path).sort_by_file_name().into_iter().flatten();
    let listed = entries.map(|entry| {
        let file = entry.metadata().ok().filter(|file| file.is_file());
        Listed {
            path: entry.into_path(),
            size: file.as_ref().map(|file| file.len()),
            modified: file.and_then(|file| file.modified().ok()),
        }
    });
    listed.collect()
}

/// A temporary folder that other users cannot enter.
pub fn private_folder() -> io::Result<TempDir> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    // Programs print their paths with links resolved, and those must be recognised.
    let parent = if cfg!(unix) { env::temp_dir().canonicalize()? } else { env::temp_dir() };
    builder.prefix(PREFIX).rand_bytes(RANDOM_LETTERS).tempdir_in(parent)
}

/// Whether `path` is named like a [`private_folder`], of this process or of another.
pub fn is_a_temporary_folder_of_triqui(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().as_encoded_bytes();
    let random = name.strip_prefix(PREFIX.as_bytes());
    random.is_some_and(|it| it.len() == RANDOM_LETTERS && it.iter().all(u8::is_ascii_alphanumeric))
}

/// Moves the deep parts of `folder` to its top. Deleting a folder takes an open file for each
/// level, and a run can nest more folders than there may be open files.
pub fn flatten(folder: &Path) -> io::Result<()> {
    let mut tops = vec![folder.to_owned()];
    while let Some(top) = tops.pop() {
        let deep = WalkDir::new(top).min_depth(FLAT_DEPTH).max_depth(FLAT_DEPTH).into_iter();
        for entry in Vec::from_iter(deep.flatten().filter(|entry| entry.file_type().is_dir())) {
            let place = tempfile::tempdir_in(folder)?.keep().join("moved");
            fs::rename(entry.path(), &place)?;
            tops.push(place);
        }
    }
    Ok(())
}

/// Whether the temporary folder's disk can take all that so many runs could write at once.
#[cfg(unix)]
pub fn has_room_for(runs: usize) -> bool {
    // A run can write past its limit until it is next measured.
    let wanted = 4 * SCRATCH_BYTES * runs as u64;
    let disk = rustix::fs::statvfs(env::temp_dir());
    disk.ok().is_none_or(|disk| disk.f_bavail.saturating_mul(disk.f_frsize) >= wanted)
}

/// The room is not known.
#[cfg(not(unix))]
pub fn has_room_for(_runs: usize) -> bool {
    true
}
