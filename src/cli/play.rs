use std::{
    hash::{BuildHasher, RandomState},
    io::{self, BufWriter},
};

use clap::ValueEnum;

use super::{CommandError, exit::tell, history, screen::screen};
use crate::{
    play::{self, Level, Name, PlayError, Settings, Size},
    rules::Player,
    text,
};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  triqui play
  triqui play --name Guest --letter x --size 6 --level best")]
pub struct Args {
    /// Your name, for every round
    #[arg(long)]
    name: Option<Name>,
    /// Your letter, x or o, for every round
    #[arg(long, value_parser = play::letter)]
    letter: Option<Player>,
    /// The board's size, like 6 or 6x6, for every round
    #[arg(long)]
    size: Option<Size>,
    /// How well the computer plays
    #[arg(long, value_enum, default_value = "random")]
    level: LevelName,
    /// Let the computer move first
    #[arg(long)]
    computer_first: bool,
    /// Make the computer's choices repeatable
    #[arg(long)]
    seed: Option<u64>,
    #[command(flatten)]
    history: history::Args,
}

#[derive(Clone, Copy, ValueEnum)]
enum LevelName {
    /// Any free cell
    Random,
    /// Scores if it can, else blocks, else plays at random
    Greedy,
    /// Never loses on 3x3, and searches ahead on larger boards
    Best,
}

pub fn run(args: Args) -> Result<(), CommandError> {
    let settings = Settings {
        name: args.name,
        letter: args.letter,
        size: args.size,
        level: match args.level {
            LevelName::Random => Level::Random,
            LevelName::Greedy => Level::Greedy,
            LevelName::Best => Level::Best,
        },
        computer_first: args.computer_first,
        // The standard library seeds its hashers from the system.
        seed: args.seed.unwrap_or_else(|| RandomState::new().hash_one(())),
        screen: screen(),
    };
    let out = BufWriter::new(anstream::stdout().lock());
    let history = args.history.file()?;
    let on_wait = || {
        tell(format_args!(
            "{}: waiting for another program's lock, to save",
            text::name(&history.0)
        ))
    };
    play::play(io::stdin().lock(), out, &settings, &history, &on_wait).map_err(
        |error| match error {
            PlayError::Write(error) => CommandError::Output(error),
            error => CommandError::trouble(error),
        },
    )
}
