//! From platforms' downloads, or one submission, to students with files. It only reads.

mod enrolment;
pub mod gradebook;
mod hand_in;
mod item;
mod layout;
mod names;
mod platform;
mod roster;
pub mod sheet;
mod student;
#[cfg(test)]
mod tests;
mod unpack;

pub use gradebook::Gradebook;
pub use hand_in::HandIn;
pub use names::{is_same_person, safe_file_name, stem_and_extension, without_accents};
pub use platform::{FeedbackName, PLATFORMS};
pub use roster::Roster;
pub use student::{Proof, Student};
pub use unpack::Submission;
