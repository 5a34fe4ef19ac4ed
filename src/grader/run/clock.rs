//! A run's own time, which leaves out any wait for a processor or a disk.

use std::collections::HashSet;
use std::fs;
use std::path::Path;
use std::time::Duration;

/// The unit of the times in `/proc`.
const TICK: Duration = Duration::from_millis(10);
/// Most runs end sooner than this, so `/proc` is never read for them.
const FIRST_LOOK: Duration = Duration::from_millis(150);
/// This bounds the cost of one look at a program that keeps forking.
const PROCESS_LIMIT: usize = 500;

#[derive(Default)]
pub struct Clock {
    supervisor: u32,
    last_look: Duration,
    /// The sum of the intervals between looks that ended with every thread asleep.
    asleep: Duration,
    /// The time that the program has spent computing or sleeping.
    pub own_time: Duration,
}

impl Clock {
    pub fn new(supervisor: u32) -> Clock {
        Clock { supervisor, ..Clock::default() }
    }

    /// Call it at short intervals. Without Linux's `/proc`, all of `elapsed` counts.
    pub fn advance_to(&mut self, elapsed: Duration) {
        if elapsed < FIRST_LOOK {
            return;
        }
        let (computing, is_awake) = activity_under(self.supervisor).unwrap_or((elapsed, true));
        if !is_awake {
            self.asleep += elapsed.saturating_sub(self.last_look);
        }
        self.last_look = elapsed;
        // Several threads can compute for longer than the run has lasted.
        self.own_time = elapsed.min(computing + self.asleep).max(self.own_time);
    }
}

/// How long the supervisor's descendants have computed, and whether any of them is awake.
fn activity_under(supervisor: u32) -> Option<(Duration, bool)> {
    let mut processes = children(format!("/proc/{supervisor}/task/{supervisor}").as_ref())?;
    let (mut computing, mut states) = (Duration::ZERO, HashSet::new());
    for _ in 0..PROCESS_LIMIT {
        let Some(process) = processes.pop().map(|id| Path::new("/proc").join(id)) else { break };
        // Its time in user and in system mode, and the same for the children it has waited for.
        for ticks in stat(&process).iter().skip(11).take(4) {
            computing += TICK * ticks.parse().unwrap_or(0);
        }
        for thread in fs::read_dir(process.join("task")).into_iter().flatten().flatten() {
            states.extend(stat(&thread.path()).into_iter().next());
            processes.extend(children(&thread.path()).unwrap_or_default());
        }
    }
    // R is running or ready to run, and D is waiting for a disk. With only Z, the program has just
    // ended, which is no sign that it slept.
    Some((computing, states.contains("R") || states.contains("D") || states.iter().eq(["Z"])))
}

fn children(thread: &Path) -> Option<Vec<String>> {
    let list = fs::read_to_string(thread.join("children")).ok()?;
    Some(list.split_whitespace().map(String::from).collect())
}

/// The fields that follow the name in a `stat` file. There are none if the process has gone.
fn stat(folder: &Path) -> Vec<String> {
    let bytes = fs::read(folder.join("stat")).unwrap_or_default();
    let fields = bytes.rsplit(|&byte| byte == b')').next().unwrap_or_default();
    String::from_utf8_lossy(fields).split_whitespace().map(String::from).collect()
}
