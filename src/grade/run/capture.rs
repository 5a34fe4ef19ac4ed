//! A program's output, in bounded memory.

use std::{
    io::{self, ErrorKind, Read},
    process::Child,
    sync::{
        Mutex, MutexGuard, PoisonError,
        mpsc::{self, Receiver, RecvTimeoutError, SyncSender},
    },
    thread,
    time::{Duration, Instant},
};

use super::{Ending, Run};

const FLOOD_BYTES: usize = 1 << 20;
const CHUNK_BYTES: usize = 8 << 10;
const STDERR_END_BYTES: usize = 1 << 10;
/// Only one run at a time may hold more than this, so memory hardly grows with `--jobs`.
const LARGE_BYTES: usize = 32 << 10;
static LARGE_OUTPUT_TURN: Mutex<()> = Mutex::new(());

/// The right to hold a large output.
pub type Turn = MutexGuard<'static, ()>;

enum Chunk {
    Stdout(Vec<u8>),
    Stderr(Vec<u8>),
}

pub struct Capture {
    chunks: Receiver<io::Result<Chunk>>,
    stdout: Vec<u8>,
    stderr_end: Vec<u8>,
    stderr_bytes: usize,
    turn: Option<Turn>,
    /// Time spent waiting for the turn, which is not the program's fault.
    pub held_up: Duration,
}

impl Capture {
    pub fn start(child: &mut Child) -> io::Result<Capture> {
        let (sender, chunks) = mpsc::sync_channel(2);
        forward(child.stdout.take(), Chunk::Stdout, sender.clone())?;
        forward(child.stderr.take(), Chunk::Stderr, sender)?;
        let (stdout, stderr_end, held_up) = Default::default();
        Ok(Capture { chunks, stdout, stderr_end, stderr_bytes: 0, turn: None, held_up })
    }

    /// Waits up to `patience` for output. Says whether more may come.
    pub fn take_more(&mut self, patience: Duration) -> io::Result<bool> {
        let chunk = match self.chunks.recv_timeout(patience) {
            Ok(chunk) => chunk?,
            Err(error) => return Ok(error == RecvTimeoutError::Timeout),
        };
        match chunk {
            Chunk::Stdout(bytes) => self.stdout.extend(bytes),
            Chunk::Stderr(bytes) => {
                self.stderr_bytes += bytes.len();
                self.stderr_end.extend(bytes);
                self.stderr_end.drain(..self.stderr_end.len().saturating_sub(STDERR_END_BYTES));
            }
        }
        if self.stdout.len() > LARGE_BYTES && self.turn.is_none() {
            let asked = Instant::now();
            self.turn = Some(LARGE_OUTPUT_TURN.lock().unwrap_or_else(PoisonError::into_inner));
            self.held_up = asked.elapsed();
        }
        Ok(true)
    }

    pub fn is_flooded(&self) -> bool {
        self.stdout.len().max(self.stderr_bytes) > FLOOD_BYTES
    }

    pub fn into_run(mut self, mut ending: Ending) -> Run {
        if self.is_flooded() {
            ending = Ending::Flood;
            self.stdout = self.stdout[..self.stdout.len().min(STDERR_END_BYTES)].to_vec();
        }
        self.stderr_end.shrink_to_fit();
        Run { ending, stdout: self.stdout, stderr_end: self.stderr_end, _turn: self.turn }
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
