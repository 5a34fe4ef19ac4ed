//! A program's two output pipes. Windows cannot wait for both at once, so each has a thread.

use std::io::{self, ErrorKind, Read};
use std::process::{ChildStderr, ChildStdout};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::Duration;

use crate::grader::run::protocol::Bodies;

const CHUNK_BYTES: usize = 8 << 10;

/// Which of the two outputs, and bytes read from its pipe.
type Chunk = (usize, io::Result<Vec<u8>>);

pub struct Pipes(Receiver<Chunk>);

impl Pipes {
    pub fn new(stdout: ChildStdout, stderr: ChildStderr) -> io::Result<Pipes> {
        let (sender, chunks) = mpsc::sync_channel(2);
        forward(stdout, 0, sender.clone())?;
        forward(stderr, 1, sender)?;
        Ok(Pipes(chunks))
    }

    /// Adds to `outputs` what comes within `timeout`. Says whether more may come.
    pub fn read(&mut self, outputs: &mut Bodies, timeout: Duration) -> io::Result<bool> {
        match self.0.recv_timeout(timeout) {
            Ok((output, bytes)) => outputs[output].extend(bytes?),
            Err(error) => return Ok(error == RecvTimeoutError::Timeout),
        }
        Ok(true)
    }
}

/// Sends what comes through `pipe` until it closes or nobody listens.
fn forward(
    mut pipe: impl Read + Send + 'static,
    output: usize,
    sender: SyncSender<Chunk>,
) -> io::Result<()> {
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
