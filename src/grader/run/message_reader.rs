//! The messages that come through a pipe, which can be waited for with a time limit.

use std::io::{self, BufReader, Read};
use std::time::Duration;

use serde::de::DeserializeOwned;

use super::protocol::{Bodies, receive};

pub enum Received<T> {
    Message(T, Bodies),
    Nothing,
    Closed,
}

#[cfg(unix)]
pub struct MessageReader<T, R>(BufReader<R>, std::marker::PhantomData<T>);

#[cfg(unix)]
impl<T: DeserializeOwned, R: Read + std::os::fd::AsFd> MessageReader<T, R> {
    pub fn new(pipe: BufReader<R>) -> io::Result<Self> {
        Ok(MessageReader(pipe, std::marker::PhantomData))
    }

    pub fn wait(&mut self, timeout: Duration) -> Received<T> {
        use rustix::event::{PollFd, PollFlags, poll};
        let timeout = timeout.try_into().unwrap_or_default();
        let mut polled = [PollFd::new(self.0.get_ref(), PollFlags::IN)];
        if self.0.buffer().is_empty() && poll(&mut polled, Some(&timeout)) != Ok(1) {
            return Received::Nothing;
        }
        receive(&mut self.0)
            .map_or(Received::Closed, |(header, bodies)| Received::Message(header, bodies))
    }
}

/// Windows cannot wait for a pipe with a time limit, so a thread reads it.
#[cfg(not(unix))]
pub struct MessageReader<T, R>(std::sync::mpsc::Receiver<(T, Bodies)>, std::marker::PhantomData<R>);

#[cfg(not(unix))]
impl<T: DeserializeOwned + Send + 'static, R: Read + Send + 'static> MessageReader<T, R> {
    pub fn new(mut pipe: BufReader<R>) -> io::Result<Self> {
        let (sender, messages) = std::sync::mpsc::channel();
        std::thread::Builder::new().spawn(move || {
            std::iter::from_fn(|| receive(&mut pipe).ok()).try_for_each(|it| sender.send(it))
        })?;
        Ok(MessageReader(messages, std::marker::PhantomData))
    }

    pub fn wait(&mut self, timeout: Duration) -> Received<T> {
        match self.0.recv_timeout(timeout) {
            Ok((header, bodies)) => Received::Message(header, bodies),
            Err(std::sync::mpsc::RecvTimeoutError::Timeout) => Received::Nothing,
            Err(_) => Received::Closed,
        }
    }
}
