//! One program or submission, to its findings and its score.

pub mod examine;
pub mod findings;
pub mod grader;
pub mod outcome;
pub mod score;
pub mod terms;

pub use grader::{Grader, check_file};
pub use outcome::{Grade, Obstacle};
pub use score::Policy;
pub use terms::Terms;
