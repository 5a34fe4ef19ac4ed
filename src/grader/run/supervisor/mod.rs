//! The supervisor: a second triqui process that starts a program, enforces its limits, and kills
//! whatever it leaves behind.
//!
//! | File | Job |
//! | --- | --- |
//! | `process_tree`, `fork_server` | Starting a run, and killing all its processes |
//! | `confinement` | The paths and system calls that it may use |
//! | `capture`, `pipes` | Reading its output |
//! | `sampling`, `usage` | Measuring its processes, at short intervals |
//! | `clock`, `quota` | Comparing those measurements with the limits |

mod capture;
mod clock;
#[cfg_attr(
    not(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64"))),
    path = "unconfined.rs"
)]
mod confinement;
#[cfg(unix)]
mod fork_server;
#[cfg_attr(not(unix), path = "pipes_windows.rs")]
mod pipes;
#[cfg_attr(not(unix), path = "process_tree_windows.rs")]
mod process_tree;
mod quota;
#[cfg_attr(not(target_os = "linux"), path = "no_sampling.rs")]
mod sampling;
mod usage;

use std::fs::File;
use std::io::{self, BufReader, ErrorKind, Stdin, Write};
use std::path::PathBuf;
use std::process::{ExitStatus, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use clock::Clock;
pub use confinement::can_confine;
use process_tree::Parent;
use quota::Quota;
use usage::Usage;

use super::finished::Ending;
use super::message_reader::{MessageReader, Received};
use super::program::Program;
use super::protocol::{Bodies, Reply, Request, RunMode, Setup, receive, send};

/// The one argument that makes this executable a supervisor.
pub const SUPERVISE_FLAG: &str = "--internal-supervise";

const BUSY_WAIT: Duration = Duration::from_micros(100);
const IDLE_WAIT: Duration = Duration::from_secs(60);
const LONGEST_PAUSE: Duration = Duration::from_millis(10);
/// How often a run is measured. Most end before the first sample.
const SAMPLE_INTERVAL: Duration = Duration::from_millis(30);
/// The longest that one run may wait for a processor.
const WAIT_LIMIT: Duration = Duration::from_secs(120);
/// EMFILE and ENFILE, which have no [`ErrorKind`].
const OUT_OF_FILES: [i32; 2] = [23, 24];

/// Answers the runner's requests until it closes either pipe.
pub fn supervise(requests: Stdin, mut replies: impl Write) -> io::Result<()> {
    let mut requests = BufReader::new(requests);
    let (Setup { program, timeout, input_file }, _) = receive(&mut requests)?;
    let mut parent = Parent::detached(program.sandbox.as_ref());
    let quota = program.sandbox.as_ref().map(Quota::from_now);
    let requests = MessageReader::new(requests)?;
    let mut supervisor = Supervisor { program, timeout, input: input_file.into(), quota, requests };
    let mut replied = Instant::now();
    loop {
        // The next request usually comes at once. Polling for a moment is faster than going to
        // sleep.
        let timeout = if replied.elapsed() < BUSY_WAIT { Duration::ZERO } else { IDLE_WAIT };
        let request = match supervisor.requests.wait(timeout) {
            Received::Message(request, _) => request,
            Received::Nothing => {
                thread::yield_now();
                continue;
            }
            Received::Closed => return Ok(()),
        };
        let ran = match &mut parent {
            Ok(parent) => supervisor.run(parent, request),
            Err(error) => Err(io::Error::other(format!("cannot set its limits: {error}"))),
        };
        let (reply, [stdout, stderr]) =
            ran.unwrap_or_else(|error| (Reply::System(error.to_string()), Bodies::default()));
        send(&mut replies, &reply, [&stdout, &stderr])?;
        replied = Instant::now();
    }
}

struct Supervisor {
    program: Program,
    timeout: Duration,
    input: PathBuf,
    /// `None` for a command with no sandbox.
    quota: Option<Quota>,
    requests: MessageReader<Request, Stdin>,
}

impl Supervisor {
    fn run(&mut self, parent: &mut Parent, request: Request) -> io::Result<(Reply, Bodies)> {
        let mut command = self.program.command(request.hash_seed);
        command.stdin(File::open(&self.input)?).stdout(Stdio::piped()).stderr(Stdio::piped());
        let fork_server = (request.mode == RunMode::Forked)
            .then(|| self.program.fork_server(&self.input))
            .flatten();
        let (mut tree, mut capture) = match parent.spawn(command, fork_server) {
            Ok(started) => started,
            Err(error) if is_out_of_resources(&error) => return Err(error),
            Err(error) => {
                let ending = Ending::NotStarted(error.to_string());
                return Ok((Reply::Ended(ending), Bodies::default()));
            }
        };
        let mut clock = Clock::start();
        // The pipes cannot show the program's end: it may close them early, or a child may keep them.
        let ending = loop {
            if !capture.take_more(LONGEST_PAUSE)? {
                tree.wait_for(LONGEST_PAUSE)?;
            }
            let status = tree.try_wait()?;
            if let Some(status) = status
                && self.quota.is_none()
            {
                break ending_of(status);
            }
            if status.is_none() && !capture.is_flooded() && clock.since_sample() < SAMPLE_INTERVAL {
                continue;
            }
            // The last sample is of whatever the program has left behind.
            let sample = || sampling::take(tree.roots(), self.quota.is_some());
            let usage = sample();
            clock.advance(usage.as_ref());
            // Processes that come and go during a sample can be counted twice, so a second must agree.
            if let Some(limit) =
                self.exceeded_limit(usage).and_then(|_| self.exceeded_limit(sample()))
            {
                // How much it had printed by now is a matter of chance.
                return Ok((Reply::OverLimit(limit), Bodies::default()));
            } else if let Some(status) = status {
                break ending_of(status);
            } else if capture.is_flooded() {
                break Ending::Flood;
            } else if clock.own_time > self.timeout {
                break tree.try_wait()?.map_or(Ending::Timeout, ending_of);
            } else if clock.waited() > WAIT_LIMIT {
                return Err(io::Error::other("this machine is too busy"));
            } else if let Received::Closed = self.requests.wait(Duration::ZERO) {
                return Err(ErrorKind::Interrupted.into());
            }
        };
        drop(tree);
        capture.drain()?;
        let ending = if capture.is_flooded() { Ending::Flood } else { ending };
        Ok((Reply::Ended(ending), capture.into_outputs()))
    }

    fn exceeded_limit(&self, usage: Option<Usage>) -> Option<String> {
        self.quota.as_ref()?.exceeded_by(&usage.unwrap_or_default())
    }
}

fn is_out_of_resources(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::OutOfMemory)
        || error.raw_os_error().is_some_and(|code| cfg!(unix) && OUT_OF_FILES.contains(&code))
}

fn ending_of(status: ExitStatus) -> Ending {
    match status.code() {
        Some(0) => Ending::Success,
        // Windows reports a crash as a code from 0xC0000000 up.
        Some(code) if cfg!(windows) && (-0x4000_0000..-0x3000_0000).contains(&code) => {
            Ending::Killed(status.to_string())
        }
        Some(code) => Ending::Status(code),
        // Whether a core was dumped depends on the machine.
        None => Ending::Killed(status.to_string().replace(" (core dumped)", "")),
    }
}
