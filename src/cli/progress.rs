//! A progress bar on standard error, when that is a terminal.
//!
//! indicatif would link the maths library, and loading that slows the start of every command.

use std::{
    io::{self, IsTerminal, Write},
    sync::atomic::{AtomicUsize, Ordering},
};

const WIDTH: usize = 30;

pub struct Progress {
    done: AtomicUsize,
    total: usize,
    unit: &'static str,
    shown: bool,
}

impl Progress {
    pub fn new(total: usize, unit: &'static str) -> Progress {
        Progress {
            done: AtomicUsize::new(0),
            total: total.max(1),
            unit,
            shown: io::stderr().is_terminal(),
        }
    }

    pub fn step(&self) {
        self.draw(self.done.fetch_add(1, Ordering::Relaxed) + 1);
    }

    pub fn set(&self, done: usize) {
        self.done.store(done, Ordering::Relaxed);
        self.draw(done);
    }

    fn draw(&self, done: usize) {
        // Cases that are run again would take it past the end.
        let done = done.min(self.total);
        let filled = "#".repeat(WIDTH * done / self.total);
        self.overwrite(&format!("[{filled:-<WIDTH$}] {done}/{} {}", self.total, self.unit));
    }

    fn overwrite(&self, line: &str) {
        if self.shown {
            let _ = io::stderr().write_all(format!("\r{line:60}\r").as_bytes());
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.overwrite("");
    }
}
