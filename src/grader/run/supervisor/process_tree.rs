//! A program and its descendants, ended together.

use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus};

use rustix::process::{
    Pid, Resource, Rlimit, Signal, WaitOptions, getrlimit, kill_process, kill_process_group,
    setrlimit, setsid, waitpid,
};

use super::census;
use super::confinement::Launcher;
use crate::grader::run::sandbox::Sandbox;
use crate::grader::run::scratch::SCRATCH_BYTES;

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
}

/// Dropping it ends every process in it.
pub struct ProcessTree<'a> {
    leader: Child,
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
            limit(Resource::Stack, STACK_BYTES)?;
            limit(Resource::Nofile, OPEN_FILES)?;
            limit(Resource::Core, 0)?;
        }
        let launcher = sandbox.filter(|sandbox| sandbox.confined).map(Launcher::start);
        Ok(Parent { launcher: launcher.transpose()? })
    }

    pub fn spawn(&mut self, mut command: Command) -> io::Result<ProcessTree<'_>> {
        let leader = match &self.launcher {
            Some(launcher) => launcher.spawn(command)?,
            None => command.process_group(0).spawn()?,
        };
        Ok(ProcessTree { leader, parent: self })
    }

    fn group(&self) -> Option<Pid> {
        self.launcher.as_ref().map(Launcher::group)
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
    pub fn take_pipes(&mut self) -> (Option<ChildStdin>, Option<ChildStdout>, Option<ChildStderr>) {
        (self.leader.stdin.take(), self.leader.stdout.take(), self.leader.stderr.take())
    }

    pub fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        self.leader.try_wait()
    }

    /// The program and the orphans of its run, if the system lists them.
    pub fn roots(&self) -> Option<Vec<i32>> {
        let mut children = census::own_children()?;
        children.retain(|&child| Pid::from_raw(child) != self.parent.group());
        Some(children)
    }
}

impl Drop for ProcessTree<'_> {
    fn drop(&mut self) {
        let group = self.parent.group().unwrap_or(Pid::from_child(&self.leader));
        // Each of these fails only if the process is gone already.
        let _ = kill_process_group(group, Signal::KILL);
        let _ = self.leader.kill();
        let _ = self.leader.wait();
        for _ in 0..GENERATION_LIMIT {
            let orphans = self.roots().into_iter().flatten().filter_map(Pid::from_raw);
            match &Vec::from_iter(orphans)[..] {
                [] => return,
                orphans => end_all(orphans),
            }
        }
    }
}
