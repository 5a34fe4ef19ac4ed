//! Installs `sitecustomize.py`, which makes Python a fork server. Starting Python is most of the
//! time that a case takes, and a fork saves that.

use std::path::Path;
use std::process::{Command, Stdio};
use std::{fs, io};

use crate::grader::run::{FORK_SERVER_INPUT, FORK_SERVER_IS_READY, private_folder};

/// Whether `python` loads that file, and prints nothing else. One that did not would run the
/// student's script in the fork server itself, where no limit is enforced.
pub fn can_fork(python: &Path, settings: &[(String, String)]) -> bool {
    let tried = || {
        let folder = private_folder().ok()?;
        write_in(folder.path()).ok()?;
        let mut command = Command::new(python);
        command.args(["-B", "-c", ""]).env_clear().envs(settings.iter().cloned());
        command.env("PYTHONPATH", folder.path()).env(FORK_SERVER_INPUT, "");
        command.stdin(Stdio::null()).output().ok()
    };
    tried()
        .is_some_and(|ran| ran.stdout == FORK_SERVER_IS_READY.as_bytes() && ran.stderr.is_empty())
}

/// `folder` must come first on `PYTHONPATH`.
pub fn write_in(folder: &Path) -> io::Result<()> {
    fs::write(folder.join("sitecustomize.py"), include_str!("sitecustomize.py"))
}
