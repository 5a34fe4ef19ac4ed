//! The limits that hold for a whole run, its children included.

use std::io::{self, ErrorKind};

use bytesize::ByteSize;
use walkdir::WalkDir;

use super::usage::Usage;
use crate::grader::run::sandbox::Sandbox;
use crate::grader::run::scratch::SCRATCH_BYTES;

const PROCESSES: usize = 64;
const THREADS: usize = 256;
const SCRATCH_FILES: usize = 1000;
/// Measuring a folder takes an open file for each level.
const SCRATCH_DEPTH: usize = 40;

pub struct Quota {
    memory_bytes: u64,
    /// The copy of the submission, which does not count.
    given: Contents,
}

/// What is in the scratch folder, where the supervisor was started.
struct Contents {
    /// Folders are counted too.
    files: usize,
    bytes: u64,
    is_too_deep: bool,
}

impl Quota {
    pub fn from_now(sandbox: &Sandbox) -> Quota {
        Quota { memory_bytes: sandbox.memory_bytes, given: Contents::up_to(usize::MAX) }
    }

    /// The limit that the run has exceeded, in words that follow "the limit of".
    pub fn exceeded_by(&self, usage: &Usage) -> Option<String> {
        let most_files = self.given.files.saturating_add(SCRATCH_FILES);
        let scratch = Contents::up_to(most_files);
        let written = scratch.bytes.saturating_add(usage.deleted_bytes);
        if usage.processes > PROCESSES {
            Some(format!("{PROCESSES} processes"))
        } else if usage.threads > THREADS {
            Some(format!("{THREADS} threads"))
        } else if usage.memory_bytes > self.memory_bytes {
            Some(format!("{} of memory", ByteSize(self.memory_bytes)))
        } else if scratch.files > most_files {
            Some(format!("{SCRATCH_FILES} files"))
        } else if scratch.is_too_deep {
            Some(format!("{SCRATCH_DEPTH} nested folders"))
        } else if written.saturating_sub(self.given.bytes) >= SCRATCH_BYTES {
            Some(format!("{} of files", ByteSize(SCRATCH_BYTES)))
        } else {
            None
        }
    }
}

impl Contents {
    /// Stops counting once there are more than `most_files`.
    fn up_to(most_files: usize) -> Contents {
        let mut contents = Contents { files: 0, bytes: 0, is_too_deep: false };
        for entry in WalkDir::new(".").min_depth(1) {
            match entry.and_then(|entry| Ok((entry.depth(), entry.metadata()?))) {
                Ok((depth, file)) => {
                    let bytes = if file.is_file() { file.len() } else { 0 };
                    contents.bytes = contents.bytes.saturating_add(bytes);
                    contents.files += 1;
                    contents.is_too_deep = depth > SCRATCH_DEPTH;
                }
                // A path that is too long could hide anything. Otherwise the file has just gone.
                Err(error) => {
                    let kind = error.io_error().map(io::Error::kind);
                    contents.is_too_deep = kind == Some(ErrorKind::InvalidFilename);
                }
            }
            if contents.files > most_files || contents.is_too_deep {
                break;
            }
        }
        contents
    }
}
