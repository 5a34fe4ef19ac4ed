use std::{
    ffi::{OsStr, OsString},
    path::Path,
    process::Command,
};

use crate::text::printable;

/// Stands for each submission's path in a command.
pub const PLACEHOLDER: &str = "{}";

/// A command to grade.
#[derive(Clone)]
pub struct Program {
    /// What reports call it: the submission's path, or else the command.
    pub label: String,
    executable: OsString,
    arguments: Vec<OsString>,
    executable_is_submission: bool,
}

impl Program {
    pub fn new(executable: &OsStr, arguments: &[OsString]) -> Program {
        let mut program = Program {
            label: String::new(),
            executable: executable.to_owned(),
            arguments: arguments.to_vec(),
            executable_is_submission: false,
        };
        program.label = program.for_shell();
        program
    }

    pub fn has_placeholder(&self) -> bool {
        self.words().any(|word| holds_placeholder(word))
    }

    /// This command with `path` in place of each [`PLACEHOLDER`].
    pub fn for_submission(&self, path: &Path) -> Program {
        // A bare name would be looked up in PATH.
        let local = Path::new(".").join(path);
        let is_bare = self.executable == PLACEHOLDER && path.components().count() == 1;
        Program {
            label: path.to_string_lossy().into_owned(),
            executable: substitute(&self.executable, if is_bare { &local } else { path }),
            arguments: self.arguments.iter().map(|word| substitute(word, path)).collect(),
            executable_is_submission: holds_placeholder(&self.executable),
        }
    }

    /// The command as a person would type it.
    pub fn for_shell(&self) -> String {
        self.words().map(|word| shell_word(word.as_encoded_bytes())).collect::<Vec<_>>().join(" ")
    }

    pub(super) fn is_submission(&self) -> bool {
        self.executable_is_submission
    }

    pub(super) fn command(&self) -> Command {
        let mut command = Command::new(&self.executable);
        command.args(&self.arguments);
        command
    }

    fn words(&self) -> impl Iterator<Item = &OsString> {
        std::iter::once(&self.executable).chain(&self.arguments)
    }
}

/// `word` quoted for a shell. What cannot be shown as it is takes the `$'…'` form.
pub fn shell_word(word: &[u8]) -> String {
    let shown = printable(word);
    match shlex::try_quote(&shown) {
        Ok(quoted) if shown.as_bytes() == word => quoted.into_owned(),
        _ => format!("$'{}'", word.escape_ascii()),
    }
}

fn holds_placeholder(word: &OsStr) -> bool {
    word.to_string_lossy().contains(PLACEHOLDER)
}

fn substitute(word: &OsStr, path: &Path) -> OsString {
    let mut result = OsString::new();
    for chunk in word.as_encoded_bytes().utf8_chunks() {
        let parts: Vec<&OsStr> = chunk.valid().split(PLACEHOLDER).map(OsStr::new).collect();
        result.push(parts.join(path.as_os_str()));
        #[cfg(unix)]
        result.push(<OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(chunk.invalid()));
    }
    result
}
