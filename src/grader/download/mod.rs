//! From platforms' downloads, or one submission, to students with files. It only reads.

pub mod gradebook;
mod item;
mod layout;
mod matching;
mod names;
mod platform;
mod roster;
pub mod sheet;
mod student;
mod submission;
#[cfg(test)]
mod tests;
mod unpack;

pub use gradebook::Gradebook;
pub use names::{is_same_person, safe_file_name, stem_and_extension, without_accents};
pub use platform::{FeedbackName, PLATFORMS};
pub use roster::Roster;
pub use student::{RowMatch, Student};
pub use submission::Submission;
pub use unpack::Unpacked;
