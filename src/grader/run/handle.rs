//! The runner's connection to one supervisor.

use std::env;
use std::io::{self, BufReader, ErrorKind};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Duration;

use tempfile::TempDir;

use super::finished::{Ending, Run};
use super::input::InputFile;
use super::message_reader::{MessageReader, Received};
use super::paths;
use super::program::Program;
use super::protocol::{Bodies, Reply, Request, Setup, send};
use super::scratch::{Listing, flatten, listing};
use super::supervisor::SUPERVISE_FLAG;
use crate::grader::GradeError;

/// The longest that a run goes on once triqui has been told to stop.
const STOP_DELAY: Duration = Duration::from_millis(50);
#[cfg(windows)]
const CREATE_NO_WINDOW: u32 = 0x0800_0000;

/// Dropping it ends the supervisor, which first ends whatever it is running.
pub struct SupervisorHandle {
    supervisor: Child,
    /// `None` once the supervisor can make no more runs.
    replies: Option<MessageReader<Reply, ChildStdout>>,
    input: InputFile,
    scratch: Option<ScratchFolder>,
}

/// The only folder that the runs may change.
struct ScratchFolder {
    folder: TempDir,
    contents_at_first: Listing,
}

impl SupervisorHandle {
    pub fn start(program: &Program, timeout: Duration) -> io::Result<SupervisorHandle> {
        let mut command = Command::new(env::current_exe()?);
        command.arg(SUPERVISE_FLAG).stdin(Stdio::piped()).stdout(Stdio::piped());
        let (input, mut program) = (InputFile::new()?, program.clone());
        // A program may open its input again, as `/dev/stdin`.
        program
            .sandbox
            .iter_mut()
            .for_each(|it| it.submission_paths.push(input.folder.path().to_owned()));
        let scratch = program.sandbox.as_ref().map(|sandbox| sandbox.prepare(&mut command));
        let scratch = scratch
            .transpose()?
            .map(|folder| ScratchFolder { contents_at_first: listing(folder.path()), folder });
        // With a hidden console of its own, it has no terminal and Ctrl-C reaches only triqui.
        #[cfg(windows)]
        std::os::windows::process::CommandExt::creation_flags(&mut command, CREATE_NO_WINDOW);
        // What `clear` prints would otherwise depend on the teacher's terminal.
        let mut supervisor = command.env("TERM", "dumb").stderr(Stdio::null()).spawn()?;
        let pipe = supervisor.stdout.take().map(BufReader::new);
        let setup = Setup { program, timeout, input_file: input.path().into_os_string() };
        let mut handle = SupervisorHandle { supervisor, replies: None, input, scratch };
        handle.replies = pipe.map(MessageReader::new).transpose()?;
        handle.send(&setup).map(|()| handle)
    }

    /// One run, which ends early if `check_not_stopped` fails.
    pub fn run(
        &mut self,
        program: &Program,
        input: &[u8],
        request: Request,
        check_not_stopped: impl Fn() -> Result<(), GradeError>,
    ) -> Result<Run, GradeError> {
        self.input.fill(input).map_err(GradeError::scratch)?;
        // If the supervisor has gone, the lack of a reply shows it.
        let _ = self.send(&request);
        let (ending, outputs) = match self.reply(check_not_stopped)? {
            Some((Reply::Ended(Ending::NotStarted(why)), _)) if !program.is_submission => {
                return Err(program.system_error(why));
            }
            Some((Reply::Ended(ending), outputs)) => (ending, outputs),
            Some((Reply::OverLimit(limit), _)) => {
                self.replies = None;
                return Ok(Run::silent(Ending::Killed(format!("the limit of {limit}"))));
            }
            Some((Reply::System(why), _)) => return Err(program.system_error(why)),
            None if program.is_confined() => {
                return Err(program.system_error("its supervisor was ended"));
            }
            None => {
                self.replies = None;
                return Ok(Run::silent(Ending::Killed("it ended its parent process".into())));
            }
        };
        let [stdout, stderr] = outputs;
        let run = Run { ending, stdout, redacted: None, stderr };
        Ok(match (&program.sandbox, &self.scratch) {
            (Some(sandbox), Some(scratch)) => {
                paths::scrub(run, input, sandbox, scratch.folder.path())
            }
            _ => run,
        })
    }

    /// Whether the supervisor is alive and its scratch folder is unchanged.
    pub fn is_reusable(&self) -> bool {
        self.replies.is_some()
            && self.scratch.iter().all(|it| listing(it.folder.path()) == it.contents_at_first)
    }

    fn send(&mut self, header: &impl serde::Serialize) -> io::Result<()> {
        let requests = self.supervisor.stdin.as_mut().ok_or(ErrorKind::BrokenPipe)?;
        send(requests, header, [b"", b""])
    }

    /// `None` if the supervisor has gone.
    fn reply(
        &mut self,
        check_not_stopped: impl Fn() -> Result<(), GradeError>,
    ) -> Result<Option<(Reply, Bodies)>, GradeError> {
        let Some(replies) = &mut self.replies else { return Ok(None) };
        loop {
            let received = replies.wait(STOP_DELAY);
            check_not_stopped()?;
            match received {
                Received::Message(reply, outputs) => return Ok(Some((reply, outputs))),
                Received::Closed => return Ok(None),
                Received::Nothing => {}
            }
        }
    }
}

impl Drop for SupervisorHandle {
    fn drop(&mut self) {
        // It must not block on a reply that nobody reads. `wait` closes its input, which stops it.
        self.replies = None;
        let _ = self.supervisor.wait();
        if let Some(ScratchFolder { folder, .. }) = &self.scratch {
            let _ = flatten(folder.path());
        }
    }
}
