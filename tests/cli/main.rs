//! Tests of the `triqui` binary, as its users run it.

#[cfg(unix)]
mod again;
#[cfg(target_os = "linux")]
mod by_hand;
mod cases;
mod check;
#[cfg(target_os = "linux")]
mod check_each;
#[cfg(unix)]
mod check_processes;
#[cfg(unix)]
mod check_reports;
#[cfg(target_os = "linux")]
mod closed_paths;
mod coverage;
#[cfg(unix)]
mod decisions;
#[cfg(target_os = "linux")]
mod docs;
mod every_game;
#[cfg(unix)]
mod exercises;
mod explain;
#[cfg(target_os = "linux")]
mod forked;
#[cfg(unix)]
mod grade;
#[cfg(target_os = "linux")]
mod grade_confinement;
#[cfg(unix)]
mod grade_downloads;
#[cfg(target_os = "linux")]
mod grade_limits;
#[cfg(unix)]
mod gradebook;
mod grid;
mod help;
mod history;
mod imports;
mod judge;
#[cfg(unix)]
mod marks;
mod messages;
mod model;
#[cfg(unix)]
mod own_files;
#[cfg(unix)]
mod owners;
#[cfg(unix)]
mod page;
mod play;
#[cfg(unix)]
mod proposed;
#[cfg(unix)]
mod record;
mod recorded_cases;
mod scores;
mod streams;
#[cfg(unix)]
mod submissions;
mod support;
#[cfg(windows)]
mod windows;
