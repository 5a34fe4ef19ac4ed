//! Temporary folders, and what is in them.

use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{env, io};

use tempfile::TempDir;
use walkdir::WalkDir;

/// How much a run may add to its scratch folder.
pub const SCRATCH_BYTES: u64 = 64 << 20;

/// Each path in a folder, with a file's size and date.
pub type Listing = Vec<(PathBuf, Option<(u64, SystemTime)>)>;

/// What is in or under `path`, in enough detail to tell later whether it has changed.
pub fn listing(path: &Path) -> Listing {
    let entries = WalkDir::new(path).sort_by_file_name().into_iter().flatten();
    let listed = entries.map(|entry| {
        let file = entry.metadata().ok().filter(|file| file.is_file());
        (entry.into_path(), file.and_then(|file| Some((file.len(), file.modified().ok()?))))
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
    builder.prefix("triqui-").tempdir_in(parent)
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
