//! A program's two output pipes, which one thread waits for together.

use std::io;
use std::os::fd::OwnedFd;
use std::process::{ChildStderr, ChildStdout};
use std::time::Duration;

use rustix::buffer::spare_capacity;
use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::{read, retry_on_intr};

use crate::grader::run::protocol::Bodies;

const CHUNK_BYTES: usize = 8 << 10;

/// Those that are still open, each with the index of its output.
pub struct Pipes(Vec<(usize, OwnedFd)>);

impl Pipes {
    pub fn new(stdout: ChildStdout, stderr: ChildStderr) -> io::Result<Pipes> {
        Ok(Pipes(vec![(0, stdout.into()), (1, stderr.into())]))
    }

    /// Adds to `outputs` what comes within `timeout`. Says whether more may come.
    pub fn read(&mut self, outputs: &mut Bodies, timeout: Duration) -> io::Result<bool> {
        if self.0.is_empty() {
            return Ok(false);
        }
        let mut polled =
            Vec::from_iter(self.0.iter().map(|(_, it)| PollFd::new(it, PollFlags::IN)));
        let timeout = timeout.try_into().map_err(io::Error::other)?;
        retry_on_intr(|| poll(&mut polled, Some(&timeout)))?;
        let mut closed = Vec::new();
        for (polled, (output, pipe)) in polled.iter().zip(&self.0) {
            if !polled.revents().is_empty() {
                outputs[*output].reserve(CHUNK_BYTES);
                if read(pipe, spare_capacity(&mut outputs[*output]))? == 0 {
                    closed.push(*output);
                }
            }
        }
        self.0.retain(|(output, _)| !closed.contains(output));
        Ok(!self.0.is_empty())
    }
}
