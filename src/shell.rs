//! Commands for a user to copy: for a POSIX shell, or on Windows for PowerShell.

use std::ffi::OsStr;

use itertools::Itertools;

use crate::text::{self, printable};

/// `words` as one [`printable`] command line.
pub fn command(words: &[impl AsRef<OsStr>]) -> String {
    if cfg!(windows) {
        return for_powershell(words);
    }
    let words = words.iter().map(|word| word.as_ref().as_encoded_bytes());
    // Only a NUL cannot be quoted, and no argument can hold one.
    printable(shlex::bytes::try_join(words).unwrap_or_default())
}

fn for_powershell(words: &[impl AsRef<OsStr>]) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || r"-_./:=+\".contains(c);
    let quoted = |word: String| {
        if !word.is_empty() && word.chars().all(is_plain) {
            word
        } else {
            format!("'{}'", word.replace('\'', "''"))
        }
    };
    let line = words.iter().map(text::name).map(quoted).join(" ");
    // PowerShell takes a quoted first word for a string, unless it is told to call it.
    if line.starts_with('\'') { format!("& {line}") } else { line }
}

#[cfg(test)]
mod tests {
    #[test]
    fn powershell_is_told_to_call_a_quoted_program() {
        let line = super::for_powershell(&[r"my work\a.exe", r"in\1", "it's", "1,1"]);
        assert_eq!(line, r"& 'my work\a.exe' in\1 'it''s' '1,1'");
    }
}
