//! Tests of the `triqui` binary, as its users run it.

mod every_game;
mod explain;
mod grid;
mod history;
mod judge;
mod messages;
mod model;
mod play;
mod recorded_cases;
mod streams;
mod support;
