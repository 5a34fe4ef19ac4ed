//! Signals that ask grading to stop.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use signal_hook::{consts, flag};

use super::CommandError;

/// A flag that is set on Ctrl-C and the like, so that finished marks can be written first.
pub fn stop_flag() -> Result<Arc<AtomicBool>, CommandError> {
    let stop = Arc::new(AtomicBool::new(false));
    for signal in [consts::SIGINT, consts::SIGTERM].into_iter().chain(unless_ignored()) {
        flag::register(signal, stop.clone()).map_err(CommandError::trouble)?;
    }
    Ok(stop)
}

/// Hang-up and quit, unless the caller ignores them as `nohup` does.
#[cfg(target_os = "linux")]
fn unless_ignored() -> Vec<i32> {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let ignored = mask.and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok());
    let is_heeded = |signal: &i32| ignored.is_some_and(|ignored| ignored >> (signal - 1) & 1 == 0);
    [consts::SIGHUP, consts::SIGQUIT].into_iter().filter(is_heeded).collect()
}

/// Other systems do not tell what is ignored, so those signals are left as they came.
#[cfg(not(target_os = "linux"))]
fn unless_ignored() -> Vec<i32> {
    Vec::new()
}
