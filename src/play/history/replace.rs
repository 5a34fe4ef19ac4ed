//! Replacing a file that others share: in turn, in one step, and with its owner and mode kept.

use std::fs::{self, File, Metadata, OpenOptions, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::{self, Path, PathBuf};
use std::thread;
use std::time::Duration;

use tempfile::NamedTempFile;

use crate::text;

/// As many symbolic links as Linux follows.
const LINK_LIMIT: usize = 40;
/// How many times a busy file is tried again.
const BUSY_RETRIES: usize = 500;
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
        // It is the file behind any links that is replaced, so that a link stays a link.
        let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
        let links = std::iter::successors(Some(path.to_owned()), follow).take(LINK_LIMIT + 1);
        let path = path::absolute(links.last().unwrap_or_default())?;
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
        // It starts with the mode of any new file, and gets the old one's before its content.
        let create = |name: &Path| File::create_new(name);
        let mut new = tempfile::Builder::new().prefix(".triqui-").make_in(&self.folder, create)?;
        if let Some(old) = old {
            #[cfg(unix)]
            check_may_rename_over(&old, &new.as_file().metadata()?, &self.folder.metadata()?)?;
            copy_access(&old, new.as_file())?;
        }
        new.as_file_mut().write_all(content.as_bytes())?;
        new.as_file().sync_all()?;
        Ok(new)
    }

    pub fn replace(&self, content: &str) -> io::Result<()> {
        retry_while_busy(|| Ok(self.draft(content)?.persist(&self.path)?))?;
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

/// Windows refuses to replace a file that is being read, and to open one that is being replaced.
pub fn retry_while_busy<T>(mut attempt: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    /// Access denied, and a sharing violation.
    const BUSY: [Option<i32>; 2] = [Some(5), Some(32)];
    for _ in 0..BUSY_RETRIES {
        match attempt() {
            Err(error) if cfg!(windows) && BUSY.contains(&error.raw_os_error()) => {
                thread::sleep(PAUSE)
            }
            result => return result,
        }
    }
    attempt()
}

/// Gives `new` the mode of `old`, and its owner and group as far as this user may.
fn copy_access(old: &Metadata, new: &File) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        let _ = fchown(new, Some(old.uid()), Some(old.gid()))
            .or_else(|_| fchown(new, None, Some(old.gid())));
    }
    new.set_permissions(old.permissions())
}

/// In a sticky folder such as `/tmp`, only root or the file's or folder's owner may replace it.
#[cfg(unix)]
fn check_may_rename_over(old: &Metadata, own: &Metadata, folder: &Metadata) -> io::Result<()> {
    use std::os::unix::fs::MetadataExt;
    const STICKY: u32 = 0o1000;
    match folder.mode() & STICKY == 0 || [0, old.uid(), folder.uid()].contains(&own.uid()) {
        true => Ok(()),
        false => Err(io::Error::other("its folder is sticky, so only its owner may replace it")),
    }
}
