//! The exercises that can be marked. Each knows its own answers, and nothing of processes or
//! students: it sees only [`crate::grader::interface`].

pub mod cases;
mod each_case;
pub mod grid;
pub mod playlist;
mod verdict;
