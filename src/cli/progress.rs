//! A progress bar on standard error, when that is a terminal.
//!
//! indicatif is not used: the maths library that it links slows the start of every command.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicUsize, Ordering};

const WIDTH: usize = 30;

pub struct ProgressBar {
    done: AtomicUsize,
    total: usize,
    unit: String,
}

impl ProgressBar {
    pub fn new(total: usize, unit: impl ToString) -> ProgressBar {
        let progress = ProgressBar { done: 0.into(), total: total.max(1), unit: unit.to_string() };
        progress.draw(0);
        progress
    }

    pub fn step(&self) {
        // Cases that are run again would take it past the end.
        self.draw(self.total.min(self.done.fetch_add(1, Ordering::Relaxed) + 1));
    }

    fn draw(&self, done: usize) {
        let filled = "#".repeat(WIDTH * done / self.total);
        overwrite(&format!("[{filled:-<WIDTH$}] {done}/{} {}", self.total, self.unit));
    }
}

impl Drop for ProgressBar {
    fn drop(&mut self) {
        overwrite("");
    }
}

fn overwrite(line: &str) {
    if io::stderr().is_terminal() {
        let _ = io::stderr().write_all(format!("\r{line:72}\r").as_bytes());
    }
}
