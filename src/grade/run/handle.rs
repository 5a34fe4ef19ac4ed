//! The runner's hold on one supervisor.

use std::{
    env,
    io::{self, BufReader},
    process::{Child, ChildStdout, Command, Stdio},
    time::Duration,
};

use tempfile::TempDir;

use super::{
    Ending, Program, Run, Runner, SUPERVISE_FLAG,
    clock::Clock,
    paths, private_folder,
    protocol::{Reply, Setup, receive, send},
    sandbox::{Listing, listing},
};
use crate::grade::GradeError;

/// The longest that one run may wait for a processor.
const WAIT_LIMIT: Duration = Duration::from_secs(120);
#[cfg(windows)]
const CREATE_NO_WINDOW: u32 = 0x0800_0000;

/// Dropping it ends the supervisor, which first ends whatever it is running.
pub struct Handle {
    supervisor: Child,
    /// `None` once the supervisor has gone.
    replies: Option<BufReader<ChildStdout>>,
    /// The folder in which runs start, and what it held before the first.
    scratch: Option<(TempDir, Listing)>,
}

impl Handle {
    pub fn start(program: &Program) -> Result<Handle, GradeError> {
        Handle::spawn(program).map_err(|error| program.trouble(error))
    }

    fn spawn(program: &Program) -> io::Result<Handle> {
        let mut command = Command::new(env::current_exe()?);
        command.arg(SUPERVISE_FLAG).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut setup = Setup {
            executable: program.executable.clone(),
            arguments: program.arguments.clone(),
            memory_bytes: None,
            access: None,
        };
        let mut scratch = None;
        if let Some(sandbox) = &program.sandbox {
            let folder = private_folder()?;
            sandbox.prepare(folder.path(), &mut command, &mut setup)?;
            let prepared = listing(folder.path());
            scratch = Some((folder, prepared));
        }
        // With a hidden console of its own, it has no terminal and Ctrl-C reaches only triqui.
        #[cfg(windows)]
        std::os::windows::process::CommandExt::creation_flags(&mut command, CREATE_NO_WINDOW);
        // What `clear` prints would otherwise depend on the teacher's terminal.
        let mut supervisor = command.env("TERM", "dumb").stderr(Stdio::null()).spawn()?;
        let replies = supervisor.stdout.take().map(BufReader::new);
        let mut handle = Handle { supervisor, replies, scratch };
        handle.send(&setup, b"")?;
        Ok(handle)
    }

    /// A run that goes past `limit` has timed out, but it is stopped only at `cut_off`.
    pub fn run(
        &mut self,
        program: &Program,
        input: &[u8],
        [limit, cut_off]: [Duration; 2],
        runner: &Runner,
    ) -> Result<Run, GradeError> {
        let (mut clock, mut own_time) = (Clock::new(self.supervisor.id()), Duration::ZERO);
        let mut reply = self.send(&(), input).and_then(|()| self.receive());
        loop {
            runner.check_not_stopped()?;
            return match reply {
                Ok((Reply::Running(elapsed), _)) => {
                    own_time = own_time.max(clock.own_time(elapsed));
                    if elapsed.saturating_sub(own_time) > WAIT_LIMIT {
                        return Err(program.trouble("this machine is too busy"));
                    }
                    reply = self.send(&(own_time <= cut_off), b"").and_then(|()| self.receive());
                    continue;
                }
                Ok((Reply::Ended(Ending::NotStarted(why)), _)) if !program.is_submission => {
                    Err(program.trouble(why))
                }
                Ok((Reply::Ended(ending), outputs)) => {
                    let [stdout, stderr] = self.without_paths(program, outputs);
                    let ended_late =
                        own_time > limit && !matches!(ending, Ending::Timeout | Ending::Flood);
                    let ending = if ended_late { Ending::Timeout } else { ending };
                    Ok(Run { ending, ended_late, stdout, stderr })
                }
                Ok((Reply::Trouble(why), _)) => Err(program.trouble(why)),
                Err(_) if program.is_confined() => Err(program.trouble("its supervisor was ended")),
                Err(_) => {
                    self.replies = None;
                    Ok(Run::silent(Ending::Killed("it ended its parent process".to_owned())))
                }
            };
        }
    }

    /// Whether another run would find nothing that this one left.
    pub fn is_as_new(&self) -> bool {
        self.replies.is_some()
            && self.scratch.iter().all(|(folder, prepared)| listing(folder.path()) == *prepared)
    }

    fn without_paths(&self, program: &Program, outputs: [Vec<u8>; 2]) -> [Vec<u8>; 2] {
        let (Some(sandbox), Some((scratch, _))) = (&program.sandbox, &self.scratch) else {
            return outputs;
        };
        outputs.map(|text| paths::hidden(text, sandbox, scratch.path()))
    }

    fn send(&mut self, header: &impl serde::Serialize, body: &[u8]) -> io::Result<()> {
        let requests = self.supervisor.stdin.as_mut().ok_or(io::ErrorKind::BrokenPipe)?;
        send(requests, header, [body, b""])
    }

    fn receive(&mut self) -> io::Result<(Reply, [Vec<u8>; 2])> {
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
