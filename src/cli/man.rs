use std::io::{self, Write};

use clap::{Command, CommandFactory};
use clap_mangen::{
    Man,
    roff::{Roff, roman},
};

use super::{Cli, Failure};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  triqui man | man -l -
  triqui man > ~/.local/share/man/man1/triqui.1")]
pub struct Args;

pub fn run() -> Result<(), Failure> {
    page().and_then(|page| io::stdout().write_all(page.as_bytes())).map_err(Failure::Output)
}

fn page() -> io::Result<String> {
    let mut cli = Cli::command().disable_help_subcommand(true);
    cli.build();
    let (man, mut head) = (Man::new(cli.clone()), Vec::new());
    man.render_title(&mut head)?;
    man.render_name_section(&mut head)?;
    let mut page = String::from_utf8_lossy(&head).into_owned() + &sections(&cli)?;
    for command in cli.get_subcommands() {
        page += &format!(".SH \"TRIQUI {}\"\n", command.get_name().to_uppercase());
        page += &sections(command)?.replace("\n.SH ", "\n.SS ");
    }
    Ok(page)
}

fn sections(command: &Command) -> io::Result<String> {
    let (man, mut roff) = (Man::new(command.clone()), Vec::new());
    man.render_synopsis_section(&mut roff)?;
    man.render_description_section(&mut roff)?;
    man.render_options_section(&mut roff)?;
    // The examples keep their line breaks and alignment.
    let examples = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    Roff::new()
        .control("PP", [])
        .control("nf", [])
        .text([roman(examples)])
        .control("fi", [])
        .to_writer(&mut roff)?;
    Ok(String::from_utf8_lossy(&roff).into_owned())
}
