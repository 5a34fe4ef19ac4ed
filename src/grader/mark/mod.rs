//! Marks one command or hand-in: chooses the program, has it assessed, and says how far the mark
//! can be trusted.

mod automatic_result;
mod cache;
mod choice;
mod grader;
mod reference;
mod repeats;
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
pub use scheme::{Scheme, Scoring};
pub use status::MarkStatus;
