//! Outcomes as text, HTML, CSV and JSON. Whatever a student wrote is escaped.

mod comparison;
pub mod csv;
pub mod feedback;
pub mod gradescope;
pub mod json;
mod outcome;
pub mod page;
pub mod summary;
mod typeset;

pub use outcome::{Decision, Outcome};
