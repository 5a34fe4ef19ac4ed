//! Tests of the `triqui` binary, as its users run it.

mod every_game;
mod grid;
mod judge;
mod messages;
mod model;
mod recorded_cases;
mod streams;
mod support;
