//! Builds a submission's files into a [`Program`] that can be run.
//!
//! | File | Job |
//! | --- | --- |
//! | `source` | Sorts the files into sources, headers and data |
//! | `mentions` | Finds the paths and the other sources that the code names |
//! | `entry` | Finds the files that could start a program |
//! | `languages`, `toolchain` | Each language's commands, and where its compiler is |
//! | `copies`, `system_paths` | What a program is given, and what else it may read |
//! | `missing` | What it may need besides |
//! | `working_folders` | Where it may be meant to start |
//! | `project` | Fills in those commands for one program |
//! | `each` | The same for a teacher's own command, under `check --each` |

mod bytecode;
mod copies;
mod each;
mod entry;
mod languages;
mod libraries;
mod mentions;
mod missing;
mod outline;
mod project;
mod python;
mod python_start;
mod source;
mod system_paths;
mod toolchain;
mod working_folders;

use std::fs;
use std::path::PathBuf;
use std::sync::{Once, OnceLock};
use std::time::Duration;

pub use each::EachCommand;
pub use entry::{EntryPoint, entry_points};
use itertools::Itertools;
use languages::{LANGUAGES, Language};
pub use missing::{missing_files, unreachable_paths};
pub use project::Limits;
use project::Project;
pub use source::{Conversion, Files, Source, is_code, is_plain_text};
use tempfile::TempDir;
use toolchain::Toolchain;
pub use working_folders::{is_all_in_one_folder, working_folders};

use crate::encoding::text_of;
use crate::grader::GradeError;
use crate::grader::interface::RunError;
use crate::grader::run::{Ending, Program, RunMode, Runner, private_folder, teachers_search_paths};
use crate::text::shorten;

const BUILD_TIME: Duration = Duration::from_secs(60);
/// Only the start of a compiler's message is shown, since its first error is the one that matters.
const MESSAGE_LINES: usize = 40;
const MESSAGE_LINE_CHARS: usize = 300;

pub struct Built {
    /// The program, as started in each of the working folders that were asked for.
    pub programs: Vec<Program>,
    /// Holds what was built, for as long as the program may be run.
    _out: TempDir,
}

pub struct Builder<'a> {
    runner: &'a Runner,
    pub limits: &'a Limits,
    toolchains: [OnceLock<Toolchain>; LANGUAGES.len()],
    /// For each language, a digest of the libraries that a program could import.
    libraries: [OnceLock<u64>; LANGUAGES.len()],
    python_can_fork: OnceLock<bool>,
    python_libraries_compiled: Once,
}

impl<'a> Builder<'a> {
    pub fn new(runner: &'a Runner, limits: &'a Limits) -> Builder<'a> {
        Builder {
            runner,
            limits,
            toolchains: Default::default(),
            libraries: Default::default(),
            python_can_fork: OnceLock::new(),
            python_libraries_compiled: Once::new(),
        }
    }

    /// Builds `entry`, with each set of sources and each command until one works. The result reads
    /// `files` from disk, so they must outlive it.
    pub fn build(
        &self,
        files: &Files,
        entry: &EntryPoint,
        folders: &[PathBuf],
    ) -> Result<Built, RunError> {
        let (language, limits) = (entry.source.language, self.limits);
        let toolchain = self.toolchain(language)?;
        let out =
            self.runner.between_exclusive_runs(private_folder).map_err(GradeError::scratch)?;
        if let Some((name, text)) = language.spare_header() {
            let file = out.path().join(name);
            let folder = file.parent().map_or(Ok(()), fs::create_dir_all);
            folder.and_then(|()| fs::write(file, text)).map_err(GradeError::scratch)?;
        }
        if language.is_python() {
            python_start::write_in(out.path()).map_err(GradeError::scratch)?;
            if bytecode::is_missing(&files.sources, toolchain) {
                self.python_libraries_compiled.call_once(|| bytecode::compile(toolchain));
            }
        }
        let mut messages = Vec::new();
        for sources in entry.source_sets(files) {
            let project = Project { files, entry, sources, toolchain, limits, out: out.path() };
            for template in language.builds {
                let session = self.runner.session(project.build_command(template), BUILD_TIME);
                let run =
                    session.run(language.build_input().as_bytes(), RunMode::NewProcess.into())?;
                match run.ending {
                    Ending::Success => {
                        let can_fork = self.can_fork(language, toolchain);
                        let programs = folders.iter().map(|it| project.run_command(it, can_fork));
                        return Ok(Built { programs: programs.collect(), _out: out });
                    }
                    Ending::Status(_) | Ending::Flood => {
                        messages.push(text_of(&[run.redacted_stdout(), &run.stderr].concat()));
                    }
                    ending => return Err(GradeError::new(format!("its build {ending}")).into()),
                }
            }
        }
        // A message with a line number is the compiler's. One without is the linker's, and may only
        // mean that the wrong set of sources was tried.
        let cites_a_line = |message: &String| regex!(r":[0-9]+:").is_match(message);
        let message = messages.into_iter().find_or_first(cites_a_line).unwrap_or_default();
        let lines = message.trim_end().lines().take(MESSAGE_LINES);
        let mut lines = lines.map(|line| shorten(line.to_owned(), MESSAGE_LINE_CHARS));
        Err(RunError::BuildFailed(lines.join("\n")))
    }

    /// All that could change how `entry` runs, other than the submission's own files.
    pub fn cache_key(&self, entry: &EntryPoint) -> Result<impl std::fmt::Debug, GradeError> {
        let language = entry.source.language;
        let toolchain = self.toolchain(language)?;
        let libraries = self.libraries[index_of(language)].get_or_init(|| {
            let searched = teachers_search_paths().into_iter().flat_map(|(_, folders)| folders);
            // A confined program can import from those only what is also readable.
            let searched = searched.filter(|_| !self.limits.confined).collect_vec();
            libraries::state(
                &[&toolchain.libraries[..], &self.limits.also_readable, &searched].concat(),
            )
        });
        // Which downloads are given must not matter, so the closed paths are left out.
        let Limits { memory_bytes, confined, also_readable, user, closed: _ } = self.limits;
        let limits = (memory_bytes, confined, also_readable, user);
        Ok((toolchain, limits, libraries, teachers_search_paths()))
    }

    fn can_fork(&self, language: &Language, toolchain: &Toolchain) -> bool {
        self.limits.confined
            && language.is_python()
            && *self
                .python_can_fork
                .get_or_init(|| python_start::can_fork(&toolchain.tool, &toolchain.settings))
    }

    /// Finds the language's tools once. A failure is not remembered, since it may be temporary.
    fn toolchain(&self, language: &Language) -> Result<&Toolchain, GradeError> {
        let index = index_of(language);
        if let Some(known) = self.toolchains[index].get() {
            return Ok(known);
        }
        let (name, tool) = (language.name, language.tools[0]);
        let reason = format!("{name} needs `{tool}`, which is not installed or does not work");
        let found = Toolchain::find(language, self.limits.user).ok_or(GradeError::new(reason))?;
        Ok(self.toolchains[index].get_or_init(|| found))
    }
}

fn index_of(language: &Language) -> usize {
    LANGUAGES.iter().position(|known| known.name == language.name).unwrap_or(0)
}
