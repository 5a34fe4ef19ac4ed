//! The process that runs a program for the runner, and cleans up after each run.

mod capture;
#[cfg_attr(not(target_os = "linux"), path = "no_census.rs")]
mod census;
mod clock;
#[cfg_attr(
    not(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64"))),
    path = "unconfined.rs"
)]
mod confinement;
#[cfg_attr(not(unix), path = "process_tree_windows.rs")]
mod process_tree;
mod quota;
#[cfg(unix)]
mod template;
mod usage;

use std::io::{self, BufReader, ErrorKind, Read, Write};
use std::process::{ChildStdin, ExitStatus, Stdio};
use std::sync::mpsc::{Receiver, TryRecvError};
use std::thread;
use std::time::Duration;

use capture::Capture;
use clock::Clock;
pub use confinement::can_confine;
use process_tree::Parent;
use quota::Quota;
use usage::Usage;

use super::program::Program;
use super::protocol::{Bodies, Ending, Manner, Reply, incoming, receive, send};

/// The one argument that makes this executable a supervisor.
pub const SUPERVISE_FLAG: &str = "--internal-supervise";

/// An empty pipe takes this much without blocking, on every system.
const PIPE_BYTES: usize = 512;
/// Once the pipes have closed, the pause between asking whether it has ended doubles from this.
const FIRST_PAUSE: Duration = Duration::from_micros(20);
const LONGEST_PAUSE: Duration = Duration::from_millis(10);
/// How often a run is measured. Most end before the first look.
const LOOK_INTERVAL: Duration = Duration::from_millis(30);
/// The longest that one run may wait for a processor.
const WAIT_LIMIT: Duration = Duration::from_secs(120);
/// EMFILE and ENFILE, which have no [`ErrorKind`].
const OUT_OF_FILES: [i32; 2] = [23, 24];

/// Answers the runner's requests until it closes either pipe.
pub fn supervise(requests: impl Read + Send + 'static, mut replies: impl Write) -> io::Result<()> {
    let mut requests = BufReader::new(requests);
    let ((program, timeout), _): ((Program, _), _) = receive(&mut requests)?;
    let mut parent = Parent::detached(program.sandbox.as_ref());
    let quota = program.sandbox.as_ref().map(Quota::from_now);
    let supervisor = Supervisor { program, timeout, quota, requests: incoming(requests)? };
    while let Ok((manner, [input, _])) = supervisor.requests.recv() {
        let ran = match &mut parent {
            Ok(parent) => supervisor.run(parent, manner, input),
            Err(error) => Err(io::Error::other(format!("cannot set its limits: {error}"))),
        };
        let (reply, [stdout, stderr]) =
            ran.unwrap_or_else(|error| (Reply::Trouble(error.to_string()), Bodies::default()));
        send(&mut replies, &reply, [&stdout, &stderr])?;
    }
    Ok(())
}

struct Supervisor {
    program: Program,
    timeout: Duration,
    /// The user's own command has none.
    quota: Option<Quota>,
    requests: Receiver<(Manner, Bodies)>,
}

impl Supervisor {
    fn run(
        &self,
        parent: &mut Parent,
        manner: Manner,
        input: Vec<u8>,
    ) -> io::Result<(Reply, Bodies)> {
        let mut command = self.program.command();
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let template = self.program.template().filter(|_| manner == Manner::Forked);
        let (mut tree, (stdin, stdout, stderr)) = match parent.spawn(command, template) {
            Ok(started) => started,
            Err(error) if is_a_shortage(&error) => return Err(error),
            Err(error) => {
                let ending = Ending::NotStarted(error.to_string());
                return Ok((Reply::Ended(ending), Bodies::default()));
            }
        };
        feed(stdin, input)?;
        let mut capture = Capture::start(stdout, stderr)?;
        let (mut clock, mut pause) = (Clock::start(), FIRST_PAUSE);
        // The pipes cannot show the program's end: it may close them early, or a child may keep them.
        let ending = loop {
            if !capture.take_more(LONGEST_PAUSE)? && tree.try_wait()?.is_none() {
                thread::sleep(pause);
                pause = LONGEST_PAUSE.min(pause * 2);
            }
            let status = tree.try_wait()?;
            if status.is_none() && !capture.is_flooded() && clock.since_look() < LOOK_INTERVAL {
                continue;
            }
            // The last look is at whatever the program has left behind.
            let look = || census::take(tree.roots(), self.quota.is_some());
            let usage = look();
            clock.advance(usage.as_ref());
            // Processes that come and go during a look can be counted twice, so a second must agree.
            if let Some(limit) = self.limit_passed(usage).and_then(|_| self.limit_passed(look())) {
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
            } else if self.requests.try_recv() == Err(TryRecvError::Disconnected) {
                return Err(ErrorKind::Interrupted.into());
            }
        };
        drop(tree);
        capture.drain()?;
        let ending = if capture.is_flooded() { Ending::Flood } else { ending };
        Ok((Reply::Ended(ending), capture.into_outputs()))
    }

    fn limit_passed(&self, usage: Option<Usage>) -> Option<String> {
        self.quota.as_ref()?.passed_by(&usage.unwrap_or_default())
    }
}

fn is_a_shortage(error: &io::Error) -> bool {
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

/// Writes the input, in a thread if that could block. A program need not read it, so errors pass.
fn feed(stdin: Option<ChildStdin>, input: Vec<u8>) -> io::Result<()> {
    let Some(mut stdin) = stdin else { return Ok(()) };
    let fits = input.len() <= PIPE_BYTES;
    let mut write = move || drop(stdin.write_all(&input));
    if fits {
        write();
    } else {
        thread::Builder::new().spawn(write)?;
    }
    Ok(())
}
