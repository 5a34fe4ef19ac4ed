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
//! | `findings` | The notes on presentation |
//! | `by_rule`, `own` | The two `Exercise`s: the built-in suite, and a teacher's own playlists |

mod by_rule;
mod compare;
mod diagnosis;
mod findings;
mod own;
mod playlist_result;
mod runner;
mod suite;
#[cfg(test)]
mod tests;

pub use by_rule::Playlists;
pub use compare::MessageComparer;
pub use own::{OwnPlaylists, disagreement, is_one_plain_game};
pub use suite::Suite;
