//! Cases as files: a teacher's own to read, and a suite to write for other graders.

mod names;
mod pairs;
mod read;
mod write;

pub use read::{CaseFiles, links_in, read};
pub use write::{SuiteLayout, ensure_unused};
