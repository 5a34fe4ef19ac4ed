//! The messages between triqui and a supervisor.
//!
//! triqui sends a [`Setup`], and then one [`Request`] at a time. The supervisor answers each with a
//! [`Reply`]. Every message is a line of JSON, followed by the bytes of two outputs, whose lengths
//! are in that line.

use std::ffi::OsString;
use std::fmt;
use std::io::{self, BufRead, Write};
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::program::Program;

/// The bytes that follow a header: standard output and standard error.
pub type Bodies = [Vec<u8>; 2];

/// What a fork server prints once runs can be forked from it.
pub const FORK_SERVER_IS_READY: &str = "ready\n";

/// How a run is started.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum RunMode {
    /// Beside other runs, and from the program's fork server if it has one.
    Forked,
    /// Beside other runs, and not forked.
    NewProcess,
    /// Not forked, and while no other run goes on.
    Exclusive,
}

#[derive(Serialize, Deserialize)]
pub struct Setup {
    pub program: Program,
    pub timeout: Duration,
    /// triqui writes each run's input there.
    pub input_file: OsString,
}

/// Asks for a run on what is now in the input file.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Request {
    pub mode: RunMode,
    /// It decides the order of a set in Python. A fork always has 0.
    pub hash_seed: usize,
}

impl From<RunMode> for Request {
    fn from(mode: RunMode) -> Request {
        Request { mode, hash_seed: 0 }
    }
}

#[derive(Serialize, Deserialize)]
pub enum Reply {
    /// Comes with standard output and standard error.
    Ended(Ending),
    /// The run passed the limit so described. Its supervisor cannot measure another.
    OverLimit(String),
    /// The machine is at fault, and not the program.
    System(String),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Ending {
    Success,
    /// It exited with a status other than 0.
    Status(i32),
    /// A signal or a limit ended it, as described.
    Killed(String),
    /// The system would not start the executable, for this reason.
    NotStarted(String),
    Timeout,
    /// It printed more than 1 MiB on one stream.
    Flood,
}

impl Ending {
    /// Whether the program stopped with an error, rather than with a stray exit status alone.
    pub fn is_a_crash(&self, has_error_text: bool) -> bool {
        match self {
            Ending::Killed(_) | Ending::NotStarted(_) => true,
            Ending::Status(_) => has_error_text,
            Ending::Success | Ending::Timeout | Ending::Flood => false,
        }
    }
}

/// Words that follow "it".
impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Ending::Success => f.write_str("ends with exit status 0"),
            Ending::Status(code) => write!(f, "ends with exit status {code}"),
            Ending::Killed(how) => write!(f, "crashes ({how})"),
            Ending::NotStarted(why) => write!(f, "cannot be started ({why:.200})"),
            Ending::Timeout => f.write_str("runs out of time"),
            Ending::Flood => f.write_str("prints over 1 MiB"),
        }
    }
}

#[derive(Clone)]
pub struct Run {
    pub ending: Ending,
    pub stdout: Vec<u8>,
    /// Standard output without the teacher's private paths, if it has any.
    pub scrubbed_stdout: Option<Vec<u8>>,
    /// It is never compared, so this machine's paths are already taken out.
    pub stderr: Vec<u8>,
}

impl Run {
    pub fn silent(ending: Ending) -> Run {
        Run { ending, stdout: Vec::new(), scrubbed_stdout: None, stderr: Vec::new() }
    }

    /// Standard output as a report may show it.
    pub fn shown_stdout(&self) -> &[u8] {
        self.scrubbed_stdout.as_ref().unwrap_or(&self.stdout)
    }

    pub fn has_crashed(&self) -> bool {
        self.ending.is_a_crash(!self.stderr.trim_ascii().is_empty())
    }

    pub fn write(&self, to: &mut impl Write) -> io::Result<()> {
        send(to, &(&self.ending, &self.scrubbed_stdout), [&self.stdout, &self.stderr])
    }

    pub fn read(from: &mut impl BufRead) -> io::Result<Run> {
        let ((ending, scrubbed_stdout), [stdout, stderr]) = receive(from)?;
        Ok(Run { ending, stdout, scrubbed_stdout, stderr })
    }
}

pub fn send(to: &mut impl Write, header: &impl Serialize, bodies: [&[u8]; 2]) -> io::Result<()> {
    let mut message = serde_json::to_vec(&(header, bodies.map(<[u8]>::len)))?;
    message.push(b'\n');
    bodies.into_iter().for_each(|body| message.extend(body));
    to.write_all(&message).and_then(|()| to.flush())
}

pub fn receive<T: DeserializeOwned>(from: &mut impl BufRead) -> io::Result<(T, Bodies)> {
    let mut line = Vec::new();
    from.read_until(b'\n', &mut line)?;
    let (header, lengths): (T, [usize; 2]) = serde_json::from_slice(&line)?;
    let mut bodies = lengths.map(|length| vec![0; length]);
    bodies.iter_mut().try_for_each(|body| from.read_exact(body))?;
    Ok((header, bodies))
}
