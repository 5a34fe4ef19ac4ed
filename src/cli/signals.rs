//! The signals that stop marking in an orderly way.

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
    let status = procfs::process::Process::myself().and_then(|triqui| triqui.status());
    let is_heeded =
        |signal: &i32| status.as_ref().is_ok_and(|it| it.sigign >> (signal - 1) & 1 == 0);
    [consts::SIGHUP, consts::SIGQUIT].into_iter().filter(is_heeded).collect()
}

/// With no `/proc` to tell what was ignored, a terminal shows that there is no `nohup`.
#[cfg(all(unix, not(target_os = "linux")))]
fn optional_signals() -> Vec<i32> {
    use std::io::{IsTerminal, stderr, stdout};

    let has_terminal = stdout().is_terminal() || stderr().is_terminal();
    if has_terminal { vec![consts::SIGHUP, consts::SIGQUIT] } else { Vec::new() }
}

#[cfg(not(unix))]
fn optional_signals() -> Vec<i32> {
    Vec::new()
}
