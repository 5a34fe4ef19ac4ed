//! Replacing a file that others share: in turn, in one step, and with its owner and mode kept.

use std::{
    fs::{self, File, Metadata, OpenOptions, TryLockError},
    io::{self, ErrorKind, Write},
    path::{Path, PathBuf},
    thread,
    time::Duration,
};

use tempfile::TempPath;

use crate::text;

const PAUSE: Duration = Duration::from_millis(10);
/// In pauses: how long a wait for the lock goes unmentioned, and how long a busy file is retried.
const QUIET_PAUSES: usize = 30;
const BUSY_PAUSES: usize = 500;

/// A file's next content, written beside it and not yet in its place.
pub struct Replacement {
    new: TempPath,
    path: PathBuf,
}

impl Replacement {
    /// `path` is absolute, and no link. It fails wherever the replacement itself would.
    pub fn prepare(path: &Path, content: &[u8]) -> io::Result<Replacement> {
        let folder = path.parent().ok_or(ErrorKind::IsADirectory)?;
        // Opening for writing respects a read-only file, which a rename would not.
        let old = match OpenOptions::new().append(true).open(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            old => Some(old?.metadata()?),
        };
        // It starts with the mode of any new file, and gets the old one's before its content.
        let create = |name: &Path| File::create_new(name);
        let (mut file, new) =
            tempfile::Builder::new().prefix(".triqui-").make_in(folder, create)?.into_parts();
        if let Some(old) = old {
            check_may_rename_over(&old, &file.metadata()?, &fs::metadata(folder)?)?;
            copy_access(&old, &file)?;
        }
        file.write_all(content)?;
        file.sync_all()?;
        Ok(Replacement { new, path: path.to_owned() })
    }

    pub fn commit(mut self) -> io::Result<()> {
        once_not_busy(|| fs::rename(&self.new, &self.path))?;
        self.new.disable_cleanup(true);
        // Makes the rename survive a power cut. Not every system can sync a folder.
        let _ = self.path.parent().map(|folder| File::open(folder)?.sync_all());
        Ok(())
    }
}

/// The lock is a file of its own, because a lock on a file that is then replaced guards nothing.
pub struct Lock(File);

impl Lock {
    pub fn beside(path: &Path) -> io::Result<Lock> {
        let mut name = path.as_os_str().to_owned();
        name.push(".lock");
        // Windows cannot lock a file that is open only for appending. Another user's lock may be
        // open only to reading, which is enough except on some network disks.
        let opened =
            OpenOptions::new().read(true).write(true).create(true).truncate(false).open(&name);
        let lock = opened.or_else(|error| File::open(&name).map_err(|_| error));
        let lock =
            lock.map_err(|error| io::Error::other(format!("{}: {error}", text::name(&name))))?;
        // Whoever may save the file must be able to open its lock. A link leads to some other file.
        if fs::symlink_metadata(&name).is_ok_and(|own| own.is_file() && own.len() == 0) {
            let _ = fs::metadata(path).and_then(|guarded| copy_access(&guarded, &lock));
        }
        Ok(Lock(lock))
    }

    /// Takes the lock until this is dropped. Calls `on_wait` if that is not quick.
    pub fn take(self, on_wait: &dyn Fn()) -> io::Result<Lock> {
        for _ in 0..QUIET_PAUSES {
            match self.0.try_lock() {
                Err(TryLockError::WouldBlock) => thread::sleep(PAUSE),
                Err(TryLockError::Error(error)) => return Err(error),
                Ok(()) => return Ok(self),
            }
        }
        on_wait();
        self.0.lock().map(|()| self)
    }
}

/// Windows refuses to replace a file that is being read, and to open one that is being replaced.
pub fn once_not_busy<T>(mut attempt: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    /// Access denied, and a sharing violation.
    const BUSY: [Option<i32>; 2] = [Some(5), Some(32)];
    for _ in 0..BUSY_PAUSES {
        match attempt() {
            Err(error) if cfg!(windows) && BUSY.contains(&error.raw_os_error()) => {
                thread::sleep(PAUSE)
            }
            result => return result,
        }
    }
    attempt()
}

/// Only root may give a file away, but any member of a group may keep a file in it.
fn copy_access(old: &Metadata, new: &File) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        let _ = fchown(new, Some(old.uid()), Some(old.gid()))
            .or_else(|_| fchown(new, None, Some(old.gid())));
    }
    new.set_permissions(old.permissions())
}

/// In a sticky folder such as `/tmp`, only root, the file's owner and the folder's may replace a file.
#[cfg(unix)]
fn check_may_rename_over(old: &Metadata, own: &Metadata, folder: &Metadata) -> io::Result<()> {
    use std::os::unix::fs::MetadataExt;
    const STICKY: u32 = 0o1000;
    match folder.mode() & STICKY == 0 || [0, old.uid(), folder.uid()].contains(&own.uid()) {
        true => Ok(()),
        false => Err(io::Error::other("its folder is sticky, so only its owner may replace it")),
    }
}

#[cfg(not(unix))]
fn check_may_rename_over(_: &Metadata, _: &Metadata, _: &Metadata) -> io::Result<()> {
    Ok(())
}
