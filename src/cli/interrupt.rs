use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use signal_hook::{consts, flag};

use super::CommandError;

/// A flag that is set on Ctrl-C and the like, so that finished marks can be written first.
pub fn stop_flag() -> Result<Arc<AtomicBool>, CommandError> {
    let stop = Arc::new(AtomicBool::new(false));
    for signal in [consts::SIGINT, consts::SIGTERM].into_iter().chain(optional_signals()) {
        flag::register(signal, stop.clone()).map_err(CommandError::trouble)?;
    }
    Ok(stop)
}

/// SIGHUP and SIGQUIT, unless they were ignored when triqui started, as under `nohup`.
#[cfg(target_os = "linux")]
fn optional_signals() -> Vec<i32> {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let ignored = mask.and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok());
    let is_heeded = |signal: &i32| ignored.is_some_and(|ignored| ignored >> (signal - 1) & 1 == 0);
    [consts::SIGHUP, consts::SIGQUIT].into_iter().filter(is_heeded).collect()
}

/// Without `/proc` there is no safe way to tell which are ignored, so none is handled.
#[cfg(not(target_os = "linux"))]
fn optional_signals() -> Vec<i32> {
    Vec::new()
}
