use std::io::Write;

use super::{CommandError, Exit, format::Format, history, screen::screen};
use crate::{play::Name, text};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  triqui scores
  triqui scores --history class.txt --name Guest")]
pub struct Args {
    /// Highlight this player
    #[arg(long)]
    name: Option<Name>,
    /// The form of the output
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    #[command(flatten)]
    history: history::Args,
}

pub fn run(args: &Args, exit: &mut Exit) -> Result<(), CommandError> {
    let history = args.history.file()?.load().map_err(CommandError::trouble)?;
    if let Some(missing) = args.history.history.as_ref().filter(|path| !path.exists()) {
        exit.warn(text::name(missing), "no such file, so there are no scores");
    }
    let report = match args.format {
        Format::Text => (history.table(args.name.as_ref(), screen().width) + "\n").into_bytes(),
        Format::Json => history.json(),
    };
    anstream::stdout().write_all(&report).map_err(CommandError::Output)
}
