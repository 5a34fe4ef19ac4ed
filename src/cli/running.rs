//! The options that say how programs are run.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::thread;

use bytesize::{ByteSize, GIB, MB};
use clap::value_parser;

use super::CommandError;
use super::signals::stop_flag;
use crate::grader::build::Limits;
use crate::grader::run::Runner;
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
}

impl Args {
    pub fn runner(&self) -> Result<Runner, CommandError> {
        let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get);
        Ok(Runner::new(self.jobs.map_or(cores, usize::from), stop_flag()?)?)
    }

    pub fn limits(&self) -> Result<Limits, CommandError> {
        let Args { memory, allow_read, no_confine, .. } = self;
        let real = |path: &PathBuf| path.canonicalize().map_err(|it| GradeError::file(path, it));
        let also_readable = allow_read.iter().map(real).collect::<Result<_, _>>()?;
        if !no_confine && !grader::run::can_confine() {
            return Err(CommandError::trouble(
                "this system cannot keep a program away from your files and the network, so add \
                 --no-confine if you trust what you are running",
            ));
        }
        Ok(Limits { memory_bytes: memory.unwrap_or(GIB), confined: !no_confine, also_readable })
    }

    pub fn sets_confinement(&self) -> bool {
        self.memory.is_some() || !self.allow_read.is_empty() || self.no_confine
    }
}

fn bytes(text: &str) -> Result<u64, &'static str> {
    let size = text.parse().ok().map(|ByteSize(bytes)| bytes);
    size.filter(|&bytes| bytes >= 32 * MB).ok_or("expected a size like 256M or 2GiB, from 32M")
}
