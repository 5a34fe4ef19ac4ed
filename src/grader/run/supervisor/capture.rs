//! A program's output, in bounded memory.

use std::io::{self, ErrorKind, Read};
use std::process::{ChildStderr, ChildStdin, ChildStdout};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use crate::grader::run::protocol::Bodies;

const FLOOD_BYTES: usize = 1 << 20;
const FLOOD_SHOWN_BYTES: usize = 1 << 10;
const CHUNK_BYTES: usize = 8 << 10;
/// How long to wait for the pipes to close once the program and its children have been ended.
/// On Linux no child outlives its run, so only a very busy machine makes this wait long.
const DRAIN_TIME: Duration = Duration::from_secs(if cfg!(target_os = "linux") { 10 } else { 1 });

/// This side of a program's standard streams.
pub type Pipes = (Option<ChildStdin>, Option<ChildStdout>, Option<ChildStderr>);

/// An index into `outputs`, and bytes read from that pipe.
type Chunk = (usize, io::Result<Vec<u8>>);

pub struct Capture {
    chunks: Receiver<Chunk>,
    /// Standard output and standard error.
    outputs: Bodies,
}

impl Capture {
    pub fn start(stdout: Option<ChildStdout>, stderr: Option<ChildStderr>) -> io::Result<Capture> {
        let (sender, chunks) = mpsc::sync_channel(2);
        forward(stdout, 0, sender.clone())?;
        forward(stderr, 1, sender)?;
        Ok(Capture { chunks, outputs: Default::default() })
    }

    /// Waits up to `patience` for output. Says whether more may come.
    pub fn take_more(&mut self, patience: Duration) -> io::Result<bool> {
        match self.chunks.recv_timeout(patience) {
            Ok((output, bytes)) => self.outputs[output].extend(bytes?),
            Err(error) => return Ok(error == RecvTimeoutError::Timeout),
        }
        Ok(true)
    }

    /// Takes what is left in the pipes.
    pub fn drain(&mut self) -> io::Result<()> {
        let started = Instant::now();
        while !self.is_flooded() && started.elapsed() < DRAIN_TIME && self.take_more(DRAIN_TIME)? {}
        Ok(())
    }

    pub fn is_flooded(&self) -> bool {
        self.outputs.iter().any(|output| output.len() > FLOOD_BYTES)
    }

    pub fn into_outputs(mut self) -> Bodies {
        if self.is_flooded() {
            for output in &mut self.outputs {
                // Whole lines, so that no path is cut in two.
                output.truncate(FLOOD_SHOWN_BYTES);
                output.truncate(memchr::memrchr(b'\n', output).map_or(output.len(), |end| end + 1));
            }
        }
        self.outputs
    }
}

/// Sends what comes through `pipe` until it closes or nobody listens.
fn forward(
    pipe: Option<impl Read + Send + 'static>,
    output: usize,
    sender: SyncSender<Chunk>,
) -> io::Result<()> {
    let mut pipe = pipe.ok_or(ErrorKind::BrokenPipe)?;
    let reader = move || {
        let mut buffer = [0; CHUNK_BYTES];
        loop {
            let bytes = match pipe.read(&mut buffer) {
                Ok(0) => return,
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                read => read.map(|count| buffer[..count].to_vec()),
            };
            if sender.send((output, bytes)).is_err() {
                return;
            }
        }
    };
    thread::Builder::new().spawn(reader).map(drop)
}
