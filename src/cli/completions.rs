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
    let mut script = String::from_utf8_lossy(&script).into_owned();
    if args.shell == Shell::Fish {
        // The script gives up when an option still lacks its value, just when values are wanted.
        script = script.replacen("or return\n", "or return 0\n", 1);
    }
    io::stdout().write_all(script.as_bytes()).map_err(CommandError::Output)
}
