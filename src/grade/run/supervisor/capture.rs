//! A program's output, in bounded memory.

use std::{
    io::{self, ErrorKind, Read},
    process::{ChildStderr, ChildStdout},
    sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender},
    thread,
    time::Duration,
};

use super::{Ending, Run};

const FLOOD_BYTES: usize = 1 << 20;
const FLOOD_SHOWN_BYTES: usize = 1 << 10;
const CHUNK_BYTES: usize = 8 << 10;

enum Chunk {
    Stdout(Vec<u8>),
    Stderr(Vec<u8>),
}

pub struct Capture {
    chunks: Receiver<io::Result<Chunk>>,
    stdout: Vec<u8>,
    stderr: Vec<u8>,
}

impl Capture {
    pub fn start(stdout: Option<ChildStdout>, stderr: Option<ChildStderr>) -> io::Result<Capture> {
        let (sender, chunks) = mpsc::sync_channel(2);
        forward(stdout, Chunk::Stdout, sender.clone())?;
        forward(stderr, Chunk::Stderr, sender)?;
        Ok(Capture { chunks, stdout: Vec::new(), stderr: Vec::new() })
    }

    /// Waits up to `patience` for output. Says whether more may come.
    pub fn take_more(&mut self, patience: Duration) -> io::Result<bool> {
        match self.chunks.recv_timeout(patience) {
            Ok(chunk) => match chunk? {
                Chunk::Stdout(bytes) => self.stdout.extend(bytes),
                Chunk::Stderr(bytes) => self.stderr.extend(bytes),
            },
            Err(error) => return Ok(error == RecvTimeoutError::Timeout),
        }
        Ok(true)
    }

    pub fn is_flooded(&self) -> bool {
        self.stdout.len().max(self.stderr.len()) > FLOOD_BYTES
    }

    pub fn into_run(mut self, mut ending: Ending) -> Run {
        if self.is_flooded() {
            ending = Ending::Flood;
            for output in [&mut self.stdout, &mut self.stderr] {
                // Whole lines, so that no path is cut in two.
                let start = &output[..output.len().min(FLOOD_SHOWN_BYTES)];
                output.truncate(memchr::memrchr(b'\n', start).map_or(start.len(), |end| end + 1));
            }
        }
        Run { ending, ended_late: false, stdout: self.stdout, stderr: self.stderr }
    }
}

/// Sends what comes through `pipe` until it closes or nobody listens.
fn forward(
    pipe: Option<impl Read + Send + 'static>,
    label: fn(Vec<u8>) -> Chunk,
    sender: SyncSender<io::Result<Chunk>>,
) -> io::Result<()> {
    let mut pipe = pipe.ok_or(ErrorKind::BrokenPipe)?;
    let reader = move || {
        let mut buffer = [0; CHUNK_BYTES];
        loop {
            let chunk = match pipe.read(&mut buffer) {
                Ok(0) => return,
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                read => read.map(|count| label(buffer[..count].to_vec())),
            };
            if sender.send(chunk).is_err() {
                return;
            }
        }
    };
    thread::Builder::new().spawn(reader).map(drop)
}
