//! A file that others share, and replace in turn.

use std::fs::{self, File, Metadata, OpenOptions, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use tempfile::NamedTempFile;

use crate::replace::{self, copy_access, retry_while_busy};
use crate::text;

/// How many times a lock is tried before the wait is mentioned.
const QUIET_RETRIES: usize = 50;
const PAUSE: Duration = Duration::from_millis(10);

pub struct SharedFile {
    path: PathBuf,
    folder: PathBuf,
    /// The lock is a separate file, because a lock on a file that is then replaced guards nothing.
    lock: File,
}

impl SharedFile {
    /// Makes the folder and the lock. The file itself need not exist yet.
    pub fn open(path: &Path) -> io::Result<SharedFile> {
        let path = replace::behind_links(path)?;
        let folder = path.parent().ok_or(ErrorKind::IsADirectory)?.to_owned();
        fs::create_dir_all(&folder)?;
        Ok(SharedFile { lock: open_lock(&path)?, path, folder })
    }

    /// Takes the lock until this is dropped. Calls `on_wait` if that takes longer than a save does.
    pub fn lock(&self, on_wait: impl Fn()) -> io::Result<()> {
        for _ in 0..QUIET_RETRIES {
            match self.lock.try_lock() {
                Err(TryLockError::WouldBlock) => thread::sleep(PAUSE),
                tried => return Ok(tried?),
            }
        }
        on_wait();
        self.lock.lock()
    }

    /// Writes `content` beside the file. It fails wherever replacing the file would.
    pub fn draft(&self, content: &str) -> io::Result<NamedTempFile> {
        // Opening for writing respects a read-only file, which a rename would not.
        let old = match OpenOptions::new().append(true).open(&self.path) {
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            old => Some(old?.metadata()?),
        };
        let mut new = replace::draft(&self.path, &self.folder)?;
        if let Some(old) = old {
            check_may_rename_over(&old, &new.as_file().metadata()?, &self.folder.metadata()?)?;
        }
        new.as_file_mut().write_all(content.as_bytes())?;
        new.as_file().sync_all()?;
        Ok(new)
    }

    pub fn replace(&self, content: &str) -> io::Result<()> {
        let draft = retry_while_busy(|| self.draft(content))?;
        replace::commit(draft.into_temp_path(), &self.path)?;
        // Makes the rename survive a power cut. Not every system can sync a folder.
        let _ = File::open(&self.folder).and_then(|folder| folder.sync_all());
        Ok(())
    }
}

fn open_lock(guarded: &Path) -> io::Result<File> {
    let mut name = guarded.as_os_str().to_owned();
    name.push(".lock");
    // Windows cannot lock a file that is open only for appending. Another user's lock may be
    // open only to reading, which is enough except on some network disks.
    let opened = OpenOptions::new().read(true).write(true).create(true).truncate(false).open(&name);
    let lock = opened.or_else(|error| File::open(&name).map_err(|_| error));
    let lock = lock.map_err(|error| io::Error::other(format!("{}: {error}", text::name(&name))))?;
    // Whoever may save the file must be able to open its lock. If the lock is a link or has
    // content, it is really some other file, whose access must not change.
    if fs::symlink_metadata(&name).is_ok_and(|own| own.is_file() && own.len() == 0) {
        let _ = fs::metadata(guarded).and_then(|guarded| copy_access(&guarded, &lock));
    }
    Ok(lock)
}

/// In a sticky folder such as `/tmp`, only root or the file's or folder's owner may replace it.
#[cfg(unix)]
fn check_may_rename_over(old: &Metadata, own: &Metadata, folder: &Metadata) -> io::Result<()> {
    use std::os::unix::fs::MetadataExt;
    const STICKY: u32 = 0o1000;
    if folder.mode() & STICKY == 0 || [0, old.uid(), folder.uid()].contains(&own.uid()) {
        Ok(())
    } else {
        Err(io::Error::other("its folder is sticky, so only its owner may replace it"))
    }
}

#[cfg(not(unix))]
fn check_may_rename_over(_: &Metadata, _: &Metadata, _: &Metadata) -> io::Result<()> {
    Ok(())
}
