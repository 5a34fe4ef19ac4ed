//! Marks one submission or command: finds the program, has the exercise assess it, and says whether
//! the mark is final. `grader.rs` is the place to start.

mod automatic_result;
mod cache;
mod choice;
mod grader;
mod program_runs;
mod reference;
mod scheme;
mod status;
#[cfg(test)]
mod tests;

pub use automatic_result::{AutomaticResult, Findings};
pub use cache::Cache;
pub use grader::{Grader, SOURCE_CHARS, SOURCES_SHOWN, check_file};
pub use reference::Reference;
#[cfg(test)]
pub use scheme::Mark;
pub use scheme::{CriterionScore, Scheme, Scoring};
pub use status::MarkStatus;
