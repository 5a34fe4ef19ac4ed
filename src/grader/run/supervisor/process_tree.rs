//! A program and its descendants, ended together.

use std::io;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus};
use std::time::{Duration, Instant};

use rustix::process::{
    Pid, Resource, Rlimit, Signal, WaitId, WaitIdOptions, WaitOptions, getrlimit, kill_process,
    kill_process_group, setrlimit, setsid, waitid, waitpid,
};

use super::capture::Capture;
use super::confinement::Launcher;
use super::fork_server::ForkServer;
use super::sampling;
use crate::grader::run::sandbox::Sandbox;
use crate::grader::run::scratch::SCRATCH_BYTES;

const FIRST_PAUSE: Duration = Duration::from_micros(100);
const STACK_BYTES: u64 = 8 << 20;
const OPEN_FILES: u64 = 1024;
/// The first descriptor after the standard streams.
const FIRST_OTHER_FILE: i32 = 3;
/// Bounds the rounds of killing orphans, since each kill can orphan more.
const GENERATION_LIMIT: usize = 1000;

/// This process, as the parent of programs.
pub struct Parent {
    /// There is one if programs are confined.
    launcher: Option<Launcher>,
    fork_server: Option<ForkServer>,
    has_tried_fork_server: bool,
}

/// Dropping it ends every process in it.
pub struct ProcessTree<'a> {
    leader: Pid,
    /// Once the leader has been waited for, its id may be another process's.
    status: Option<ExitStatus>,
    parent: &'a Parent,
}

impl Parent {
    /// Starts a session with no terminal. With a sandbox, it also sets what programs inherit.
    pub fn detached(sandbox: Option<&Sandbox>) -> io::Result<Parent> {
        setsid()?;
        // Descendants that leave their group, as `setsid` does, then come here when orphaned.
        #[cfg(target_os = "linux")]
        rustix::process::set_child_subreaper(Some(rustix::process::getpid()))?;
        if sandbox.is_some() {
            close_fds::set_fds_cloexec(FIRST_OTHER_FILE, &[]);
            limit(Resource::Fsize, SCRATCH_BYTES)?;
            // macOS refuses this if the executable names a size of its own, as Zig's linker has it.
            if !cfg!(target_os = "macos") {
                limit(Resource::Stack, STACK_BYTES)?;
            }
            limit(Resource::Nofile, OPEN_FILES)?;
            limit(Resource::Core, 0)?;
        }
        let launcher = sandbox.filter(|sandbox| sandbox.confined).map(Launcher::start);
        Ok(Parent {
            launcher: launcher.transpose()?,
            fork_server: None,
            has_tried_fork_server: false,
        })
    }

    /// Starts `command`. If it has a `fork_server` and that works, the run is a fork of it.
    pub fn spawn(
        &mut self,
        mut command: Command,
        fork_server: Option<Command>,
    ) -> io::Result<(ProcessTree<'_>, Capture)> {
        let (leader, capture) = match fork_server.and_then(|fork_server| self.fork(fork_server)) {
            Some(forked) => forked,
            None => {
                let mut child = match &self.launcher {
                    Some(launcher) => {
                        command.process_group(launcher.group().as_raw_pid());
                        launcher.spawn(command)?
                    }
                    None => command.process_group(0).spawn()?,
                };
                let pipes = child.stdout.take().zip(child.stderr.take());
                let (stdout, stderr) = pipes.ok_or(io::ErrorKind::BrokenPipe)?;
                (Pid::from_child(&child), Capture::start(stdout, stderr)?)
            }
        };
        Ok((ProcessTree { leader, status: None, parent: self }, capture))
    }

    fn fork(&mut self, fork_server: Command) -> Option<(Pid, Capture)> {
        let launcher = self.launcher.as_ref()?;
        if !self.has_tried_fork_server {
            self.has_tried_fork_server = true;
            self.fork_server = ForkServer::start(fork_server, launcher).ok();
        }
        let forked = self.fork_server.as_mut()?.fork(launcher.group());
        if forked.is_err() {
            self.fork_server = None;
            self.end_orphans();
        }
        forked.ok()
    }

    fn group(&self) -> Option<Pid> {
        self.launcher.as_ref().map(Launcher::group)
    }

    /// The children that belong to a run, if the system lists them.
    fn children(&self) -> Option<Vec<i32>> {
        let helpers = [self.group(), self.fork_server.as_ref().map(ForkServer::id)];
        let mut children = sampling::own_children()?;
        children.retain(|&child| !helpers.contains(&Pid::from_raw(child)));
        Some(children)
    }

    fn end_orphans(&self) {
        // Listing the children is slow, and most runs leave none.
        let any_child = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        if waitid(WaitId::All, any_child).is_err_and(|error| error == rustix::io::Errno::CHILD) {
            return;
        }
        for _ in 0..GENERATION_LIMIT {
            let orphans = self.children().into_iter().flatten().filter_map(Pid::from_raw);
            match &Vec::from_iter(orphans)[..] {
                [] => return,
                orphans => end_all(orphans),
            }
        }
    }
}

fn end_all(orphans: &[Pid]) {
    for &orphan in orphans {
        let _ = kill_process_group(orphan, Signal::KILL);
    }
    for &orphan in orphans {
        if kill_process(orphan, Signal::KILL).is_ok() {
            let _ = waitpid(Some(orphan), WaitOptions::empty());
        }
    }
}

fn limit(resource: Resource, wanted: u64) -> io::Result<()> {
    let value = Some(getrlimit(resource).maximum.map_or(wanted, |allowed| allowed.min(wanted)));
    Ok(setrlimit(resource, Rlimit { current: value, maximum: value })?)
}

impl ProcessTree<'_> {
    pub fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        if self.status.is_none() {
            let ended = waitpid(Some(self.leader), WaitOptions::NOHANG)?;
            self.status = ended.map(|(_, status)| ExitStatus::from_raw(status.as_raw()));
        }
        Ok(self.status)
    }

    /// Waits up to `timeout` for the program to end, which it most often is about to.
    pub fn wait_for(&mut self, timeout: Duration) -> io::Result<()> {
        let (started, mut pause) = (Instant::now(), FIRST_PAUSE);
        while self.try_wait()?.is_none() && started.elapsed() < timeout {
            self.pause(pause);
            pause *= 2;
        }
        Ok(())
    }

    /// Sleeps. On Linux 5.3 and later, the program's end cuts that short.
    fn pause(&self, pause: Duration) {
        #[cfg(target_os = "linux")]
        if let Ok(process) =
            rustix::process::pidfd_open(self.leader, rustix::process::PidfdFlags::empty())
        {
            use rustix::event::{PollFd, PollFlags, poll};
            let timeout = pause.try_into().unwrap_or_default();
            let _ = poll(&mut [PollFd::new(&process, PollFlags::IN)], Some(&timeout));
            return;
        }
        std::thread::sleep(pause);
    }

    /// The program and the orphans of its run, if the system lists them.
    pub fn roots(&self) -> Option<Vec<i32>> {
        self.parent.children()
    }
}

impl Drop for ProcessTree<'_> {
    fn drop(&mut self) {
        // This fails only if the processes are gone already.
        let _ = kill_process_group(self.parent.group().unwrap_or(self.leader), Signal::KILL);
        if self.status.is_none() {
            end_all(&[self.leader]);
        }
        self.parent.end_orphans();
    }
}
