//! The runner's hold on one supervisor.

use std::{
    env, fs,
    io::{self, BufReader},
    process::{Child, ChildStdout, Command, Stdio},
    time::Duration,
};

use tempfile::TempDir;

use super::{
    Ending, Program, Run, Runner, SUPERVISE_FLAG, paths, private_folder,
    protocol::{Reply, Setup, receive, send},
};
use crate::grade::GradeError;

#[cfg(windows)]
const CREATE_NO_WINDOW: u32 = 0x0800_0000;

/// Dropping it ends the supervisor, which first ends whatever it is running.
pub struct Handle {
    supervisor: Child,
    /// `None` once the supervisor has gone.
    replies: Option<BufReader<ChildStdout>>,
    scratch: Option<TempDir>,
}

impl Handle {
    pub fn start(program: &Program, timeout: Duration) -> Result<Handle, GradeError> {
        Handle::spawn(program, timeout).map_err(|error| program.trouble(error))
    }

    fn spawn(program: &Program, timeout: Duration) -> io::Result<Handle> {
        let mut command = Command::new(env::current_exe()?);
        command.arg(SUPERVISE_FLAG).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut setup = Setup {
            executable: program.executable.clone(),
            arguments: program.arguments.clone(),
            timeout,
            memory_bytes: None,
            access: None,
        };
        let mut scratch = None;
        if let Some(sandbox) = &program.sandbox {
            let folder = scratch.insert(private_folder()?);
            sandbox.prepare(folder.path(), &mut command, &mut setup)?;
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

    pub fn run(
        &mut self,
        program: &Program,
        input: &[u8],
        runner: &Runner,
    ) -> Result<Run, GradeError> {
        let mut reply = self.send(&(), input).and_then(|()| self.receive());
        loop {
            runner.check_not_stopped()?;
            return match reply {
                Ok((Reply::Running, _)) => {
                    reply = self.receive();
                    continue;
                }
                Ok((Reply::Ended(Ending::NotStarted(why)), _)) if !program.is_submission => {
                    Err(program.trouble(why))
                }
                Ok((Reply::Ended(ending), outputs)) => {
                    let [stdout, stderr] = self.without_paths(program, outputs);
                    Ok(Run { ending, stdout, stderr })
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
        let is_empty = |folder| fs::read_dir(folder).is_ok_and(|mut left| left.next().is_none());
        self.replies.is_some() && self.scratch.as_ref().is_none_or(is_empty)
    }

    fn without_paths(&self, program: &Program, outputs: [Vec<u8>; 2]) -> [Vec<u8>; 2] {
        let (Some(sandbox), Some(scratch)) = (&program.sandbox, &self.scratch) else {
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
