//! The options that choose a suite of playlists.

use clap::{ValueEnum, value_parser};

use crate::exercise::playlist::Suite;
use crate::formatter::Messages;

pub const ONLY_FOR_PLAYLISTS: &str = "a wording, --suite and --random are only for playlists";

// clap would show a doc comment as each command's description.
#[derive(clap::Args)]
#[group(id = "generated", multiple = true)]
pub struct Args {
    /// Which cases to make
    #[arg(long, value_enum, default_value = "core")]
    suite: SuiteName,
    /// Add N random cases, weighted toward the rare rules
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(..=100_000))]
    random: Option<u32>,
    /// The seed of the random cases; whoever knows it can make them too
    #[arg(long, value_name = "S", default_value_t = 0, requires = "random")]
    seed: u64,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum SuiteName {
    /// 120 cases, each aimed at a kind of mistake
    Core,
    /// Core, and a case for each of the 5,478 positions
    Full,
}

impl Args {
    pub fn is_chosen(&self) -> bool {
        self.suite != SuiteName::Core || self.random.is_some()
    }

    pub fn suite(&self, messages: &Messages) -> Suite {
        let random = self.random.unwrap_or(0) as usize;
        Suite::new(self.suite == SuiteName::Full, random, self.seed, messages)
    }
}
