//! A fork server: a Python interpreter that has started and waits, so that each run can be a fork
//! of it. `build/sitecustomize.py` is its side of this.
//!
//! It runs no student's code itself. Each fork is orphaned at once, which makes the supervisor its
//! parent. The supervisor then waits for it, measures it and kills it like any other run.

use std::fs::File;
use std::io::{self, BufRead, BufReader, ErrorKind, Write};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::process::{Child, Command};
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process, setpgid};

use super::capture::Capture;
use super::confinement::Launcher;
use crate::grader::run::protocol::FORK_SERVER_IS_READY;

/// After this long without an answer, runs are started the usual way.
const ANSWER_TIMEOUT: Duration = Duration::from_secs(10);

/// Dropping it ends the interpreter.
pub struct ForkServer {
    process: Child,
    /// Both of its outputs. It reads its requests there too.
    channel: BufReader<UnixStream>,
}

impl ForkServer {
    /// It stays out of the runs' group, which is ended after each of them.
    pub fn start(mut command: Command, launcher: &Launcher) -> io::Result<ForkServer> {
        let (ours, theirs) = UnixStream::pair()?;
        ours.set_read_timeout(Some(ANSWER_TIMEOUT))?;
        let theirs = OwnedFd::from(theirs);
        command.stdout(theirs.try_clone()?).stderr(theirs);
        let process = launcher.spawn(command)?;
        let mut fork_server = ForkServer { process, channel: BufReader::new(ours) };
        let is_ready = fork_server.line()? == FORK_SERVER_IS_READY;
        is_ready.then_some(fork_server).ok_or(ErrorKind::InvalidData.into())
    }

    pub fn id(&self) -> Pid {
        Pid::from_child(&self.process)
    }

    /// Starts a run in `group`. After an error, the fork may be left waiting.
    pub fn fork(&mut self, group: Pid) -> io::Result<(Pid, Capture)> {
        // The last run may have stopped every process that it could reach.
        kill_process(self.id(), Signal::CONT)?;
        self.channel.get_mut().write_all(b"\n")?;
        let answer = self.line()?;
        let numbers = answer.split_whitespace().map(str::parse).collect::<Result<Vec<i32>, _>>();
        let Ok(&[id @ (1..), gate, stdout, stderr]) = numbers.as_deref() else {
            return Err(ErrorKind::InvalidData.into());
        };
        let fork = Pid::from_raw(id).ok_or(ErrorKind::InvalidData)?;
        // This fails for any process but a child of ours that has run no program since its fork.
        setpgid(Some(fork), Some(group))?;
        let path = |pipe| format!("/proc/{id}/fd/{pipe}");
        let output = OwnedFd::from(File::open(path(stdout))?);
        let errors = OwnedFd::from(File::open(path(stderr))?);
        // The fork waits for this byte, which says that its outputs are being read.
        File::options().write(true).open(path(gate))?.write_all(b"\n")?;
        Ok((fork, Capture::start(output.into(), errors.into())?))
    }

    fn line(&mut self) -> io::Result<String> {
        let mut line = String::new();
        self.channel.read_line(&mut line).map(|_| line)
    }
}

impl Drop for ForkServer {
    fn drop(&mut self) {
        // These fail only if the process is gone already.
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
