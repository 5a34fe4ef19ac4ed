//! The surroundings that a submission is built and run in.

use std::ffi::OsString;
use std::fs::{self, File};
use std::path::PathBuf;
use std::process::Command;
use std::time::SystemTime;
use std::{env, io};

use serde::{Deserialize, Serialize};
use tempfile::TempDir;

use super::scratch::private_folder;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Sandbox {
    /// The folders of the submission and of what was built from it.
    pub own: Vec<PathBuf>,
    /// Readable paths outside the submission: the system, the toolchain and `--allow-read`.
    pub shared: Vec<PathBuf>,
    /// A build may also write here.
    pub build_folder: Option<PathBuf>,
    /// Files to copy into each scratch folder, and their names there.
    pub data_files: Vec<(PathBuf, PathBuf)>,
    pub environment: Vec<(String, OsString)>,
    /// With these settings added, the command becomes a template that runs can be forked from.
    pub template_environment: Option<Vec<(String, OsString)>>,
    pub memory_bytes: u64,
    /// Whether the system is asked to allow only these paths, and only ordinary system calls.
    pub confined: bool,
}

impl Sandbox {
    /// Makes a scratch folder, and sets up a supervisor whose runs will start there.
    pub(super) fn prepare(&self, supervisor: &mut Command) -> io::Result<TempDir> {
        let folder = private_folder()?;
        let scratch = folder.path();
        for (file, name) in &self.data_files {
            let copy = scratch.join(name);
            copy.parent().map_or(Ok(()), fs::create_dir_all)?;
            fs::copy(file, &copy)?;
            // With an old date, a change shows even if it comes within one tick of the clock.
            File::options().write(true).open(copy)?.set_modified(SystemTime::UNIX_EPOCH)?;
        }
        supervisor.current_dir(scratch).env_clear();
        supervisor.envs([("LANG", "C.UTF-8"), ("TZ", "UTC")]);
        supervisor.envs(["HOME", "TMPDIR", "TEMP"].map(|name| (name, scratch)));
        if cfg!(windows) {
            supervisor.envs(["USERPROFILE", "TMP"].map(|name| (name, scratch)));
            // Without these, Windows cannot load some of its libraries or start its shell.
            let needed = ["SystemRoot", "ComSpec", "PATHEXT"].into_iter();
            supervisor.envs(needed.filter_map(|name| Some((name, env::var_os(name)?))));
        }
        supervisor.envs(self.environment.iter().cloned());
        Ok(folder)
    }
}
