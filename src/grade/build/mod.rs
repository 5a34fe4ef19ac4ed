//! From a submission's files to a command, or to the reason why there is none.

mod entry;
mod languages;
mod outline;
mod project;
mod source;
mod toolchain;

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
    sync::OnceLock,
    time::Duration,
};

use entry::Entry;
use languages::{LANGUAGES, Language};
use project::Project;
use source::Files;
use tempfile::TempDir;
use toolchain::Toolchain;

use super::{
    Program, Runner,
    download::Submission,
    encoding::utf8_or_windows_1252,
    outcome::Obstacle,
    run::{Company, Ending, Run, private_folder},
};
use crate::text::{self, printable, shorten};

const BUILD_TIME: Duration = Duration::from_secs(60);
const MESSAGE_LINES: usize = 40;
const MESSAGE_LINE_CHARS: usize = 300;
const NAMES_LISTED: usize = 8;
/// Other files are copied into each run's folder, if they are as small and as few as this.
const DATA_FILE_BYTES: u64 = 256 << 10;
const DATA_FILE_LIMIT: usize = 20;
/// What compilers say when the machine is at fault.
const SHORTAGES: [&str; 4] =
    ["No space left on device", "Disk quota exceeded", "out of memory", "Cannot allocate memory"];

/// The terms on which submissions are built and run.
#[derive(Default)]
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
    limits: Limits,
    timeout: Duration,
    /// Each language's tools, once its known-good program has run, or else the reason why not.
    toolchains: [OnceLock<Result<Toolchain, Obstacle>>; LANGUAGES.len()],
}

impl<'a> Builder<'a> {
    pub fn new(runner: &'a Runner, limits: Limits, timeout: Duration) -> Builder<'a> {
        Builder { runner, limits, timeout, toolchains: Default::default() }
    }

    /// What it returns runs the files of `submission`, which must outlive it.
    pub fn build(&self, submission: &Submission) -> Result<Built, Obstacle> {
        let files = source::read(submission).map_err(Obstacle::review)?;
        let entry = only_entry(submission, &files)?;
        let index = entry.source.language;
        let toolchain =
            self.toolchains[index].get_or_init(|| self.proven_toolchain(&LANGUAGES[index]));
        self.compile(submission, &files, &entry, toolchain.as_ref().map_err(Obstacle::clone)?)
    }

    fn compile(
        &self,
        submission: &Submission,
        files: &Files,
        entry: &Entry,
        toolchain: &Toolchain,
    ) -> Result<Built, Obstacle> {
        let (root, out) = (submission.folder.path(), private_folder().map_err(Obstacle::review)?);
        let sources = [entry.source].into_iter().chain(entry.helpers.iter().copied());
        let sources: Vec<&Path> = sources.map(|source| &*source.path).collect();
        let code = || sources.iter().copied().chain(files.headers.iter().map(|path| &**path));
        let folders =
            code().flat_map(|path| path.ancestors().skip(1).take_while(|f| f.starts_with(root)));
        let folders: BTreeSet<&Path> = folders.collect();
        let top = folders.iter().rfind(|folder| code().all(|path| path.starts_with(folder)));
        let mut project = Project {
            language: &LANGUAGES[entry.source.language],
            toolchain,
            limits: &self.limits,
            root,
            top: top.unwrap_or(&root),
            sources: sources.clone(),
            main: &entry.main,
            folders: folders.iter().copied().collect(),
            data_files: data_files(&entry.source.path, &files.others),
            out: out.path(),
        };
        if let Err(failure) = self.run_build(&project) {
            // The entry point is built again alone, so that a broken and unused file costs no mark.
            project.sources.truncate(1);
            if entry.helpers.is_empty() || self.run_build(&project).is_err() {
                return Err(failure);
            }
        }
        Ok(Built { program: project.run_command(), _out: out })
    }

    fn run_build(&self, project: &Project) -> Result<(), Obstacle> {
        let run = self.run(&project.build_command(), BUILD_TIME, b"")?;
        let message = first_lines(&run);
        match run.ending {
            Ending::Success => Ok(()),
            Ending::Status(_) | Ending::Flood if !SHORTAGES.iter().any(|s| message.contains(s)) => {
                Err(Obstacle::BuildFailed(message))
            }
            _ => {
                Err(Obstacle::review(format_args!("the build {}", how_it_ended(&run, BUILD_TIME))))
            }
        }
    }

    /// Whatever stops a known-good program is the machine's fault, and must cost no student.
    fn proven_toolchain(&self, language: &Language) -> Result<Toolchain, Obstacle> {
        let Language { name, tools, .. } = language;
        let missing = || {
            Obstacle::review(format_args!(
                "{name} needs `{}`, which is not installed or does not work",
                tools[0]
            ))
        };
        let mut toolchain = Toolchain::find(language).ok_or_else(missing)?;
        let mut proof = self.prove(language, &toolchain);
        if matches!(proof, Err(Obstacle::BuildFailed(_))) && !language.extra_flags.is_empty() {
            toolchain.takes_extra_flags = false;
            proof = self.prove(language, &toolchain);
        }
        proof.map(|()| toolchain).map_err(|(Obstacle::BuildFailed(why) | Obstacle::NeedsReview(why))| {
            Obstacle::review(format_args!(
                "a known-good {name} program fails here (see --timeout, --memory and --allow-read): {why}"
            ))
        })
    }

    fn prove(&self, language: &Language, toolchain: &Toolchain) -> Result<(), Obstacle> {
        let name = format!("Sample.{}", language.extensions[0]);
        let sample = Submission::of_text(&name, language.sample).map_err(Obstacle::review)?;
        let files = source::read(&sample).map_err(Obstacle::review)?;
        let built = self.compile(&sample, &files, &only_entry(&sample, &files)?, toolchain)?;
        match self.run(&built.program, self.timeout, b"1.1\n")? {
            Run { ending: Ending::Success, stdout, .. } if stdout.trim_ascii_end() == b"1.1" => {
                Ok(())
            }
            run => Err(Obstacle::review(format_args!("it {}", how_it_ended(&run, self.timeout)))),
        }
    }

    fn run(&self, program: &Program, timeout: Duration, input: &[u8]) -> Result<Run, Obstacle> {
        self.runner
            .session(program, timeout)
            .run_confirmed(input, Company::Any)
            .map_err(Obstacle::review)
    }
}

fn only_entry<'a>(submission: &Submission, files: &'a Files) -> Result<Entry<'a>, Obstacle> {
    let own_name = |path: &Path| text::name(path.strip_prefix(&submission.folder).unwrap_or(path));
    let listed = |mut names: Vec<String>| {
        let more = names.split_off(names.len().min(NAMES_LISTED)).len();
        names.join(", ") + &if more > 0 { format!(" and {more} more") } else { String::new() }
    };
    let mut entries = entry::candidates(&files.sources);
    if entries.len() > 1 {
        let names = entries.iter().map(|entry| own_name(&entry.source.path)).collect();
        return Err(Obstacle::review(format_args!("several programs: {}", listed(names))));
    }
    entries.pop().ok_or_else(|| {
        let sources = files.sources.iter().map(|source| &source.path);
        let kept = sources.chain(&files.headers).chain(&files.others).map(|path| own_name(path));
        let names: Vec<String> = kept.chain(submission.ignored.iter().map(printable)).collect();
        Obstacle::review(match (names.is_empty(), files.sources.is_empty()) {
            (true, _) => "no program: nothing was handed in".to_owned(),
            (false, true) => format!("no program in a known language among {}", listed(names)),
            (false, false) => format!("no program: there is no entry point in {}", listed(names)),
        })
    })
}

/// The small files beside or under the entry point, and their paths from there.
fn data_files(entry: &Path, others: &[PathBuf]) -> Vec<(PathBuf, PathBuf)> {
    let small =
        others.iter().filter(|path| fs::metadata(path).is_ok_and(|m| m.len() <= DATA_FILE_BYTES));
    let near = small
        .filter_map(|path| Some((path.clone(), path.strip_prefix(entry.parent()?).ok()?.into())));
    near.take(DATA_FILE_LIMIT).collect()
}

/// The start of what a tool printed, since its first error is the one that matters.
fn first_lines(run: &Run) -> String {
    let text = utf8_or_windows_1252(&[&run.stdout[..], &run.stderr].concat());
    let lines = text.trim_end().lines().take(MESSAGE_LINES);
    lines.map(|line| shorten(line.to_owned(), MESSAGE_LINE_CHARS)).collect::<Vec<_>>().join("\n")
}

fn how_it_ended(run: &Run, timeout: Duration) -> String {
    let ending = match &run.ending {
        Ending::Timeout => format!("took more than {} s", timeout.as_secs_f64()),
        Ending::Killed(why) | Ending::NotStarted(why) => format!("was stopped ({why})"),
        Ending::Status(code) => format!("ended with status {code}"),
        Ending::Success | Ending::Flood => "printed something else".to_owned(),
    };
    match first_lines(run).lines().find(|line| !line.trim().is_empty()) {
        Some(line) => format!("{ending}: {line}"),
        None => ending,
    }
}
