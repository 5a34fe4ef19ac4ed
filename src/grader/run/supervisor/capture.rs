//! A program's output, in bounded memory.

use std::io;
use std::process::{ChildStderr, ChildStdout};
use std::time::{Duration, Instant};

use super::pipes::Pipes;
use crate::grader::run::protocol::Bodies;

const FLOOD_BYTES: usize = 1 << 20;
const FLOOD_SHOWN_BYTES: usize = 1 << 10;
/// How long to wait for the pipes to close once the program and its children have been ended.
/// On Linux no child outlives its run, so only a very busy machine makes this wait long.
const DRAIN_TIME: Duration = Duration::from_secs(if cfg!(target_os = "linux") { 10 } else { 1 });

pub struct Capture {
    pipes: Pipes,
    /// Standard output and standard error.
    outputs: Bodies,
}

impl Capture {
    pub fn start(stdout: ChildStdout, stderr: ChildStderr) -> io::Result<Capture> {
        Ok(Capture { pipes: Pipes::new(stdout, stderr)?, outputs: Default::default() })
    }

    /// Waits up to `timeout` for output. Says whether more may come.
    pub fn take_more(&mut self, timeout: Duration) -> io::Result<bool> {
        self.pipes.read(&mut self.outputs, timeout)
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
