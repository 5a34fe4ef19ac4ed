//! Another user, for programs to run as while triqui is root.

use std::io;
use std::path::Path;
use std::process::Command;

use serde::{Deserialize, Serialize};

/// Its number, which is its group's too.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct User(pub u32);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Access {
    Read,
    Write,
}

#[cfg(unix)]
impl User {
    pub fn apply_to(self, command: &mut Command) -> &mut Command {
        use std::os::unix::process::CommandExt;
        command.uid(self.0).gid(self.0)
    }

    /// Opens `folder` and all in it to this user. No student's program may be running in it.
    pub fn share(self, folder: &Path, access: Access) -> io::Result<()> {
        use std::os::unix::fs::{PermissionsExt, lchown};
        let owner = if access == Access::Write { self.0 } else { 0 };
        for entry in walkdir::WalkDir::new(folder).contents_first(true) {
            let entry = entry?;
            if !entry.path_is_symlink() {
                let owners_rights = entry.path().metadata()?.permissions().mode() & 0o700;
                let mode = owners_rights | (owners_rights & 0o500) >> 3;
                std::fs::set_permissions(entry.path(), PermissionsExt::from_mode(mode))?;
            }
            lchown(entry.path(), Some(owner), Some(self.0))?;
        }
        Ok(())
    }

    /// Fails unless this process is root.
    pub fn can_read(self, path: &Path) -> io::Result<bool> {
        let mut test = Command::new("/bin/sh");
        test.args(["-c", r#"[ -r "$0" ] || [ -x "$0" ]"#]).arg(path);
        Ok(self.apply_to(&mut test).status()?.success())
    }
}

/// [`User::can_read`] fails here, so no program is ever run as another user.
#[cfg(not(unix))]
impl User {
    pub fn apply_to(self, command: &mut Command) -> &mut Command {
        command
    }

    pub fn share(self, _: &Path, _: Access) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub fn can_read(self, _: &Path) -> io::Result<bool> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
