//! Marks students' programs on any [`Exercise`](interface::Exercise).
//!
//! ```text
//! download ─▶ HandIn ─▶ Program ─▶ Runs ─┐   ┌─▶ Marking ─▶ Outcome ─▶ reports
//!                                        ▼   │                 ▲
//!                                     Assessment           decisions
//! ```

pub mod build;
pub mod case_files;
pub mod download;
mod error;
mod fingerprint;
pub mod interface;
pub mod mark;
pub mod report;
pub mod results;
pub mod run;

pub use error::GradeError;
