//! Without process groups, only the program itself is ended.

use std::{
    io,
    process::{Child, Command},
};

/// Dropping it ends the program.
pub struct Family {
    pub leader: Child,
}

impl Family {
    pub fn spawn(command: &mut Command) -> io::Result<Family> {
        command.spawn().map(|leader| Family { leader })
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        // These fail only if the process is gone already.
        let _ = self.leader.kill();
        let _ = self.leader.wait();
    }
}

/// The programs share this process's console, so they get its Ctrl-C themselves.
pub fn end_all_programs() {}
