//! The manual page and the shells' completions, made from the same definitions as `--help`.

use std::io::{self, Write};

use clap::Command;
use clap_complete::Shell;
use clap_mangen::Man;

/// The sections that clap knows nothing of, in roff.
const LAST_SECTIONS: &str = r".SH ENVIRONMENT
.IP TRIQUI_HISTORY
The history file of play and scores, unless \-\-history names one.
.IP XDG_DATA_HOME
The folder that holds the default history.
.IP NO_COLOR
If set, there is no colour.
.IP PATH
Where check and grade find compilers and interpreters.
.IP TMPDIR
Where submissions are unpacked, built and run.
.SH FILES
.IP ~/.local/share/triqui/history.txt
The default history.
.IP history.txt.lock
Stays beside a history, so that games save in turn.
";

/// Prints one page, in which each subcommand is a section.
pub fn man(cli: Command) -> io::Result<()> {
    let mut cli = cli.disable_help_subcommand(true);
    cli.build();
    let (man, mut page) = (Man::new(cli.clone()), Vec::new());
    // The version stands for the date, which a build cannot know.
    writeln!(page, r#".TH TRIQUI 1 "" "triqui {}""#, env!("CARGO_PKG_VERSION"))?;
    man.render_name_section(&mut page)?;
    page.extend(sections(&man)?.bytes());
    for command in cli.get_subcommands() {
        writeln!(page, ".SH \"TRIQUI {}\"", command.get_name().to_uppercase())?;
        page.extend(sections(&Man::new(command.clone()))?.replace("\n.SH ", "\n.SS ").bytes());
    }
    page.extend(LAST_SECTIONS.bytes());
    io::stdout().write_all(&page)
}

fn sections(man: &Man) -> io::Result<String> {
    let mut roff = Vec::new();
    man.render_synopsis_section(&mut roff)?;
    man.render_description_section(&mut roff)?;
    man.render_options_section(&mut roff)?;
    man.render_extra_section(&mut roff)?;
    // `.nf` keeps the lines of the examples as they are.
    Ok(String::from_utf8_lossy(&roff).replace(".SH EXTRA\n", ".SH NOTES\n.nf\n"))
}

pub fn completions(mut cli: Command, shell: Shell) -> io::Result<()> {
    // The generator panics on a failed write, so it gets a buffer.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut cli, "triqui", &mut script);
    io::stdout().write_all(&script)
}
