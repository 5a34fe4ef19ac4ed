//! The grader's kit: suites of cases, and marks for the programs that run them.
//!
//! ```text
//! suite ─▶ download ─▶ build ─▶ run ─▶ compare ─▶ observe ─▶ diagnosis ─▶ mark ─▶ report ─▶ results
//! ```

pub mod build;
pub mod compare;
mod diagnosis;
pub mod download;
mod encoding;
mod error;
mod fingerprint;
pub mod mark;
pub mod observe;
pub mod report;
pub mod results;
pub mod run;
pub mod suite;

pub use error::{GradeError, Obstacle};
