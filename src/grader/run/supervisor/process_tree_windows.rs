//! A program and its descendants, held in a job object and ended together.

use std::io;
use std::process::{Command, ExitStatus};
use std::time::Duration;

use process_wrap::std::{ChildWrapper, CommandWrap, JobObject};

use super::capture::Capture;
use crate::grader::run::sandbox::Sandbox;

/// This process, as the parent of programs.
pub struct Parent;

/// Dropping it ends every process in it.
pub struct ProcessTree(Box<dyn ChildWrapper>);

impl Parent {
    pub fn detached(_: Option<&Sandbox>) -> io::Result<Parent> {
        Ok(Parent)
    }

    /// Windows cannot fork, so it has no use for a fork server.
    pub fn spawn(
        &mut self,
        command: Command,
        _: Option<Command>,
    ) -> io::Result<(ProcessTree, Capture)> {
        let mut child = CommandWrap::from(command).wrap(JobObject).spawn()?;
        let pipes = child.stdout().take().zip(child.stderr().take());
        let tree = ProcessTree(child);
        let (stdout, stderr) = pipes.ok_or(io::ErrorKind::BrokenPipe)?;
        Ok((tree, Capture::start(stdout, stderr)?))
    }
}

impl ProcessTree {
    /// Asks about the program alone: the job would wait for its children too.
    pub fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        self.0.inner_mut().try_wait()
    }

    /// Gives the program a moment to end, which it most often is about to.
    pub fn wait_for(&mut self, timeout: Duration) -> io::Result<()> {
        if self.try_wait()?.is_none() {
            std::thread::sleep(timeout / 10);
        }
        Ok(())
    }

    /// The processes of a job are not listed.
    pub fn roots(&self) -> Option<Vec<i32>> {
        None
    }
}

impl Drop for ProcessTree {
    fn drop(&mut self) {
        // These fail only if the processes are gone already.
        let _ = self.0.start_kill();
        let _ = self.0.inner_mut().wait();
    }
}
