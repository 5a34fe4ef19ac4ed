//! Marks students' programs on any [`Exercise`](interface::Exercise).
//!
//! | Module | Takes | Gives |
//! | --- | --- | --- |
//! | [`download`] | A platform's zip, and a gradebook | Each student's `Submission` |
//! | [`build`] | A submission's files | A `Program` that can be run |
//! | [`run`] | A program and an input | A `Run`: what it printed, and how it ended |
//! | [`mark`] | A submission | Its `AutomaticResult`: the mark, and whether it is final |
//! | [`results`] | That, and the teacher's decisions | A `StudentResult`, and the folder of marks |
//! | [`report`] | A student's result | Feedback, HTML, CSV and JSON |
//!
//! [`case_files`] reads and writes test cases. `docs/architecture.md` defines the words that are
//! used here, and follows one submission through these steps.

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
