//! The time that counts against a run's limit. It leaves out any wait for a processor or a disk, so
//! that a busy machine does not make a program time out.

use std::time::{Duration, Instant};

use super::usage::Usage;

pub struct Clock {
    started: Instant,
    last_sample: Instant,
    /// The sum of the intervals between samples that ended with every thread asleep.
    asleep: Duration,
    /// The time that the program has spent computing or sleeping.
    pub own_time: Duration,
}

impl Clock {
    pub fn start() -> Clock {
        let now = Instant::now();
        Clock { started: now, last_sample: now, asleep: Duration::ZERO, own_time: Duration::ZERO }
    }

    /// Call it at short intervals. Where the system tells no usage, all the time counts.
    pub fn advance(&mut self, usage: Option<&Usage>) {
        let elapsed = self.started.elapsed();
        if usage.is_some_and(|usage| usage.is_asleep) {
            self.asleep += self.since_sample();
        }
        self.last_sample = Instant::now();
        let computing = usage.map_or(elapsed, |usage| usage.computing);
        // Several threads can compute for longer than the run has lasted.
        self.own_time = elapsed.min(computing + self.asleep).max(self.own_time);
    }

    pub fn since_sample(&self) -> Duration {
        self.last_sample.elapsed()
    }

    pub fn waited(&self) -> Duration {
        self.started.elapsed().saturating_sub(self.own_time)
    }
}
