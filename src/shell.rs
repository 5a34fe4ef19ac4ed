//! Commands for a user to copy: for a POSIX shell, or on Windows for PowerShell.

use std::ffi::OsStr;

use crate::text::printable;

/// `words` as one command line.
pub fn command(words: &[impl AsRef<OsStr>]) -> String {
    let words: Vec<_> = words.iter().map(|text| word(text.as_ref().as_encoded_bytes())).collect();
    // PowerShell takes a quoted first word for a string, unless it is told to call it.
    let call =
        if cfg!(windows) && words.first().is_some_and(|w| w.starts_with('\'')) { "& " } else { "" };
    call.to_owned() + &words.join(" ")
}

/// A command that prints this line.
pub fn echo(line: &str) -> String {
    format!("echo {}", word(line.as_bytes()))
}

/// `command` with these lines as its standard input.
pub fn with_input<'a>(command: &str, lines: impl Iterator<Item = &'a [u8]>) -> String {
    // PowerShell would take a bare `1.1` for a number, and might print it as `1,1`.
    let words: Vec<String> = lines.map(if cfg!(windows) { quoted } else { word }).collect();
    match cfg!(windows) {
        true => format!("echo {} | {command}", words.join(" ")),
        false if words.is_empty() => format!("{command} < /dev/null"),
        false => format!("printf '%s\\n' {} | {command}", words.join(" ")),
    }
}

/// `text` as one word.
fn word(text: &[u8]) -> String {
    let shown = printable(text);
    let is_plain = |c: char| c.is_alphanumeric() || "-_./:=+".contains(c) || c == SEPARATOR;
    if !shown.is_empty() && shown.as_bytes() == text && shown.chars().all(is_plain) {
        return shown;
    }
    quoted(text)
}

/// In a POSIX shell, what cannot be shown as it is takes the `$'…'` form.
fn quoted(text: &[u8]) -> String {
    let shown = printable(text);
    if cfg!(windows) {
        format!("'{}'", shown.replace('\'', "''"))
    } else if shown.as_bytes() == text {
        format!("'{}'", shown.replace('\'', r"'\''"))
    } else {
        format!("$'{}'", text.escape_ascii())
    }
}

/// A comma makes a list in PowerShell, and a backslash is an escape elsewhere.
const SEPARATOR: char = if cfg!(windows) { '\\' } else { ',' };
