//! The process that runs a program for the runner, and cleans up after each run.

mod capture;
#[cfg_attr(not(target_os = "linux"), path = "unconfined.rs")]
mod confinement;
#[cfg_attr(not(unix), path = "process_tree_windows.rs")]
mod process_tree;

use std::io::{self, BufRead, ErrorKind, Write};
use std::process::{ChildStdin, Command, ExitStatus, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use capture::Capture;
pub use confinement::confinement_gaps;
use process_tree::Parent;

use super::program::Program;
use super::protocol::{Ending, Reply, Run, receive, send};

/// The one argument that makes this executable a supervisor.
pub const SUPERVISE_FLAG: &str = "--internal-supervise";

/// An empty pipe takes this much without blocking, on every system.
const PIPE_BYTES: usize = 512;
/// How long to wait for the pipes to close once the program and its children have been ended.
/// On Linux no child outlives its run, so only a very busy machine makes this wait long.
const DRAIN_TIME: Duration = Duration::from_secs(if cfg!(target_os = "linux") { 10 } else { 1 });
/// Once the pipes have closed, the pause between looks at the program doubles from this.
const FIRST_PAUSE: Duration = Duration::from_micros(20);
const LONGEST_PAUSE: Duration = Duration::from_millis(10);
/// How often the runner is asked whether a run may go on.
const HEARTBEAT: Duration = Duration::from_millis(30);
/// EMFILE and ENFILE, which have no [`ErrorKind`].
const OUT_OF_FILES: [i32; 2] = [23, 24];

/// Answers the runner's requests until it closes either pipe.
pub fn supervise(mut requests: impl BufRead, mut replies: impl Write) -> io::Result<()> {
    let (program, _): (Program, _) = receive(&mut requests)?;
    let memory_bytes = program.sandbox.as_ref().map(|sandbox| sandbox.memory_bytes);
    let mut parent = Parent::detached(memory_bytes).and_then(|parent| {
        program.confinement().map_or(Ok(()), confinement::enter).map(|()| parent)
    });
    while let Ok(((), [input, _])) = receive(&mut requests) {
        let ran = match &mut parent {
            Ok(parent) => run(parent, &program, &input, |elapsed| {
                send(&mut replies, &Reply::Running(elapsed), [b""; 2])?;
                receive(&mut requests).map(|(may_go_on, _)| may_go_on)
            }),
            Err(error) => Err(io::Error::other(format!("cannot set its limits: {error}"))),
        };
        match ran {
            Ok(run) => send(&mut replies, &Reply::Ended(run.ending), [&run.stdout, &run.stderr]),
            Err(error) => send(&mut replies, &Reply::Trouble(error.to_string()), [b""; 2]),
        }?;
    }
    Ok(())
}

/// One run. At each heartbeat it asks `may_go_on`, with the time since it began.
fn run(
    parent: &mut Parent,
    program: &Program,
    input: &[u8],
    mut may_go_on: impl FnMut(Duration) -> io::Result<bool>,
) -> io::Result<Run> {
    let mut command = Command::new(&program.executable);
    command.args(&program.arguments);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let spawned = match program.confinement() {
        Some(_) => confinement::in_nested_domain(|| parent.spawn(command)),
        None => parent.spawn(command),
    };
    let mut tree = match spawned {
        Ok(tree) => tree,
        Err(error) if is_a_shortage(&error) => return Err(error),
        Err(error) => return Ok(Run::silent(Ending::NotStarted(error.to_string()))),
    };
    let (stdin, stdout, stderr) = tree.take_pipes();
    feed(stdin, input)?;
    let mut capture = Capture::start(stdout, stderr)?;
    let (started, mut pause, mut next_beat) = (Instant::now(), FIRST_PAUSE, HEARTBEAT);
    // The pipes cannot show the program's end: it may close them early, or a child may keep them.
    let ending = loop {
        if !capture.take_more(LONGEST_PAUSE)? && tree.try_wait()?.is_none() {
            thread::sleep(pause);
            pause = LONGEST_PAUSE.min(pause * 2);
        }
        match tree.try_wait()? {
            Some(status) => break ending_of(status),
            None if capture.is_flooded() => break Ending::Flood,
            None if started.elapsed() > next_beat => {
                if !may_go_on(started.elapsed())? {
                    break tree.try_wait()?.map_or(Ending::Timeout, ending_of);
                }
                next_beat = started.elapsed() + HEARTBEAT;
            }
            None => {}
        }
    };
    drop(tree);
    let ended = Instant::now();
    while !capture.is_flooded()
        && ended.elapsed() < DRAIN_TIME
        && capture.take_more(LONGEST_PAUSE)?
    {}
    Ok(capture.into_run(ending))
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
fn feed(stdin: Option<ChildStdin>, input: &[u8]) -> io::Result<()> {
    let Some(mut stdin) = stdin else { return Ok(()) };
    let (fits, input) = (input.len() <= PIPE_BYTES, input.to_vec());
    let mut write = move || drop(stdin.write_all(&input));
    if fits {
        write();
    } else {
        thread::Builder::new().spawn(write)?;
    }
    Ok(())
}
