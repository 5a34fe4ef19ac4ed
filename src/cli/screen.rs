use std::io::{self, IsTerminal};

use anstream::{AutoStream, ColorChoice};
use terminal_size::{Width, terminal_size_of};

use crate::play::Screen;

/// For a terminal that does not tell its width.
const USUAL_WIDTH: usize = 80;

/// What standard input and standard output are attached to.
pub fn screen() -> Screen {
    let out = io::stdout();
    let width = || terminal_size_of(&out).map_or(USUAL_WIDTH, |(Width(width), _)| width.into());
    Screen {
        is_terminal: out.is_terminal() && io::stdin().is_terminal(),
        has_colour: AutoStream::choice(&out) != ColorChoice::Never,
        width: out.is_terminal().then(width),
    }
}
