//! The exercises that can be marked. Each knows its own answers, and nothing of processes or
//! students: it sees only [`crate::grader::interface`].
//!
//! - [`playlist`]: the tic-tac-toe exercise, in which a program prints the judge's messages.
//! - [`cases`]: any exercise of a teacher's own, as inputs with expected outputs.
//! - [`grid`]: the cases of the grid exercise, which are marked like a teacher's own.

pub mod cases;
mod each_case;
pub mod grid;
pub mod playlist;
mod verdict;
