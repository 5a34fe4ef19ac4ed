//! The folder, environment and permissions that a submission is built and run with.

use std::ffi::OsString;
use std::fs::{self, File};
use std::path::PathBuf;
use std::process::Command;
use std::time::{Duration, UNIX_EPOCH};
use std::{env, io};

use serde::{Deserialize, Serialize};
use tempfile::TempDir;

use super::scratch::{is_a_temporary_folder_of_triqui, private_folder};
use super::user::{Access, User};

/// Where the copy of a submission lies in the scratch folder. The folders above it are for a
/// program that writes to `../saved.txt`, as it could by hand.
pub const COPY_FOLDER: &str = "work/submission";
/// The start of 2000. With an old date, a change shows even within one tick of the clock. A zip
/// cannot hold a date before 1980.
const DATE_OF_COPIES: Duration = Duration::from_secs(946_684_800);

/// Where tools look for the teacher's own libraries. A confined program also needs `--allow-read`.
const SEARCH_PATHS: [&str; 8] = [
    "PYTHONPATH",
    "CLASSPATH",
    "NODE_PATH",
    "CPATH",
    "C_INCLUDE_PATH",
    "CPLUS_INCLUDE_PATH",
    "LIBRARY_PATH",
    "LD_LIBRARY_PATH",
];

/// Each of those that is set, with its absolute folders. A run starts in another folder.
pub fn teachers_search_paths() -> Vec<(String, Vec<PathBuf>)> {
    let absolute = |name: &&str| {
        let folders =
            Vec::from_iter(env::split_paths(&env::var_os(name)?).filter(|it| it.is_absolute()));
        (!folders.is_empty()).then(|| (name.to_string(), folders))
    };
    SEARCH_PATHS.iter().filter_map(absolute).collect()
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Sandbox {
    /// The folders of the submission and of what was built from it. Messages give a path from the
    /// first of these that holds it.
    pub submission_paths: Vec<PathBuf>,
    /// Readable paths outside the submission: the system, the toolchain and `--allow-read`.
    pub system_paths: Vec<PathBuf>,
    /// These cannot be read, even where they lie in one of the `system_paths`.
    pub closed: Vec<PathBuf>,
    /// A build may also write here.
    pub build_folder: Option<PathBuf>,
    pub copies: Vec<CopiedFile>,
    /// These are made in the copy.
    pub empty_folders: Vec<PathBuf>,
    /// Where a run starts, in the copy.
    pub working_folder: PathBuf,
    pub environment: Vec<(String, OsString)>,
    /// The command can act as a fork server.
    pub can_fork: bool,
    pub memory_bytes: u64,
    /// Whether the system is asked to allow only these paths, and only ordinary system calls.
    pub confined: bool,
    pub user: Option<User>,
}

/// A file of the submission that is copied into the scratch folder, where the program may change it.
#[derive(Clone, Serialize, Deserialize)]
pub struct CopiedFile {
    pub original: PathBuf,
    /// Its path in the copy.
    pub name: PathBuf,
}

impl Sandbox {
    /// Makes a scratch folder, and sets up a supervisor whose runs will start there.
    pub(super) fn prepare(&self, supervisor: &mut Command) -> io::Result<TempDir> {
        let folder = private_folder()?;
        let scratch = folder.path();
        let top = scratch.join(COPY_FOLDER);
        for folder in self.empty_folders.iter().chain([&self.working_folder]) {
            fs::create_dir_all(top.join(folder))?;
        }
        for CopiedFile { original, name } in &self.copies {
            let copy = top.join(name);
            copy.parent().map_or(Ok(()), fs::create_dir_all)?;
            fs::copy(original, &copy)?;
            File::options().write(true).open(copy)?.set_modified(UNIX_EPOCH + DATE_OF_COPIES)?;
        }
        if let Some(user) = self.user {
            for folder in self
                .submission_paths
                .iter()
                .filter(|folder| is_a_temporary_folder_of_triqui(folder))
            {
                let may_write = self.build_folder.as_ref() == Some(folder);
                user.share(folder, if may_write { Access::Write } else { Access::Read })?;
            }
            user.share(scratch, Access::Write)?;
        }
        supervisor.current_dir(scratch).env_clear();
        supervisor.envs([("LANG", "C.UTF-8"), ("TZ", "UTC")]);
        supervisor.envs(["USER", "LOGNAME", "USERNAME"].map(|name| (name, "student")));
        supervisor.envs(["HOME", "TMPDIR", "TEMP"].map(|name| (name, scratch)));
        if cfg!(windows) {
            supervisor.envs(["USERPROFILE", "TMP"].map(|name| (name, scratch)));
            // Without these, Windows cannot load some of its libraries or start its shell.
            let needed = ["SystemRoot", "ComSpec", "PATHEXT"].into_iter();
            supervisor.envs(needed.filter_map(|name| Some((name, env::var_os(name)?))));
        }
        supervisor.envs(self.environment.iter().cloned());
        for (name, teachers) in teachers_search_paths() {
            let own = self.environment.iter().filter(|(own, _)| *own == name);
            let folders = own.flat_map(|(_, folders)| env::split_paths(folders)).chain(teachers);
            supervisor.env(&name, env::join_paths(folders).map_err(io::Error::other)?);
        }
        Ok(folder)
    }
}
