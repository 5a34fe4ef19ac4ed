//! A command to run, with its sandbox.

use std::ffi::{OsStr, OsString};
use std::fmt::Display;
use std::fs::File;
use std::path::Path;
use std::process::Command;

use clap_lex::OsStrExt;
use serde::{Deserialize, Serialize};

use super::sandbox::{COPY_FOLDER, Sandbox};
use crate::grader::GradeError;
use crate::{shell, text};

/// The variable that makes Python a fork server, and names its forks' input file.
pub const FORK_SERVER_INPUT: &str = "TRIQUI_FORK_INPUT";
/// Stands for each submission's path in a command.
pub const PLACEHOLDER: &str = "{}";

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Program {
    pub executable: OsString,
    pub arguments: Vec<OsString>,
    /// What it finds in `argv[0]` on Unix, if not the executable.
    pub own_name: Option<OsString>,
    /// The executable is a student's file, so it is their fault if it cannot be started.
    pub is_submission: bool,
    /// Without one, it runs in the caller's folder and environment.
    pub(super) sandbox: Option<Sandbox>,
}

impl Program {
    pub fn new(executable: &OsStr, arguments: &[OsString]) -> Program {
        Program { executable: executable.into(), arguments: arguments.into(), ..Program::default() }
    }

    /// The command as a person would type it.
    pub fn typed(&self) -> String {
        shell::command(&[std::slice::from_ref(&self.executable), &self.arguments].concat())
    }

    pub fn within(self, sandbox: Sandbox) -> Program {
        Program { sandbox: Some(sandbox), ..self }
    }

    pub fn has_placeholder(&self) -> bool {
        self.arguments.iter().chain([&self.executable]).any(|word| word.contains(PLACEHOLDER))
    }

    /// This command with `path` in place of each [`PLACEHOLDER`].
    pub fn for_submission(&self, path: &Path) -> Program {
        // A bare name would be looked up in PATH.
        let local = Path::new(".").join(path);
        let is_bare = self.executable == PLACEHOLDER && path.components().count() == 1;
        let executable = substitute(&self.executable, if is_bare { &local } else { path });
        let arguments: Vec<_> = self.arguments.iter().map(|word| substitute(word, path)).collect();
        let is_submission = self.executable.contains(PLACEHOLDER);
        Program { is_submission, ..Program::new(&executable, &arguments) }
    }

    /// Whether triqui sets `PYTHONHASHSEED` for it, which it does in any sandbox.
    pub fn has_a_hash_seed(&self) -> bool {
        self.sandbox.is_some()
    }

    pub fn is_confined(&self) -> bool {
        self.sandbox.as_ref().is_some_and(|sandbox| sandbox.confined)
    }

    pub(super) fn command(&self, hash_seed: usize) -> Command {
        let mut command = Command::new(&self.executable);
        command.args(&self.arguments);
        #[cfg(unix)]
        if let Some(name) = &self.own_name {
            std::os::unix::process::CommandExt::arg0(&mut command, name);
        }
        if let Some(sandbox) = &self.sandbox {
            // The supervisor is in the scratch folder.
            command.current_dir(Path::new(COPY_FOLDER).join(&sandbox.working_folder));
            // A script may name Python in its first line, so every program gets this.
            command.env("PYTHONHASHSEED", hash_seed.to_string());
            if let Some(user) = sandbox.user {
                user.apply_to(&mut command);
            }
        }
        command
    }

    /// The command that starts its fork server, if it can have one. Each fork reads `input`.
    pub(super) fn fork_server(&self, input: &Path) -> Option<Command> {
        self.sandbox.as_ref().filter(|sandbox| sandbox.can_fork)?;
        let mut command = self.command(0);
        command.env(FORK_SERVER_INPUT, input).stdin(File::open(input).ok()?);
        Some(command)
    }

    /// A failure of this machine. Students read it too, so a sandboxed tool's path is left out.
    pub(super) fn system_error(&self, problem: impl Display) -> GradeError {
        let name = Path::new(&self.executable).file_name().filter(|_| self.sandbox.is_some());
        let program = text::name(name.unwrap_or(&self.executable));
        GradeError::new(format!("cannot run {program}: {problem}"))
    }
}

fn substitute(word: &OsStr, path: &Path) -> OsString {
    Vec::from_iter(word.split(PLACEHOLDER)).join(path.as_os_str())
}
