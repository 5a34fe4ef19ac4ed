//! Runs a command on an input, within limits, and returns what came out.
//!
//! Every run is made by a supervisor: a copy of this executable that runs one program at a time.
//! Whatever process is left under a supervisor therefore belongs to the run that just ended.

mod clock;
mod handle;
pub mod parallel;
mod paths;
mod program;
mod protocol;
mod sandbox;
mod supervisor;

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use handle::Handle;
pub use program::{PLACEHOLDER, Program};
pub use protocol::{Ending, Run};
pub use sandbox::{Listing, Sandbox, listing, private_folder};
pub use supervisor::{SUPERVISE_FLAG, confinement_gaps, supervise};

use crate::grade::GradeError;

/// How one run is made.
#[derive(Clone, Copy, Default)]
pub struct Conditions {
    /// No other run goes on beside it.
    pub is_alone: bool,
    /// It may go on for a second time limit, to show whether it is slow or stuck.
    pub has_overtime: bool,
}

impl Conditions {
    pub const ALONE: Conditions = Conditions { is_alone: true, has_overtime: false };
}

/// Limits how many runs go on at once, across all programs.
#[derive(Default)]
pub struct Runner {
    jobs: usize,
    stop: Arc<AtomicBool>,
    busy_jobs: Mutex<usize>,
    run_ended: Condvar,
    /// Held while waiting, so that later runs cannot starve one that must be alone.
    queue: Mutex<()>,
}

impl Runner {
    /// Once `stop` is set, every run ends with an error.
    pub fn new(jobs: usize, stop: Arc<AtomicBool>) -> Runner {
        Runner { jobs, stop, ..Runner::default() }
    }

    pub fn jobs(&self) -> usize {
        self.jobs
    }

    pub fn session(&self, program: Program, timeout: Duration) -> Session<'_> {
        Session { runner: self, program, timeout, idle: Mutex::default() }
    }

    pub fn check_not_stopped(&self) -> Result<(), GradeError> {
        match self.stop.load(Ordering::Relaxed) {
            true => Err(GradeError::Trouble("interrupted".to_owned())),
            false => Ok(()),
        }
    }

    /// Does `work` once this many jobs are free, and keeps them busy meanwhile.
    fn with_jobs<T>(&self, jobs: usize, work: impl FnOnce() -> T) -> T {
        let first_in_line = locked(&self.queue);
        let is_full = |busy: &mut usize| *busy > self.jobs - jobs;
        let busy = self.run_ended.wait_while(locked(&self.busy_jobs), is_full);
        *busy.unwrap_or_else(PoisonError::into_inner) += jobs;
        drop(first_in_line);
        let result = work();
        *locked(&self.busy_jobs) -= jobs;
        self.run_ended.notify_one();
        result
    }
}

/// The runs of one program. Dropping it ends their supervisors.
pub struct Session<'a> {
    runner: &'a Runner,
    program: Program,
    timeout: Duration,
    idle: Mutex<Vec<Handle>>,
}

impl Session<'_> {
    pub fn run(&self, input: &[u8], conditions: Conditions) -> Result<Run, GradeError> {
        let Session { runner, program, .. } = self;
        runner.with_jobs(if conditions.is_alone { runner.jobs } else { 1 }, || {
            runner.check_not_stopped()?;
            let idle = locked(&self.idle).pop();
            let handle = idle.map_or_else(|| Handle::start(program), Ok);
            let mut handle = handle.map_err(|error| program.trouble(error))?;
            let run = handle.run(self, input, conditions.has_overtime)?;
            if handle.is_reusable() {
                locked(&self.idle).push(handle);
            }
            Ok(run)
        })
    }
}

/// Locks `mutex` and ignores poisoning, since a panic ends the process anyway.
pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
