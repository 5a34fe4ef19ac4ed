//! What the command line has settled for every round.

use super::computer::Level;
use crate::rules::Player;

pub struct Settings {
    pub name: Option<String>,
    pub letter: Option<Player>,
    pub size: Option<u8>,
    pub level: Level,
    pub computer_first: bool,
    pub seed: u64,
}
