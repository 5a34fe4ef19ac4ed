//! A program and its descendants, ended together.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::os::unix::process::CommandExt;
use std::process::{self, Child, ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus};

use rustix::process::{
    Pid, Resource, Rlimit, Signal, WaitOptions, getrlimit, kill_process, kill_process_group,
    setrlimit, setsid, wait, waitpid,
};

const FILE_BYTES: u64 = 64 << 20;
const STACK_BYTES: u64 = 8 << 20;
/// Bounds the rounds of killing orphans, since each kill can orphan more.
const GENERATION_LIMIT: usize = 1000;

/// This process, as the parent of programs.
pub struct Parent {
    /// Linux's list of this process's children. It is opened before confinement would forbid that.
    children: Option<File>,
}

/// Dropping it ends every process in it.
pub struct ProcessTree<'a> {
    leader: Child,
    parent: &'a mut Parent,
}

impl Parent {
    /// Starts a session with no terminal. With `memory_bytes`, it also sets inherited limits.
    pub fn detached(memory_bytes: Option<u64>) -> io::Result<Parent> {
        setsid()?;
        // Descendants that leave their group, as `setsid` does, then come here when orphaned.
        #[cfg(target_os = "linux")]
        rustix::process::set_child_subreaper(Some(rustix::process::getpid()))?;
        if let Some(memory_bytes) = memory_bytes {
            // A limit on address space would stop the JVM from starting. macOS has neither kind.
            if cfg!(target_os = "linux") {
                limit(Resource::Data, memory_bytes)?;
            }
            limit(Resource::Fsize, FILE_BYTES)?;
            limit(Resource::Stack, STACK_BYTES)?;
            limit(Resource::Core, 0)?;
        }
        let children = File::open(format!("/proc/self/task/{}/children", process::id())).ok();
        Ok(Parent { children })
    }

    pub fn spawn(&mut self, mut command: Command) -> io::Result<ProcessTree<'_>> {
        Ok(ProcessTree { leader: command.process_group(0).spawn()?, parent: self })
    }

    fn end_orphans(&mut self) {
        for _ in 0..GENERATION_LIMIT {
            // This fails when no child is left, which is the usual case.
            let orphans = wait(WaitOptions::NOHANG).map(|_| self.children()).unwrap_or_default();
            if orphans.is_empty() {
                return;
            }
            for &orphan in &orphans {
                let _ = kill_process_group(orphan, Signal::KILL);
            }
            for orphan in orphans {
                if kill_process(orphan, Signal::KILL).is_ok() {
                    let _ = waitpid(Some(orphan), WaitOptions::empty());
                }
            }
        }
    }

    fn children(&mut self) -> Vec<Pid> {
        let mut list = String::new();
        if let Some(file) = &mut self.children {
            let _ = file.rewind().and_then(|()| file.read_to_string(&mut list));
        }
        list.split(' ').filter_map(|pid| Pid::from_raw(pid.parse().ok()?)).collect()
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
}

impl Drop for ProcessTree<'_> {
    fn drop(&mut self) {
        // Each of these fails only if the process is gone already.
        let _ = kill_process_group(Pid::from_child(&self.leader), Signal::KILL);
        let _ = self.leader.kill();
        let _ = self.leader.wait();
        self.parent.end_orphans();
    }
}
