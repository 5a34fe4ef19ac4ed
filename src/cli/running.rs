//! The options that say how programs are run.

use std::collections::BTreeSet;
use std::num::NonZeroUsize;
use std::path::{self, PathBuf};
use std::{env, thread};

use bytesize::{ByteSize, GIB, MB};
use clap::value_parser;

use super::CommandError;
use super::signals::stop_flag;
use crate::grader::build::Limits;
use crate::grader::run::{Runner, User};
use crate::grader::{self, GradeError};

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// How many programs run at once [default: all cores]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// The memory limit for a submission, like 256M or 2GiB [default: 1GiB]
    #[arg(long, value_name = "SIZE", value_parser = bytes)]
    memory: Option<u64>,
    /// Let submissions read this file or folder too; it may be given again
    #[arg(long, value_name = "PATH")]
    allow_read: Vec<PathBuf>,
    /// Let submissions read, write and connect as freely as you can
    #[arg(long)]
    no_confine: bool,
    /// As root, run submissions as the user with this number, such as nobody's 65534
    #[arg(long, value_name = "UID", requires = "no_confine", value_parser = value_parser!(u32).range(1..))]
    user: Option<u32>,
}

impl Args {
    pub fn runner(&self) -> Result<Runner, CommandError> {
        let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get);
        Ok(Runner::new(self.jobs.map_or(cores, usize::from), stop_flag()?)?)
    }

    /// No program can read the `private` paths, or triqui itself.
    pub fn limits(&self, private: &[PathBuf]) -> Result<Limits, CommandError> {
        let Args { memory, allow_read, no_confine, .. } = self;
        let real = |path: &PathBuf| path.canonicalize().map_err(|it| GradeError::file(path, it));
        let also_readable = allow_read.iter().map(real).collect::<Result<_, _>>()?;
        if !no_confine && !grader::run::can_confine() {
            return Err(CommandError::trouble(
                "this system cannot keep a program away from your files and the network, so add \
                 --no-confine if you trust what you are running",
            ));
        }
        let closed = outermost(private.iter().cloned().chain(env::current_exe()));
        let user = self.user.map(User);
        user.map_or(Ok(()), |user| check_unreadable(&closed, user))?;
        let memory_bytes = memory.unwrap_or(GIB);
        Ok(Limits { memory_bytes, confined: !no_confine, also_readable, closed, user })
    }

    pub fn sets_confinement(&self) -> bool {
        self.memory.is_some() || !self.allow_read.is_empty() || self.no_confine
    }
}

/// Where `paths` really are, without those that lie in another. They need not exist yet.
fn outermost(paths: impl Iterator<Item = PathBuf>) -> Vec<PathBuf> {
    let real = paths.flat_map(|path| path.canonicalize().or_else(|_| path::absolute(path)));
    let mut sorted = Vec::from_iter(BTreeSet::from_iter(real));
    sorted.dedup_by(|inner, outer| inner.starts_with(outer));
    sorted
}

/// With no confinement, only the files' own modes keep a program out.
fn check_unreadable(paths: &[PathBuf], user: User) -> Result<(), GradeError> {
    // A folder of results that is yet to be made will be as open as the one that holds it.
    for path in paths.iter().filter_map(|path| path.ancestors().find(|it| it.exists())) {
        let cannot_switch = |error| GradeError::new(format!("--user needs root, on Unix: {error}"));
        if user.can_read(path).map_err(cannot_switch)? {
            let problem = "the --user can read it, and so could borrow the answers: close it with \
                `chmod go=`";
            return Err(GradeError::file(path, problem));
        }
    }
    Ok(())
}

fn bytes(text: &str) -> Result<u64, &'static str> {
    let size = text.parse().ok().map(|ByteSize(bytes)| bytes);
    size.filter(|&bytes| bytes >= 32 * MB).ok_or("expected a size like 256M or 2GiB, from 32M")
}
