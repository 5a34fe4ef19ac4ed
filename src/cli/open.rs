//! Opens a file that the user named, or standard input.

use std::{
    ffi::OsStr,
    fs::File,
    io::{self, ErrorKind, IsTerminal, Read},
};

use super::{CommandError, exit::tell, suggest};
use crate::text;

const END_OF_INPUT: &str = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };

/// `-` is standard input. If that is a terminal, the user is told `how_to_type`.
pub fn open(file: &OsStr, how_to_type: &str) -> Result<Box<dyn Read>, CommandError> {
    if file == "-" {
        if io::stdin().is_terminal() {
            tell(format_args!("{how_to_type}; to quit, press {END_OF_INPUT}"));
        }
        return Ok(Box::new(io::stdin().lock()));
    }
    let opened = File::open(file).map_err(|error| {
        let may_be_no_name =
            matches!(error.kind(), ErrorKind::NotFound | ErrorKind::InvalidFilename);
        let hint = file.to_str().filter(|_| may_be_no_name).and_then(suggest::for_missing_file);
        CommandError::Trouble(format!("{}: {error}{}", text::name(file), hint.unwrap_or_default()))
    })?;
    Ok(Box::new(opened))
}
