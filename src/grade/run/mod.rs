//! Runs a command on an input, within limits, and returns what came out.
//!
//! Every run is made by a supervisor: a copy of this executable that runs one program at a time.
//! Whatever process is left under a supervisor therefore belongs to the run that just ended.

mod gate;
mod handle;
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
pub use program::{PLACEHOLDER, Program, Replay};
pub use protocol::{Ending, Run};
pub use sandbox::{Sandbox, private_folder};
pub use supervisor::{SUPERVISE_FLAG, confinement_gaps, supervise};

use super::GradeError;

/// Whether other runs may go on beside this one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Company {
    Any,
    Alone,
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

    pub fn session<'a>(&'a self, program: &'a Program, timeout: Duration) -> Session<'a> {
        Session { runner: self, program, timeout, idle: Mutex::default() }
    }

    pub fn check_not_stopped(&self) -> Result<(), GradeError> {
        if self.stop.load(Ordering::Relaxed) { Err(GradeError::Interrupted) } else { Ok(()) }
    }
}

/// The runs of one program. Dropping it ends their supervisors.
pub struct Session<'a> {
    runner: &'a Runner,
    program: &'a Program,
    timeout: Duration,
    idle: Mutex<Vec<Handle>>,
}

impl Session<'_> {
    pub fn run(&self, input: &[u8], company: Company) -> Result<Run, GradeError> {
        let _place = self.runner.gate.enter(company);
        self.runner.check_not_stopped()?;
        let idle = locked(&self.idle).pop();
        let mut handle = match idle {
            Some(handle) => handle,
            None => Handle::start(self.program, self.timeout)?,
        };
        let run = handle.run(self.program, input, self.runner)?;
        if handle.is_as_new() {
            locked(&self.idle).push(handle);
        }
        Ok(run)
    }

    /// Load or a slow first start can cause a timeout, so one counts only if it happens again alone.
    pub fn run_confirmed(&self, input: &[u8], company: Company) -> Result<Run, GradeError> {
        match self.run(input, company)? {
            Run { ending: Ending::Timeout, .. } => self.run(input, Company::Alone),
            run => Ok(run),
        }
    }
}

/// Poisoning needs a panic, which ends the process anyway.
pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
