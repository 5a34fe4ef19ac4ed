//! Turns students' results into text, HTML, CSV and JSON. Whatever a student wrote is escaped.

mod comparison;
pub mod csv;
pub mod feedback;
pub mod gradescope;
pub mod json;
pub mod page;
mod student_result;
pub mod summary;
mod typeset;

pub use student_result::{Decision, StudentResult};
