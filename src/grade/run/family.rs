//! A program and its descendants, ended together.

use std::{
    io,
    os::unix::process::CommandExt,
    process::{Child, Command},
    sync::{Mutex, MutexGuard, PoisonError, RwLock},
};

use rustix::process::{Pid, Signal, kill_process_group};

use super::orphans;

/// The leaders of the process groups now running.
static RUNNING: Mutex<Vec<Pid>> = Mutex::new(Vec::new());
/// Shared while a process is started and listed; exclusive to act on a complete list.
static LISTING: RwLock<()> = RwLock::new(());

/// Dropping it ends every process in it.
pub struct Family {
    pub leader: Child,
}

impl Family {
    pub fn spawn(command: &mut Command) -> io::Result<Family> {
        let _listing = LISTING.read();
        orphans::adopt();
        let leader = command.process_group(0).spawn()?;
        running().push(Pid::from_child(&leader));
        Ok(Family { leader })
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        let pid = Pid::from_child(&self.leader);
        // Each of these fails only if the process is gone already.
        let _ = kill_process_group(pid, Signal::KILL);
        let _ = self.leader.kill();
        let _ = self.leader.wait();
        {
            let _listing = LISTING.read();
            running().retain(|&leader| leader != pid);
        }
        if orphans::any() {
            let _listing = LISTING.write();
            orphans::end_all_but(&running());
        }
    }
}

/// Ends every running program, for a process about to exit. No run starts or finishes after it,
/// so a killed program is never reported as a crash.
pub fn end_all_programs() {
    std::mem::forget(LISTING.write());
    for &leader in running().iter() {
        let _ = kill_process_group(leader, Signal::KILL);
        orphans::end(leader);
    }
    orphans::end_all_but(&[]);
}

fn running() -> MutexGuard<'static, Vec<Pid>> {
    RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
}
