//! The grader's kit: suites of cases, and marks for the programs that run them.
//!
//! ```text
//! download ─▶ build ─▶ run ─▶ observe ─▶ diagnosis ─▶ score ─▶ report
//! ```

mod build;
mod case;
mod compare;
mod diagnosis;
mod download;
mod encoding;
mod error;
mod examine;
mod findings;
mod fingerprint;
mod gradebook;
mod grader;
mod layout;
mod new_folder;
mod observe;
mod outcome;
mod parallel;
pub mod report;
mod results;
mod rule;
mod run;
mod score;
pub mod suite;
mod terms;

pub use build::Limits;
pub use case::Case;
pub use compare::Comparer;
pub use download::{Download, HandIn, PLATFORMS, Roster};
pub use error::GradeError;
pub use gradebook::Gradebook;
pub use grader::{Grader, check_file};
pub use layout::Layout;
pub use observe::Pace;
pub use outcome::{Grade, Obstacle};
pub use results::{Class, Results};
pub use rule::Rule;
pub use run::{PLACEHOLDER, Program, Runner, SUPERVISE_FLAG, confinement_gaps, supervise};
pub use score::Policy;
pub use terms::Terms;
