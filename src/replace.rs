//! Replacing a file in one step, so that a reader or a kill finds all of the old one or of the new.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind};
use std::path::{self, Path, PathBuf};
use std::thread;
use std::time::Duration;

use tempfile::{NamedTempFile, TempPath};

/// As many symbolic links as Linux follows.
const LINK_LIMIT: usize = 40;
const BUSY_RETRIES: usize = 500;
const BUSY_PAUSE: Duration = Duration::from_millis(10);

/// The file behind any links, which need not exist. Replacing that one leaves a link a link.
pub fn behind_links(path: &Path) -> io::Result<PathBuf> {
    let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    let links = std::iter::successors(Some(path.to_owned()), follow).take(LINK_LIMIT + 1);
    path::absolute(links.last().unwrap_or_default())
}

/// An empty file in `folder`, with the owner and mode of `target`, or else those of any new file.
pub fn draft(target: &Path, folder: &Path) -> io::Result<NamedTempFile> {
    // tempfile's own way to create a file would let only its owner read it.
    let create = |name: &Path| File::create_new(name);
    let draft = tempfile::Builder::new().prefix(".triqui-").make_in(folder, create)?;
    if let Ok(old) = fs::metadata(target) {
        copy_access(&old, draft.as_file())?;
    }
    Ok(draft)
}

/// Puts `written`, which is a [`draft`], in the place of `target`.
pub fn commit(written: TempPath, target: &Path) -> io::Result<()> {
    let target = behind_links(target)?;
    let folder = target.parent().ok_or(ErrorKind::IsADirectory)?;
    fs::create_dir_all(folder)?;
    match retry_while_busy(|| fs::rename(&written, &target)) {
        // A link may lead to another disk.
        Err(error) if error.kind() == ErrorKind::CrossesDevices => {
            let mut beside = draft(&target, folder)?;
            io::copy(&mut File::open(&written)?, &mut beside)?;
            beside.as_file().sync_all()?;
            Ok(beside.into_temp_path().persist(&target)?)
        }
        renamed => renamed,
    }
}

/// Windows refuses to replace a file that is being read, and to open one that is being replaced.
pub fn retry_while_busy<T>(mut attempt: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    /// Access denied, and a sharing violation.
    const BUSY: [Option<i32>; 2] = [Some(5), Some(32)];
    for _ in 0..BUSY_RETRIES {
        match attempt() {
            Err(error) if cfg!(windows) && BUSY.contains(&error.raw_os_error()) => {
                thread::sleep(BUSY_PAUSE)
            }
            result => return result,
        }
    }
    attempt()
}

/// Gives `new` the mode of `old`, and its owner and group as far as this user may.
pub fn copy_access(old: &Metadata, new: &File) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        let _ = fchown(new, Some(old.uid()), Some(old.gid()))
            .or_else(|_| fchown(new, None, Some(old.gid())));
    }
    new.set_permissions(old.permissions())
}
