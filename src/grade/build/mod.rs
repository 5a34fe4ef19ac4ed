//! From a submission's files to a command, or to the reason why there is none.

mod entry;
mod languages;
mod missing;
mod outline;
mod project;
mod python;
mod source;
mod toolchain;

use std::{
    io::{self, Read},
    path::PathBuf,
    sync::OnceLock,
    thread,
    time::Duration,
};

pub use entry::{Entry, entries};
use languages::{LANGUAGES, Language};
pub use missing::missing;
use project::Project;
use source::file_name;
pub use source::{Files, is_code, quotes_a_message};
use tempfile::TempDir;
use toolchain::Toolchain;

use crate::{
    grade::{
        download::{Submission, encoding::utf8_or_windows_1252},
        mark::Obstacle,
        run::{Conditions, Ending, Listing, Program, Run, Runner, listing, private_folder},
    },
    text::shorten,
};

const BUILD_TIME: Duration = Duration::from_secs(60);
const MESSAGE_LINES: usize = 40;
const MESSAGE_LINE_CHARS: usize = 300;
/// The room that the temporary folder must have for a failure to count as the program's.
const SPARE_DISK_BYTES: u64 = 4 << 20;
/// How long a shortage is given to pass.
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
    _out: TempDir,
}

pub struct Builder<'a> {
    runner: &'a Runner,
    pub limits: Limits,
    timeout: Duration,
    toolchains: [OnceLock<Toolchain>; LANGUAGES.len()],
    allowed_files: OnceLock<Listing>,
}

impl<'a> Builder<'a> {
    pub fn new(runner: &'a Runner, limits: Limits, timeout: Duration) -> Builder<'a> {
        let (toolchains, allowed_files) = Default::default();
        Builder { runner, limits, timeout, toolchains, allowed_files }
    }

    /// What it returns runs the files on disk, which must outlive it.
    ///
    /// A failure is the student's only if it happens again while a known-good program works, and
    /// if the compiler blames their code for something that this machine does not merely lack.
    pub fn build(&self, files: &Files, entry: &Entry) -> Result<Built, Obstacle> {
        if let Ok(Ok(built)) = self.compile(files, entry, Conditions::default()) {
            return Ok(built);
        }
        self.control(entry)?;
        self.compile(files, entry, Conditions::ALONE)?.map_err(|failure| {
            match missing(&printed(&failure), files) {
                Some(line) => Obstacle::lacking(line),
                None if blames_the_code(&failure, files) => {
                    Obstacle::BuildFailed(first_lines(&failure))
                }
                None => Obstacle::review(format_args!(
                    "the build {}",
                    how_it_ended(&failure, BUILD_TIME)
                )),
            }
        })
    }

    /// Builds and runs a known-good program in the language of `entry`, now and under the same
    /// limits. Whatever stops that is the machine's fault, and must cost no student.
    pub fn control(&self, entry: &Entry) -> Result<(), Obstacle> {
        let language = entry.source.language;
        self.toolchain(language)?;
        let proved = self.prove(language).or_else(|_| {
            thread::sleep(SHORTAGE_PAUSE);
            self.prove(language)
        });
        proved.map_err(|why| {
            Obstacle::review(format_args!(
                "a known-good {} program fails here (see --timeout, --memory and --allow-read): {why}",
                language.name
            ))
        })
    }

    /// All that could change how `entry` runs, other than the submission's own files.
    pub fn surroundings(&self, entry: &Entry) -> Result<impl std::fmt::Debug, Obstacle> {
        let allowed = || self.limits.also_readable.iter().flat_map(|path| listing(path)).collect();
        let toolchain = self.toolchain(entry.source.language)?;
        Ok((toolchain, &self.limits, self.timeout, self.allowed_files.get_or_init(allowed)))
    }

    /// A failure is not remembered, since a shortage can cause one.
    fn toolchain(&self, language: &Language) -> Result<&Toolchain, Obstacle> {
        let index = LANGUAGES.iter().position(|known| known.name == language.name).unwrap_or(0);
        if let Some(known) = self.toolchains[index].get() {
            return Ok(known);
        }
        let found = Toolchain::find(language).ok_or_else(|| {
            let (name, tool) = (language.name, language.tools[0]);
            Obstacle::review(format_args!(
                "{name} needs `{tool}`, which is not installed or does not work"
            ))
        })?;
        Ok(self.toolchains[index].get_or_init(|| found))
    }

    /// Tries each set of sources in each dialect. The inner error is the most telling failure.
    fn compile(
        &self,
        files: &Files,
        entry: &Entry,
        conditions: Conditions,
    ) -> Result<Result<Built, Run>, Obstacle> {
        let language = entry.source.language;
        let (toolchain, out) =
            (self.toolchain(language)?, private_folder().map_err(Obstacle::no_room)?);
        let mut failures = Vec::new();
        for sources in entry.source_sets(files) {
            let project = Project::new(files, entry, &sources, toolchain, &self.limits, out.path());
            for dialect in language.dialects {
                let session = self.runner.session(project.build_command(dialect), BUILD_TIME);
                match session.run(language.build_input.as_bytes(), conditions)? {
                    Run { ending: Ending::Success, .. } => {
                        return Ok(Ok(Built { program: project.run_command(), _out: out }));
                    }
                    Run { ending: Ending::Timeout, .. } => {
                        let seconds = BUILD_TIME.as_secs();
                        return Err(Obstacle::review(format_args!(
                            "the build took over {seconds} s"
                        )));
                    }
                    failure => failures.push(failure),
                }
            }
        }
        let telling = failures.iter().position(|failure| cites_a_line(failure, files));
        Ok(Err(failures.swap_remove(telling.unwrap_or(0))))
    }

    fn prove(&self, language: &Language) -> Result<(), Obstacle> {
        let name = format!("Sample.{}", language.extensions[0]);
        let sample = Submission::of_text(&name, language.sample).map_err(Obstacle::no_room)?;
        let files = Files::read(&sample).map_err(Obstacle::no_room)?;
        let mut spare = tempfile::tempfile().map_err(Obstacle::no_room)?;
        io::copy(&mut io::repeat(1).take(SPARE_DISK_BYTES), &mut spare)
            .map_err(Obstacle::no_room)?;
        drop(spare);
        entries(&files.sources).iter().try_for_each(|entry| {
            let built = self.compile(&files, entry, Conditions::default())?.map_err(|failure| {
                Obstacle::review(format_args!("its build {}", how_it_ended(&failure, BUILD_TIME)))
            })?;
            match self
                .runner
                .session(built.program.clone(), self.timeout)
                .run(b"1.1\n", Conditions::default())?
            {
                run if run.ending == Ending::Success && run.stdout.trim_ascii_end() == b"1.1" => {
                    Ok(())
                }
                run => {
                    Err(Obstacle::review(format_args!("it {}", how_it_ended(&run, self.timeout))))
                }
            }
        })
    }
}

fn blames_the_code(failure: &Run, files: &Files) -> bool {
    let is_from_linker = |sign| printed(failure).contains(sign);
    cites_a_line(failure, files)
        || ["undefined reference", "Undefined symbols"].into_iter().any(is_from_linker)
}

/// Whether a tool's message points at a line of the student's code.
fn cites_a_line(failure: &Run, files: &Files) -> bool {
    let message = printed(failure);
    let is_a_line = |after: &str| {
        let number = after.trim_start_matches(['"', ',', ':', ' ']);
        number.trim_start_matches("line ").starts_with(|c: char| c.is_ascii_digit())
    };
    files.code().any(|(path, _)| message.split(file_name(path)).skip(1).any(is_a_line))
}

fn printed(run: &Run) -> String {
    utf8_or_windows_1252(&[&run.stdout[..], &run.stderr].concat())
}

/// The start of what a tool printed, since its first error is the one that matters.
fn first_lines(run: &Run) -> String {
    let text = printed(run);
    let lines = text.trim_end().lines().take(MESSAGE_LINES);
    lines.map(|line| shorten(line.to_owned(), MESSAGE_LINE_CHARS)).collect::<Vec<_>>().join("\n")
}

fn how_it_ended(run: &Run, timeout: Duration) -> String {
    let ending = match &run.ending {
        Ending::Timeout => format!("took over {} s", timeout.as_secs_f64()),
        Ending::Killed(why) | Ending::NotStarted(why) => format!("was stopped ({why})"),
        Ending::Status(code) => format!("ended with status {code}"),
        Ending::Success | Ending::Flood => "printed something else".to_owned(),
    };
    match first_lines(run).lines().find(|line| !line.trim().is_empty()) {
        Some(line) => format!("{ending}: {line}"),
        None => ending,
    }
}
