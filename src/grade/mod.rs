//! The grader's kit: suites of cases, and marks for the programs that run them.
//!
//! ```text
//! suite → download → build → run → compare → observe → diagnosis → mark → report → results
//! ```

/// A regular expression that is compiled when it is first used.
macro_rules! regex {
    ($pattern:literal) => {{
        static REGEX: std::sync::LazyLock<regex_lite::Regex> =
            std::sync::LazyLock::new(|| regex_lite::Regex::new($pattern).expect("it is valid"));
        &*REGEX
    }};
}

pub mod build;
pub mod compare;
mod diagnosis;
pub mod download;
mod encoding;
mod error;
mod fingerprint;
pub mod mark;
pub mod observe;
pub mod report;
pub mod results;
pub mod run;
pub mod suite;

pub use error::{GradeError, Obstacle};
