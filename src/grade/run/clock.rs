//! A run's own time, which leaves out any wait for a processor or a disk.

use std::{fs, time::Duration};

/// The unit of the times in `/proc`.
const TICK: Duration = Duration::from_millis(10);
/// Most runs end sooner than this, so `/proc` is never read for them.
const FIRST_LOOK: Duration = Duration::from_millis(150);
/// This bounds the cost of one look at a program that keeps forking.
const PROCESS_LIMIT: usize = 500;

pub struct Clock {
    supervisor: u32,
    last_look: Duration,
    asleep: Duration,
}

/// What a supervisor's descendants are doing.
#[derive(Default)]
struct Activity {
    processor_time: Duration,
    is_awake: bool,
}

impl Clock {
    pub fn new(supervisor: u32) -> Clock {
        Clock { supervisor, last_look: Duration::ZERO, asleep: Duration::ZERO }
    }

    /// How much of `elapsed` the program spent computing or sleeping. Call it at short intervals.
    /// Without Linux's `/proc`, all of `elapsed` counts.
    pub fn own_time(&mut self, elapsed: Duration) -> Duration {
        if elapsed < FIRST_LOOK {
            return Duration::ZERO;
        }
        let Some(activity) = activity_under(self.supervisor) else { return elapsed };
        if !activity.is_awake {
            self.asleep += elapsed.saturating_sub(self.last_look);
        }
        self.last_look = elapsed;
        // Several threads can compute for longer than the run has lasted.
        elapsed.min(activity.processor_time + self.asleep)
    }
}

fn activity_under(supervisor: u32) -> Option<Activity> {
    let children = |thread: &str| -> Option<Vec<String>> {
        let list = fs::read_to_string(format!("{thread}/children")).ok()?;
        Some(list.split_whitespace().map(String::from).collect())
    };
    let mut processes = children(&format!("/proc/{supervisor}/task/{supervisor}"))?;
    let mut activity = Activity::default();
    for _ in 0..PROCESS_LIMIT {
        let Some(process) = processes.pop() else { break };
        // Its time in user and in system mode, and the same for the children it has waited for.
        let ticks = stat(&format!("/proc/{process}")).into_iter().skip(11).take(4);
        let ticks = ticks.filter_map(|field| field.parse::<u32>().ok());
        activity.processor_time += ticks.map(|count| TICK * count).sum::<Duration>();
        for thread in fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten()
        {
            let thread = thread.path().display().to_string();
            // R is running or ready to run, and D is waiting for a disk.
            activity.is_awake |= stat(&thread).first().is_some_and(|s| s == "R" || s == "D");
            processes.extend(children(&thread).unwrap_or_default());
        }
    }
    Some(activity)
}

/// The fields that follow the name in a `stat` file. There are none if the process has gone.
fn stat(folder: &str) -> Vec<String> {
    let bytes = fs::read(format!("{folder}/stat")).unwrap_or_default();
    let text = String::from_utf8_lossy(&bytes);
    let fields = text.rsplit_once(')').map_or("", |(_, fields)| fields);
    fields.split_whitespace().map(String::from).collect()
}
