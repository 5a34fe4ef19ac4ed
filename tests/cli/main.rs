//! Tests of the `triqui` binary, as its users run it.

mod cases;
mod check;
#[cfg(unix)]
mod check_processes;
#[cfg(unix)]
mod check_reports;
mod coverage;
#[cfg(unix)]
mod docs;
mod every_game;
mod explain;
mod grid;
mod help;
mod history;
mod judge;
mod messages;
mod model;
mod play;
mod recorded_cases;
mod streams;
mod support;
