use std::io::Write;

use super::{Failure, history};
use crate::play::Name;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  triqui scores
  triqui scores --history class.txt --name Guest")]
pub struct Args {
    /// Highlight this player
    #[arg(long)]
    name: Option<Name>,
    #[command(flatten)]
    history: history::Args,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let history = args.history.file()?.load().map_err(Failure::trouble)?;
    writeln!(anstream::stdout(), "{}", history.table(args.name.as_ref())).map_err(Failure::Output)
}
