use std::io::{self, Write};

use clap::CommandFactory;
use clap_complete::Shell;

use super::{Cli, CommandError};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  source <(triqui completions bash)
  triqui completions fish > ~/.config/fish/completions/triqui.fish")]
pub struct Args {
    /// The shell that will read the script
    shell: Shell,
}

pub fn run(args: &Args) -> Result<(), CommandError> {
    // The generator panics on a failed write, so it gets a buffer.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "triqui", &mut script);
    io::stdout().write_all(&script).map_err(CommandError::Output)
}
