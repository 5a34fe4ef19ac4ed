//! Stands in for `confinement/` on the systems that cannot confine.

#[cfg(unix)]
pub use unix::Launcher;

pub fn can_confine() -> bool {
    false
}

#[cfg(unix)]
mod unix {
    use std::io;
    use std::process::{Child, Command};

    use rustix::process::Pid;

    use crate::grader::run::sandbox::Sandbox;

    /// There can be none.
    pub enum Launcher {}

    impl Launcher {
        pub fn start(_: &Sandbox) -> io::Result<Launcher> {
            Err(io::ErrorKind::Unsupported.into())
        }

        pub fn spawn(&self, _: Command) -> io::Result<Child> {
            match *self {}
        }

        pub fn group(&self) -> Pid {
            match *self {}
        }
    }
}
