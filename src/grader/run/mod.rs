//! Runs a program on an input, within limits, and returns what came out.
//!
//! A [`Runner`] is shared by all programs, and limits how many run at once. A [`Session`] has the
//! runs of one program. It does not start that program itself: it asks a supervisor, which is a
//! second triqui process that makes one run at a time. So whatever process is left under a
//! supervisor belongs to the run that has just ended, and can be killed.

mod finished;
mod handle;
mod input;
mod message_reader;
mod paths;
mod program;
mod protocol;
mod sandbox;
mod scratch;
mod supervisor;
mod user;

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, RwLock};
use std::time::Duration;

pub use finished::{Ending, Run};
use handle::SupervisorHandle;
pub use program::{FORK_SERVER_INPUT, PLACEHOLDER, Program};
pub use protocol::{FORK_SERVER_IS_READY, Request, RunMode};
use rayon::{ThreadPool, ThreadPoolBuilder};
pub use sandbox::{COPY_FOLDER, CopiedFile, Sandbox, teachers_search_paths};
pub use scratch::{listing, private_folder};
pub use supervisor::{SUPERVISE_FLAG, can_confine, supervise};
pub use user::User;

use crate::grader::GradeError;

/// Limits how many runs go on at once, across all programs: each takes a thread of its pool.
pub struct Runner {
    pool: ThreadPool,
    stop: Arc<AtomicBool>,
    /// Every run holds this for reading, but a [`RunMode::Exclusive`] run holds it for writing.
    exclusive_use: RwLock<()>,
}

impl Runner {
    /// Once `stop` is set, every run ends with an error.
    pub fn new(jobs: usize, stop: Arc<AtomicBool>) -> Result<Runner, GradeError> {
        let pool = ThreadPoolBuilder::new().num_threads(jobs).build();
        let pool =
            pool.map_err(|error| GradeError::new(format!("cannot start {jobs} jobs: {error}")))?;
        Ok(Runner { pool, stop, exclusive_use: RwLock::default() })
    }

    /// Does `work`, whose parallel iterators then share this runner's jobs.
    pub fn in_pool<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        self.pool.install(work)
    }

    /// Does `work` while no exclusive run is going on. Work that needs room on the disk uses this,
    /// since an exclusive run may fill the disk.
    pub fn between_exclusive_runs<T>(&self, work: impl FnOnce() -> T) -> T {
        let _shared = self.exclusive_use.read();
        work()
    }

    pub fn session(&self, program: Program, timeout: Duration) -> Session<'_> {
        Session { runner: self, program, timeout, idle: Mutex::default() }
    }

    pub fn check_not_stopped(&self) -> Result<(), GradeError> {
        if self.stop.load(Ordering::Relaxed) { Err(GradeError::new("interrupted")) } else { Ok(()) }
    }
}

/// The runs of one program. Dropping it ends their supervisors.
pub struct Session<'a> {
    runner: &'a Runner,
    program: Program,
    timeout: Duration,
    idle: Mutex<Vec<SupervisorHandle>>,
}

impl Session<'_> {
    pub fn run(&self, input: &[u8], request: Request) -> Result<Run, GradeError> {
        let Session { runner, program, .. } = self;
        // If parallel runs could fill the disk, one student's run could make another's fail.
        let is_disk_nearly_full =
            program.sandbox.is_some() && !scratch::has_room_for(runner.pool.current_num_threads());
        let is_exclusive = is_disk_nearly_full || request.mode == RunMode::Exclusive;
        let _shared = (!is_exclusive).then(|| runner.exclusive_use.read());
        let _exclusive = is_exclusive.then(|| runner.exclusive_use.write());
        runner.check_not_stopped()?;
        let idle = locked(&self.idle).pop();
        let handle = idle.map_or_else(|| SupervisorHandle::start(program, self.timeout), Ok);
        let mut handle = handle.map_err(|error| program.system_error(error))?;
        let run = handle.run(program, input, request, || runner.check_not_stopped())?;
        if handle.is_reusable() {
            locked(&self.idle).push(handle);
        }
        Ok(run)
    }
}

/// Locks `mutex` and ignores poisoning, since a panic ends the process anyway.
pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
