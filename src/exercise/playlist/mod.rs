//! The playlist exercise: a program reads tic-tac-toe moves (a playlist), and must print the
//! judge's messages.
//!
//! | Module | Job |
//! | --- | --- |
//! | `suite` | The test cases, and the six rules that they test |
//! | `runner` | Runs playlists on one program |
//! | `compare` | Finds the messages in an output, and compares them with the judge's |
//! | `playlist_result` | What came of one playlist |
//! | `diagnosis` | Works out which rules are broken, and explains each mistake |
//! | `presentation`, `unexpected_text`, `constant` | The other parts of an assessment |
//! | `by_rule`, `teachers_cases` | The two `Exercise`s: the built-in suite, and a teacher's own playlists |

mod by_rule;
mod compare;
mod constant;
mod diagnosis;
mod playlist_result;
mod presentation;
mod runner;
mod suite;
mod teachers_cases;
#[cfg(test)]
mod tests;
mod unexpected_text;

pub use by_rule::Playlists;
pub use compare::MessageComparer;
pub use suite::Suite;
pub use teachers_cases::{OwnPlaylists, disagreement, is_one_plain_game};
