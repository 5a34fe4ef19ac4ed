//! Without process groups, only the program itself is ended.

use std::{
    io,
    process::{Child, ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus},
};

/// This process, as the parent of programs.
pub struct Parent;

/// Dropping it ends the program.
pub struct ProcessTree(Child);

impl Parent {
    pub fn become_one(_memory_bytes: Option<u64>) -> io::Result<Parent> {
        Ok(Parent)
    }

    pub fn spawn(&mut self, mut command: Command) -> io::Result<ProcessTree> {
        command.spawn().map(ProcessTree)
    }
}

impl ProcessTree {
    pub fn take_pipes(&mut self) -> (Option<ChildStdin>, Option<ChildStdout>, Option<ChildStderr>) {
        (self.0.stdin.take(), self.0.stdout.take(), self.0.stderr.take())
    }

    pub fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        self.0.try_wait()
    }
}

impl Drop for ProcessTree {
    fn drop(&mut self) {
        // These fail only if the process is gone already.
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}
