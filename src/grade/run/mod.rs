//! Runs a command on an input, within limits, and returns what came out.
//!
//! Every run is made by a supervisor: a copy of this executable that runs one program at a time.
//! Whatever process is left under a supervisor therefore belongs to the run that just ended.

mod clock;
mod gate;
mod handle;
pub mod parallel;
mod paths;
mod program;
mod protocol;
mod sandbox;
mod supervisor;

use std::{
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use gate::Gate;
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

/// Shares the machine among all the runs of one command.
pub struct Runner {
    gate: Gate,
    stop: Arc<AtomicBool>,
}

impl Runner {
    /// Once `stop` is set, every run ends with [`GradeError::Interrupted`].
    pub fn new(jobs: usize, stop: Arc<AtomicBool>) -> Runner {
        Runner { gate: Gate::new(jobs), stop }
    }

    pub fn jobs(&self) -> usize {
        self.gate.places()
    }

    pub fn session(&self, program: Program, timeout: Duration) -> Session<'_> {
        Session { runner: self, program, timeout, idle: Mutex::default() }
    }

    pub fn check_not_stopped(&self) -> Result<(), GradeError> {
        if self.stop.load(Ordering::Relaxed) { Err(GradeError::Interrupted) } else { Ok(()) }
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
        let _place = self.runner.gate.enter(conditions.is_alone);
        self.runner.check_not_stopped()?;
        let idle = locked(&self.idle).pop();
        let mut handle = match idle {
            Some(handle) => handle,
            None => Handle::start(&self.program)?,
        };
        let cut_off = self.timeout.saturating_mul(1 + u32::from(conditions.has_overtime));
        let run = handle.run(&self.program, input, [self.timeout, cut_off], self.runner)?;
        if handle.is_as_new() {
            locked(&self.idle).push(handle);
        }
        Ok(run)
    }
}

/// Poisoning needs a panic, which ends the process anyway.
pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
