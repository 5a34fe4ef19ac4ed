//! One sample of what a run is using.

use std::time::Duration;

/// The sum over all the processes of the run.
#[derive(Default)]
pub struct Usage {
    /// The processor time so far.
    pub computing: Duration,
    /// No thread is running, or waiting for a processor or a disk.
    pub is_asleep: bool,
    pub processes: usize,
    pub threads: usize,
    pub memory_bytes: u64,
    /// The size of the files that are deleted but still open.
    pub deleted_bytes: u64,
}
