//! `check --each`: a teacher's own command, which runs each student's file in a sandbox.

use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::path::{self, Path, PathBuf};

use super::languages::{Family, LANGUAGES};
use super::project::Limits;
use super::system_paths::readable_with;
use super::toolchain::{Toolchain, search_path};
use crate::grader::GradeError;
use crate::grader::run::{PLACEHOLDER, Program, Sandbox, User};
use crate::text;

/// It runs in a scratch folder, so the paths in it are made absolute.
pub struct EachCommand {
    command: Program,
    sandbox: Sandbox,
}

/// The program that a command starts, unless that is the student's own, and what it needs.
struct Tool {
    path: Option<PathBuf>,
    readable: Vec<PathBuf>,
    settings: Vec<(String, String)>,
}

impl EachCommand {
    pub fn new(typed: &Program, limits: &Limits) -> Result<EachCommand, GradeError> {
        let mut command = typed.clone();
        let Tool { path: tool, readable, settings: from_toolchain } =
            if typed.executable.to_string_lossy().contains(PLACEHOLDER) {
                Tool { path: None, readable: readable_with(&[]), settings: Vec::new() }
            } else {
                let missing =
                    format!("cannot run {}: no such program", text::name(&typed.executable));
                let found =
                    which::which(&typed.executable).ok().and_then(|it| path::absolute(it).ok());
                let tool = real_tool(found.ok_or(GradeError::new(missing))?, limits.user);
                command.executable = tool.path.clone().unwrap_or_default().into();
                tool
            };
        for word in &mut command.arguments {
            let is_allowed =
                |real: &PathBuf| !limits.confined || is_under(real, &limits.also_readable);
            if let Some(real) = Path::new(word).canonicalize().ok().filter(is_allowed) {
                *word = real.into();
            }
        }
        // Java heeds no variable for its temporary folder.
        if tool.as_deref().and_then(Path::file_stem).is_some_and(|name| name == "java") {
            command.arguments.insert(0, "-Djava.io.tmpdir=.".into());
        }
        // A script may name any interpreter in its first line.
        let settings = LANGUAGES.iter().flat_map(|language| language.environment);
        let settings = settings.filter(|(_, value)| !value.contains('{'));
        let settings = settings.map(|&(name, value)| (name.into(), value.into()));
        let settings =
            settings.chain(from_toolchain.into_iter().map(|(name, value)| (name, value.into())));
        let sandbox = Sandbox {
            system_paths: [readable, limits.also_readable.clone()].concat(),
            environment: settings.chain([("PATH".into(), search_path(tool.as_deref()))]).collect(),
            memory_bytes: limits.memory_bytes,
            confined: limits.confined,
            closed: limits.closed.clone(),
            user: limits.user,
            ..Sandbox::default()
        };
        Ok(EachCommand { command, sandbox })
    }

    /// Fails for a link, which a student could have pointed at a file of the teacher's.
    pub fn for_submission(&self, path: &Path) -> Result<Program, GradeError> {
        let absolute = path::absolute(path).map_err(|error| GradeError::file(path, error))?;
        let absolute = PathBuf::from_iter(absolute.components());
        let target = absolute.canonicalize().ok().filter(|_| absolute.is_symlink());
        if self.sandbox.confined
            && target.is_some_and(|it| !is_under(&it, &self.sandbox.system_paths))
        {
            return Err(GradeError::new("it is a link: name its target, or --allow-read it"));
        }
        let (relative, mut program) =
            (self.command.for_submission(path), self.command.for_submission(&absolute));
        // For the path `ana`, `build/{}` must become `/home/t/build/ana`, and not
        // `build//home/t/ana`. So a word that names a file with the relative path in it is made
        // absolute as a whole.
        let make_absolute = |word: &mut OsString, typed: &OsString| {
            if word != typed && Path::new(typed).exists() {
                *word = path::absolute(typed).map_or(word.clone(), OsString::from);
            }
        };
        make_absolute(&mut program.executable, &relative.executable);
        program
            .arguments
            .iter_mut()
            .zip(&relative.arguments)
            .for_each(|(it, typed)| make_absolute(it, typed));
        Ok(program.within(Sandbox { submission_paths: vec![absolute], ..self.sandbox.clone() }))
    }
}

fn is_under(path: &Path, folders: &[PathBuf]) -> bool {
    folders.iter().any(|folder| path.starts_with(folder))
}

/// The program behind `found`, and all that it may read. One of a known language has its toolchain.
fn real_tool(found: PathBuf, user: Option<User>) -> Tool {
    let name = found.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let unversioned = name.trim_end_matches(EXE_SUFFIX);
    let unversioned = unversioned.trim_end_matches(|it: char| it.is_ascii_digit() || it == '.');
    let known = LANGUAGES.iter().find_map(|language| match language.family {
        Family::Java if unversioned == "java" => {
            let javac = |java: PathBuf| java.with_file_name(format!("javac{EXE_SUFFIX}"));
            let toolchain = Toolchain::behind(javac(found.canonicalize().ok()?), language, user)?;
            Some(Toolchain { tool: toolchain.bin.join(&name), ..toolchain })
        }
        _ if language.tools.contains(&unversioned) => {
            Toolchain::behind(found.clone(), language, user)
        }
        _ => None,
    });
    match known {
        Some(Toolchain { tool, readable, settings, .. }) => {
            Tool { path: Some(tool), readable, settings }
        }
        None => {
            let readable = [readable_with(&[]), vec![found.clone()]].concat();
            Tool { path: Some(found), readable, settings: Vec::new() }
        }
    }
}
