//! A program and its descendants, ended together.

use std::io;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus};

use rustix::process::{
    Pid, Resource, Rlimit, Signal, WaitOptions, getrlimit, kill_process, kill_process_group,
    setrlimit, setsid, waitpid,
};

use super::capture::Pipes;
use super::census;
use super::confinement::Launcher;
use super::template::Template;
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
    template: Option<Template>,
    has_tried_template: bool,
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
            limit(Resource::Stack, STACK_BYTES)?;
            limit(Resource::Nofile, OPEN_FILES)?;
            limit(Resource::Core, 0)?;
        }
        let launcher = sandbox.filter(|sandbox| sandbox.confined).map(Launcher::start);
        Ok(Parent { launcher: launcher.transpose()?, template: None, has_tried_template: false })
    }

    /// Starts `command`. If it has a `template` and that works, the run is a fork of it.
    pub fn spawn(
        &mut self,
        mut command: Command,
        template: Option<Command>,
    ) -> io::Result<(ProcessTree<'_>, Pipes)> {
        let (leader, pipes) = match template.and_then(|template| self.fork(template)) {
            Some(forked) => forked,
            None => {
                let mut child = match &self.launcher {
                    Some(launcher) => {
                        command.process_group(launcher.group().as_raw_pid());
                        launcher.spawn(command)?
                    }
                    None => command.process_group(0).spawn()?,
                };
                let pipes = (child.stdin.take(), child.stdout.take(), child.stderr.take());
                (Pid::from_child(&child), pipes)
            }
        };
        Ok((ProcessTree { leader, status: None, parent: self }, pipes))
    }

    fn fork(&mut self, template: Command) -> Option<(Pid, Pipes)> {
        let launcher = self.launcher.as_ref()?;
        if !self.has_tried_template {
            self.has_tried_template = true;
            self.template = Template::start(template, launcher).ok();
        }
        let forked = self.template.as_mut()?.fork(launcher.group());
        if forked.is_err() {
            self.template = None;
            self.end_orphans();
        }
        forked.ok()
    }

    fn group(&self) -> Option<Pid> {
        self.launcher.as_ref().map(Launcher::group)
    }

    /// The children that belong to a run, if the system lists them.
    fn children(&self) -> Option<Vec<i32>> {
        let lasting = [self.group(), self.template.as_ref().map(Template::id)];
        let mut children = census::own_children()?;
        children.retain(|&child| !lasting.contains(&Pid::from_raw(child)));
        Some(children)
    }

    fn end_orphans(&self) {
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
