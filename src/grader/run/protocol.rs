//! The messages between triqui and a supervisor.
//!
//! triqui sends a [`Setup`], and then one [`Request`] at a time. The supervisor answers each with a
//! [`Reply`]. Every message is a line of JSON, followed by the bytes of two outputs, whose lengths
//! are in that line.

use std::ffi::OsString;
use std::io::{self, BufRead, Write};
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::finished::{Ending, Run};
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
    /// The run exceeded the limit so described. Its supervisor cannot measure another.
    OverLimit(String),
    /// The machine is at fault, and not the program.
    System(String),
}

/// The cache keeps a run as a message.
impl Run {
    pub fn write(&self, to: &mut impl Write) -> io::Result<()> {
        send(to, &(&self.ending, &self.redacted), [&self.stdout, &self.stderr])
    }

    pub fn read(from: &mut impl BufRead) -> io::Result<Run> {
        let ((ending, redacted), [stdout, stderr]) = receive(from)?;
        Ok(Run { ending, stdout, redacted, stderr })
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
