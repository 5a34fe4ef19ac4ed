//! Running a student's program once, within limits. This is no sandbox.

mod capture;
#[cfg_attr(not(unix), path = "family_other.rs")]
mod family;
#[cfg(unix)]
mod orphans;
mod program;

use std::{
    io::{self, ErrorKind, Write},
    process::{ChildStdin, ExitStatus, Stdio},
    thread,
    time::{Duration, Instant},
};

use capture::{Capture, Turn};
use family::Family;
pub use family::end_all_programs;
pub use program::{PLACEHOLDER, Program, shell_word};

use super::GradeError;

/// An empty pipe takes this much without blocking, on every system.
const PIPE_BYTES: usize = 512;
/// How long to wait for the pipes to close once the program and its children have been ended.
const DRAIN_TIME: Duration = Duration::from_secs(1);
const FIRST_PAUSE: Duration = Duration::from_micros(20);
const LONGEST_PAUSE: Duration = Duration::from_millis(10);
/// "Exec format error": the same number on every Unix.
const ENOEXEC: i32 = 8;

pub enum Ending {
    Exited(ExitStatus),
    /// The submission is itself the executable, and the system would not start it.
    NotStarted(io::Error),
    Timeout,
    Flood,
}

/// Drop one before making another: it may hold the turn that the next will wait for.
pub struct Run {
    pub ending: Ending,
    pub stdout: Vec<u8>,
    pub stderr_end: Vec<u8>,
    _turn: Option<Turn>,
}

impl Run {
    pub fn succeeded(&self) -> bool {
        matches!(self.ending, Ending::Exited(status) if status.success())
    }
}

pub fn run(program: &Program, input: &[u8], timeout: Duration) -> Result<Run, GradeError> {
    let mut command = program.command();
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let ran = match Family::spawn(&mut command) {
        Ok(family) => watch(family, input, timeout),
        Err(error) if program.is_submission() && is_the_files_fault(&error) => Ok(Run {
            ending: Ending::NotStarted(error),
            stdout: Vec::new(),
            stderr_end: Vec::new(),
            _turn: None,
        }),
        Err(error) => Err(error),
    };
    ran.map_err(|error| GradeError::Run {
        program: crate::text::name(command.get_program()),
        error,
    })
}

fn is_the_files_fault(error: &io::Error) -> bool {
    matches!(
        error.kind(),
        ErrorKind::NotFound | ErrorKind::PermissionDenied | ErrorKind::NotADirectory
    ) || error.raw_os_error() == Some(ENOEXEC)
}

fn watch(mut family: Family, input: &[u8], timeout: Duration) -> io::Result<Run> {
    let mut capture = Capture::start(&mut family.leader)?;
    feed(family.leader.stdin.take(), input)?;
    let started = Instant::now();
    let mut pause = FIRST_PAUSE;
    // The pipes cannot say when the program ends: it may close them early, or leave them to a child.
    let ending = loop {
        if !capture.take_more(LONGEST_PAUSE)? {
            thread::sleep(pause);
            pause = LONGEST_PAUSE.min(pause * 2);
        }
        match family.leader.try_wait()? {
            Some(status) => break Ending::Exited(status),
            None if capture.is_flooded() => break Ending::Flood,
            None if started.elapsed().saturating_sub(capture.held_up) > timeout => {
                break Ending::Timeout;
            }
            None => {}
        }
    };
    drop(family);
    let ended = Instant::now();
    let held_up = capture.held_up;
    while !capture.is_flooded()
        && ended.elapsed() < DRAIN_TIME + (capture.held_up - held_up)
        && capture.take_more(LONGEST_PAUSE)?
    {}
    Ok(capture.into_run(ending))
}

/// A program is free not to read its input, so a failed write is no error.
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
