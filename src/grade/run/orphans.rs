//! Descendants that left their program's process group, as `setsid` and `timeout` do.
//!
//! Linux hands them to this process when their parent dies. Elsewhere none are found.

use std::{fs, process, sync::LazyLock};

use rustix::process::{Pid, Signal, WaitOptions, getpgid, getpgrp, kill_process, waitpid};

/// Ending an orphan orphans its own children. This bounds the chase of one that keeps forking.
const GENERATION_LIMIT: usize = 1000;

/// Children from before the first run, as when a shell with jobs ran `exec triqui`.
static NOT_OURS: LazyLock<Vec<Pid>> = LazyLock::new(|| {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
    children()
});

/// Starts taking in orphans.
pub fn adopt() {
    LazyLock::force(&NOT_OURS);
}

pub fn any() -> bool {
    children().iter().any(|child| !NOT_OURS.contains(child))
}

/// Ends the orphans, but for those in the process groups of these leaders.
pub fn end_all_but(leaders: &[Pid]) {
    let is_spared = |child: &Pid| {
        NOT_OURS.contains(child)
            || leaders.contains(child)
            || getpgid(Some(*child))
                .is_ok_and(|group| group == getpgrp() || leaders.contains(&group))
    };
    for _ in 0..GENERATION_LIMIT {
        let doomed: Vec<Pid> = children().into_iter().filter(|child| !is_spared(child)).collect();
        if doomed.is_empty() {
            return;
        }
        doomed.into_iter().for_each(end);
    }
}

/// Kills a child of this process and waits until it is gone.
pub fn end(child: Pid) {
    if kill_process(child, Signal::KILL).is_ok() {
        let _ = waitpid(Some(child), WaitOptions::empty());
    }
}

/// The children of the main thread, which is the one that orphans are given to.
fn children() -> Vec<Pid> {
    let list = fs::read_to_string(format!("/proc/self/task/{}/children", process::id()));
    list.unwrap_or_default().split(' ').filter_map(|pid| Pid::from_raw(pid.parse().ok()?)).collect()
}
