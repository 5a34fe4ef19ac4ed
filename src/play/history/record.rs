//! One player's results.

/// The player's points, and the computer's.
pub type Score = (u64, u64);

/// The fields are also the keys of `scores --format json`.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct Record {
    pub(super) name: String,
    pub(super) games_played: u64,
    pub(super) games_won: u64,
    pub(super) previous_scores: Vec<Score>,
}
