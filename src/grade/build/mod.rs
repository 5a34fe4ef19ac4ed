//! From a submission's files to a command, or to the reason why there is none.

mod entry;
mod failure;
mod languages;
mod outline;
mod project;
mod python;
mod source;
mod toolchain;

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Duration;
use std::{fs, thread};

pub use entry::{Entry, entries};
use failure::how_it_ended;
pub use failure::missing_dependency_line;
use languages::{LANGUAGES, Language};
use project::Project;
pub use source::{Files, is_code, quotes_a_message};
use tempfile::TempDir;
use toolchain::Toolchain;

use crate::grade::run::{
    Conditions, Ending, Listing, Program, Run, Runner, listing, private_folder,
};
use crate::grade::{GradeError, Obstacle};

const BUILD_TIME: Duration = Duration::from_secs(60);
/// The room that the temporary folder must have for a failure to count as the program's.
const SPARE_DISK_BYTES: u64 = 4 << 20;
/// The wait before a second try of the known-good program, in case a shortage passes.
const SHORTAGE_PAUSE: Duration = Duration::from_millis(500);

/// The terms on which submissions are built and run.
#[derive(Debug, Default)]
pub struct Limits {
    pub memory_bytes: u64,
    pub confined: bool,
    pub also_readable: Vec<PathBuf>,
}

pub struct Built {
    pub program: Program,
    /// Holds what was built, for as long as the program may be run.
    _out: TempDir,
}

pub struct Builder<'a> {
    runner: &'a Runner,
    pub limits: &'a Limits,
    timeout: Duration,
    toolchains: [OnceLock<Toolchain>; LANGUAGES.len()],
    allowed_files: OnceLock<Listing>,
}

impl<'a> Builder<'a> {
    pub fn new(runner: &'a Runner, limits: &'a Limits, timeout: Duration) -> Builder<'a> {
        let (toolchains, allowed_files) = Default::default();
        Builder { runner, limits, timeout, toolchains, allowed_files }
    }

    /// Builds `entry`. The result runs `files` from disk, so they must outlive it. A failed build
    /// counts only if it fails again while a known-good program works.
    pub fn build(&self, files: &Files, entry: &Entry) -> Result<Built, Obstacle> {
        if let Ok(Ok(built)) = self.compile(files, entry, Conditions::default()) {
            return Ok(built);
        }
        self.check_machine(entry)?;
        self.compile(files, entry, Conditions::ALONE)?.map_err(|run| failure::blame(&run, files))
    }

    /// Builds and runs a known-good program in the language of `entry`, now and under the same
    /// limits. Whatever stops that is the machine's fault, and must cost no student.
    pub fn check_machine(&self, entry: &Entry) -> Result<(), Obstacle> {
        let language = entry.source.language;
        self.toolchain(language)?;
        let tried = self.try_sample(language).or_else(|_| {
            thread::sleep(SHORTAGE_PAUSE);
            self.try_sample(language)
        });
        let (name, options) = (language.name, "see --timeout, --memory and --allow-read");
        let reason = |why| format!("a known-good {name} program fails here ({options}): {why}");
        tried.map_err(|why| Obstacle::review(reason(why)))
    }

    /// All that could change how `entry` runs, other than the submission's own files.
    pub fn surroundings(&self, entry: &Entry) -> Result<impl std::fmt::Debug, Obstacle> {
        let allowed = || self.limits.also_readable.iter().flat_map(|path| listing(path)).collect();
        let toolchain = self.toolchain(entry.source.language)?;
        Ok((toolchain, self.limits, self.timeout, self.allowed_files.get_or_init(allowed)))
    }

    /// Finds the language's tools once. A failure is not remembered, since it may be passing.
    fn toolchain(&self, language: &Language) -> Result<&Toolchain, Obstacle> {
        let index = LANGUAGES.iter().position(|known| known.name == language.name).unwrap_or(0);
        if let Some(known) = self.toolchains[index].get() {
            return Ok(known);
        }
        let (name, tool) = (language.name, language.tools[0]);
        let reason = format!("{name} needs `{tool}`, which is not installed or does not work");
        let found = Toolchain::find(language).ok_or(Obstacle::review(reason))?;
        Ok(self.toolchains[index].get_or_init(|| found))
    }

    /// Tries each set of sources with each build command. The inner error is the first failed build
    /// that cites a line of code, or else the first. A timeout is returned at once.
    fn compile(
        &self,
        files: &Files,
        entry: &Entry,
        conditions: Conditions,
    ) -> Result<Result<Built, Run>, Obstacle> {
        let (language, limits) = (entry.source.language, self.limits);
        let toolchain = self.toolchain(language)?;
        let out = private_folder().map_err(GradeError::scratch)?;
        let mut failures = Vec::new();
        for sources in entry.source_sets(files) {
            let project = Project { files, entry, sources, toolchain, limits, out: out.path() };
            for template in language.builds {
                let session = self.runner.session(project.build_command(template), BUILD_TIME);
                let run = session.run(language.build_input().as_bytes(), conditions)?;
                match run.ending {
                    Ending::Success => {
                        return Ok(Ok(Built { program: project.run_command(), _out: out }));
                    }
                    Ending::Timeout => return Ok(Err(run)),
                    _ => failures.push(run),
                }
            }
        }
        let telling = failures.iter().position(|run| failure::cites_a_line(run, files));
        Ok(Err(failures.swap_remove(telling.unwrap_or(0))))
    }

    fn try_sample(&self, language: &Language) -> Result<(), Obstacle> {
        let folder = private_folder().map_err(GradeError::scratch)?;
        let files = sample(language, folder.path()).map_err(GradeError::scratch)?;
        for entry in entries(&files.sources) {
            let built = self.compile(&files, &entry, Conditions::default())?.map_err(|run| {
                Obstacle::review(format_args!("its build {}", how_it_ended(&run, BUILD_TIME)))
            })?;
            let session = self.runner.session(built.program.clone(), self.timeout);
            let run = session.run(b"1.1\n", Conditions::default())?;
            if run.ending != Ending::Success || run.stdout.trim_ascii_end() != b"1.1" {
                return Err(Obstacle::review(format!("it {}", how_it_ended(&run, self.timeout))));
            }
        }
        Ok(())
    }
}

/// The language's known-good program. It fails if the disk has no room to spare.
fn sample(language: &Language, folder: &Path) -> io::Result<Files> {
    io::copy(&mut io::repeat(1).take(SPARE_DISK_BYTES), &mut tempfile::tempfile()?)?;
    let name = format!("Sample.{}", language.extensions[0]);
    fs::write(folder.join(&name), language.sample)?;
    Files::read(folder, &[name])
}
