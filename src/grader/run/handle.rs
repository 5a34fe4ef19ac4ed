//! The runner's connection to one supervisor.

use std::env;
use std::io::{self, BufReader};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Duration;

use tempfile::TempDir;

use super::clock::Clock;
use super::paths;
use super::program::Program;
use super::protocol::{Bodies, Ending, Reply, Run, receive, send};
use super::sandbox::{Listing, listing};
use super::supervisor::SUPERVISE_FLAG;
use crate::grader::GradeError;

/// The longest that one run may wait for a processor.
const WAIT_LIMIT: Duration = Duration::from_secs(120);
#[cfg(windows)]
const CREATE_NO_WINDOW: u32 = 0x0800_0000;

/// Dropping it ends the supervisor, which first ends whatever it is running.
pub struct Handle {
    supervisor: Child,
    /// `None` once the supervisor has gone.
    replies: Option<BufReader<ChildStdout>>,
    /// The scratch folder's contents before any run, and the folder itself.
    scratch: Option<(Listing, TempDir)>,
}

impl Handle {
    pub fn start(program: &Program) -> io::Result<Handle> {
        let mut command = Command::new(env::current_exe()?);
        command.arg(SUPERVISE_FLAG).stdin(Stdio::piped()).stdout(Stdio::piped());
        let scratch = program.sandbox.as_ref().map(|sandbox| sandbox.prepare(&mut command));
        let scratch = scratch.transpose()?.map(|folder| (listing(folder.path()), folder));
        // With a hidden console of its own, it has no terminal and Ctrl-C reaches only triqui.
        #[cfg(windows)]
        std::os::windows::process::CommandExt::creation_flags(&mut command, CREATE_NO_WINDOW);
        // What `clear` prints would otherwise depend on the teacher's terminal.
        let mut supervisor = command.env("TERM", "dumb").stderr(Stdio::null()).spawn()?;
        let replies = supervisor.stdout.take().map(BufReader::new);
        let mut handle = Handle { supervisor, replies, scratch };
        handle.send(program, b"").map(|()| handle)
    }

    /// One run, which ends early if `check_not_stopped` fails.
    pub fn run(
        &mut self,
        program: &Program,
        input: &[u8],
        timeout: Duration,
        check_not_stopped: impl Fn() -> Result<(), GradeError>,
    ) -> Result<Run, GradeError> {
        let mut clock = Clock::new(self.supervisor.id());
        let mut reply = self.ask(&(), input);
        let (ending, outputs) = loop {
            check_not_stopped()?;
            match reply {
                Ok((Reply::Running(elapsed), _)) => {
                    clock.advance_to(elapsed);
                    if elapsed.saturating_sub(clock.own_time) > WAIT_LIMIT {
                        return Err(program.trouble("this machine is too busy"));
                    }
                    reply = self.ask(&(clock.own_time <= timeout), b"");
                }
                Ok((Reply::Ended(Ending::NotStarted(why)), _)) if !program.is_submission => {
                    return Err(program.trouble(why));
                }
                Ok((Reply::Ended(ending), outputs)) => break (ending, outputs),
                Ok((Reply::Trouble(why), _)) => return Err(program.trouble(why)),
                Err(_) if program.confinement().is_some() => {
                    return Err(program.trouble("its supervisor was ended"));
                }
                Err(_) => {
                    self.replies = None;
                    return Ok(Run::silent(Ending::Killed("it ended its parent process".into())));
                }
            }
        };
        let [stdout, stderr] = outputs.map(|output| match (&program.sandbox, &self.scratch) {
            (Some(sandbox), Some((_, scratch))) => paths::scrub(&output, sandbox, scratch.path()),
            _ => output,
        });
        Ok(Run { ending, stdout, stderr })
    }

    /// Whether the supervisor is alive and its scratch folder is unchanged.
    pub fn is_reusable(&self) -> bool {
        self.replies.is_some()
            && self.scratch.iter().all(|(before, folder)| listing(folder.path()) == *before)
    }

    fn send(&mut self, header: &impl serde::Serialize, body: &[u8]) -> io::Result<()> {
        let requests = self.supervisor.stdin.as_mut().ok_or(io::ErrorKind::BrokenPipe)?;
        send(requests, header, [body, b""])
    }

    fn ask(&mut self, header: &impl serde::Serialize, body: &[u8]) -> io::Result<(Reply, Bodies)> {
        self.send(header, body)?;
        receive(self.replies.as_mut().ok_or(io::ErrorKind::BrokenPipe)?)
    }
}

impl Drop for Handle {
    fn drop(&mut self) {
        // Closed pipes tell the supervisor to stop. `wait` closes its input.
        self.replies = None;
        let _ = self.supervisor.wait();
    }
}
