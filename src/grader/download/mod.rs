//! Reads a class's download and its gradebook, and finds each student's submission. It changes
//! neither.
//!
//! | File | Job |
//! | --- | --- |
//! | `roster` | The whole step. Start here |
//! | `item` | A file or a folder, on disk or in a zip |
//! | `platform`, `layout` | How each platform names its files, and which platform this download is from |
//! | `submission`, `unpack` | One student's items, and a copy of them in a temporary folder |
//! | `gradebook`, `sheet` | The gradebook, and the CSV under it |
//! | `matching`, `student` | Which row of the gradebook each submission belongs to |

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
