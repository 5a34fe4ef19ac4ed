//! Marks one command or hand-in: chooses the program, has it assessed, and says how far the mark
//! can be trusted.

mod choice;
mod grader;
mod marking;
mod memo;
mod reference;
mod repeats;
mod standing;
mod terms;
#[cfg(test)]
mod tests;

pub use grader::{Grader, SOURCE_CHARS, SOURCES_SHOWN, check_file};
pub use marking::{Findings, Marking};
pub use memo::Cache;
pub use reference::Reference;
pub use standing::Standing;
#[cfg(test)]
pub use terms::Mark;
pub use terms::{Policy, Terms};
