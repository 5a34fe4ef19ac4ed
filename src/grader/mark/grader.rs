//! Takes one submission through every step: unpack it, find its programs, build and run them, and
//! choose the one to mark. A command skips all but the running.

use std::fmt::Debug;
use std::fs;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use super::automatic_result::{AutomaticResult, FileDetails, Findings, SourceExcerpt};
use super::cache::{Cache, CachedRuns};
use super::choice::{Candidate, Choice, Chosen, choose, take_best};
use super::program_runs::{ProgramRuns, SharedState};
use super::scheme::Scheme;
use super::status::MarkStatus;
use crate::grader::GradeError;
use crate::grader::build::{
    Builder, Conversion, EntryPoint, Files, Limits, Source, entry_points, is_code, missing_files,
    unreachable_paths, working_folders,
};
use crate::grader::download::{Submission, Unpacked};
use crate::grader::interface::RunError;
use crate::grader::run::{Program, Runner, locked};
use crate::text::{excerpt, listed, shorten};

/// How many of a submission's files are built and tried.
const ENTRY_LIMIT: usize = 20;
/// How much of a submission a teacher is shown.
pub const SOURCES_SHOWN: usize = 10;
pub const SOURCE_CHARS: usize = 10_000;

pub struct Grader<'a> {
    pub scheme: &'a Scheme,
    pub runner: &'a Runner,
    pub builder: Builder<'a>,
    pub cache: Option<&'a Cache>,
    /// Called as each case ends.
    pub progress: &'a (dyn Fn() + Sync),
}

impl Grader<'_> {
    /// Marks a command. Reports call it `label`, and tell a student to run `typed`. Its mark is
    /// final, unless it gives two answers to one input.
    pub fn command(
        &self,
        label: String,
        typed: String,
        program: Program,
    ) -> Result<AutomaticResult, GradeError> {
        let shared = SharedState {
            files: !program.is_confined(),
            memory_layout: false,
            hash_seed: program.has_a_hash_seed(),
        };
        let session = self.runner.session(program, self.scheme.timeout);
        let launch = Box::new(|input: &[u8], request| Ok(session.run(input, request)?));
        let mut runs = ProgramRuns::new(launch, CachedRuns::default(), shared, self.progress);
        match self.runner.in_pool(|| runs.assessed_by(&*self.scheme.exercise)) {
            Ok(assessment) => Ok(AutomaticResult {
                label,
                program: typed,
                status: MarkStatus::Final(self.scheme.mark(&assessment)),
                findings: Some(Findings::Assessed(assessment.into())),
                details: FileDetails::default(),
            }),
            Err(RunError::System(error)) => Err(error),
            Err(error) => Ok(AutomaticResult {
                details: FileDetails { quotes_two_answers: true, ..FileDetails::default() },
                ..AutomaticResult::not_tried(label, error)
            }),
        }
    }

    /// Unpacks, builds and marks a submission. `file` picks the program. Fails only if interrupted.
    pub fn submission(
        &self,
        submission: &Submission,
        file: Option<&str>,
    ) -> Result<AutomaticResult, GradeError> {
        let mut details = FileDetails::default();
        let marked = self.runner.in_pool(|| {
            let as_saved = self.mark(submission, file, Conversion::OnlyIfRefused, &mut details);
            if details.may_build_as_utf8 {
                self.mark(submission, file, Conversion::Always, &mut details)
            } else {
                as_saved
            }
        });
        self.runner.check_not_stopped()?;
        let (status, findings) =
            marked.unwrap_or_else(|reason| (MarkStatus::NeedsDecision(reason.to_string()), None));
        let program = details.chosen.iter().flat_map(|it| it.rsplit('/').next()).collect();
        Ok(AutomaticResult { label: submission.label.clone(), program, status, findings, details })
    }

    /// One attempt at marking. It fills in `details` as it goes, so that a report has them even
    /// after an error.
    fn mark(
        &self,
        submission: &Submission,
        file: Option<&str>,
        conversion: Conversion,
        details: &mut FileDetails,
    ) -> Result<(MarkStatus, Option<Findings>), GradeError> {
        *details = FileDetails::default();
        let fingerprint = self.cache.map(|_| submission.fingerprint()).filter(|it| it.is_whole);
        let unpacked = self.runner.between_exclusive_runs(|| Unpacked::unpack(submission, is_code));
        let unpacked = unpacked.map_err(GradeError::new)?;
        details.files = unpacked.names();
        let read = || Files::read(&unpacked, conversion);
        let files = self.runner.between_exclusive_runs(read).map_err(GradeError::scratch)?;
        details.sources = sources_to_show(&files);

        let (mut entry_points, other_possible_programs) = match file {
            Some(file) => (picked(&files, file).map_err(GradeError::new)?, Vec::new()),
            None => (
                entry_points(&files.sources),
                [other_possible_programs(&files), unpacked.unopened.clone()].concat(),
            ),
        };
        if entry_points.is_empty() {
            return Err(no_program(&details.files, &files));
        }
        let is_past_the_limit = entry_points.len() > ENTRY_LIMIT;
        entry_points.truncate(ENTRY_LIMIT);
        let (mut candidates, mut other_starts) = (Vec::new(), Vec::new());
        for entry in &entry_points {
            let cache_key = fingerprint.as_ref().map(|it| (&*it.hash, conversion));
            let mut starts = self.starts(&files, entry, cache_key);
            candidates.push(take_best(&mut starts, self.scheme));
            other_starts.extend(starts);
        }
        let Choice { mut status, chosen } =
            choose(&mut candidates, other_possible_programs, self.scheme);
        let is_full = matches!(status, MarkStatus::Final(mark) if mark.is_full());
        details.may_build_as_utf8 = !is_full
            && !files.unconverted.is_empty()
            && candidates.iter().any(Candidate::has_failed_to_build);
        if !is_full {
            let source = chosen.as_ref().map(|chosen| entry_points[chosen.index].source);
            let doubts =
                differences_from_a_run_by_hand(&files, source, &unpacked, self.builder.limits);
            status = doubts.into_iter().fold(status, MarkStatus::doubted);
        }
        details.quotes_two_answers = candidates.iter().any(|it| it.runs.is_nondeterministic);

        if submission.may_be_a_section && file.is_none() {
            check_is_one_students(&entry_points, &candidates)?;
        }
        for candidate in candidates.iter().chain(&other_starts) {
            update_cache(candidate, &status);
        }
        if is_past_the_limit && !is_full {
            let problem =
                format!("more files could start a program than the limit of {ENTRY_LIMIT}");
            return Err(GradeError::new(problem));
        }
        let Some(Chosen { index, findings }) = chosen else { return Ok((status, None)) };
        details.chosen = Some(candidates.remove(index).name);
        details.others = candidates.iter().map(|other| other.described(self.scheme)).collect();
        Ok((status, Some(findings)))
    }

    fn cache_file(&self, entry: &EntryPoint, facts: impl Debug) -> Option<PathBuf> {
        let cache = self.cache?;
        let tools = self.builder.cache_key(entry).ok()?;
        Some(cache.file_for((facts, &entry.source.name, &entry.main, tools, self.scheme.timeout)))
    }

    /// The program of `entry`, once for each of its working folders. It is built only when a run is
    /// needed that the cache does not have. With no `cache_key` for the files, nothing is cached.
    fn starts<'f>(
        &'f self,
        files: &'f Files,
        entry: &'f EntryPoint,
        cache_key: Option<impl Debug>,
    ) -> Vec<Candidate<'f>> {
        let folders = working_folders(files, entry.source);
        let built = Arc::new(OnceLock::new());
        let shared = SharedState::in_language(
            self.builder.limits.confined,
            entry.source.language.is_python(),
        );
        let modules =
            files.imported_by(entry.source).iter().map(|it| it.name.clone()).collect_vec();
        let uses_chance = files.mentions().any(|mentions| mentions.uses_chance);
        let start = |(index, folder): (usize, &PathBuf)| {
            let (built, folders, session) = (Arc::clone(&built), folders.clone(), OnceLock::new());
            let launch = Box::new(move |input: &[u8], request| {
                let built = built.get_or_init(|| self.builder.build(files, entry, &folders));
                let program: &Program = &built.as_ref().map_err(RunError::clone)?.programs[index];
                let start_session = || self.runner.session(program.clone(), self.scheme.timeout);
                Ok(session.get_or_init(start_session).run(input, request)?)
            });
            let file = cache_key.as_ref().and_then(|key| self.cache_file(entry, (key, folder)));
            let cached_runs = file.as_deref().and_then(CachedRuns::load).unwrap_or_default();
            let mut runs = ProgramRuns::new(launch, cached_runs, shared, self.progress);
            runs.uses_chance = uses_chance;
            let Source { name, left_out, .. } = entry.source;
            let mut candidate = Candidate::new(name.clone(), runs, left_out.clone());
            candidate.cache_file = file;
            candidate.modules = modules.clone();
            candidate
        };
        folders.iter().enumerate().map(start).collect()
    }
}

/// What triqui did to the submission that could have cost the program of `source` some marks.
fn differences_from_a_run_by_hand(
    files: &Files,
    source: Option<&Source>,
    unpacked: &Unpacked,
    limits: &Limits,
) -> Vec<String> {
    let mut differences = Vec::new();
    if !files.converted.is_empty() {
        let names = listed(&files.converted, ", ");
        differences.push(format!("{names} had to be converted to UTF-8 to build"));
    }
    let mut missing = source.map(|it| missing_files(files, it, unpacked)).unwrap_or_default();
    missing.extend(unreachable_paths(files, limits).iter().map(excerpt));
    if !missing.is_empty() {
        differences
            .push(format!("it was run without {}, which it may need", listed(missing, ", ")));
    }
    differences
}

/// In a plain download, a folder with several solutions may be a whole section's work. Marking it as
/// one student's would hide all the others.
fn check_is_one_students(
    entry_points: &[EntryPoint],
    candidates: &[Candidate],
) -> Result<(), GradeError> {
    let solutions = entry_points.iter().zip(candidates).filter(|(_, it)| it.gives_answers());
    let solutions = solutions.map(|(entry, _)| entry.source).unique_by(|it| &it.text).collect_vec();
    let separate = solutions.iter().filter(|it| !solutions.iter().any(|other| it.uses(other)));
    match &separate.map(|source| &source.name).collect_vec()[..] {
        [] | [_] => Ok(()),
        names => Err(GradeError::new(format!(
            "it has several different solutions, so it may be a whole section of the class: {}. If \
             so, give that folder itself to `triqui grade`",
            listed(names, ", ")
        ))),
    }
}

/// Only the runs behind a final mark are kept. Any other mark may come from the machine, as from a
/// missing library, and the teacher may fix that and grade again.
fn update_cache(candidate: &Candidate, status: &MarkStatus) {
    let _ = match &candidate.cache_file {
        Some(file) if status.is_final() => locked(&candidate.runs.cached_runs).save(file),
        Some(file) => fs::remove_file(file),
        None => Ok(()),
    };
}

fn sources_to_show(files: &Files) -> Vec<SourceExcerpt> {
    let sources = files.sources.iter().map(|source| (&source.name, &source.text));
    let others = files.unknown_programs().chain(&files.headers).map(|it| (&it.name, &it.text));
    let shown = sources.chain(others).take(SOURCES_SHOWN);
    shown
        .map(|(name, text)| SourceExcerpt {
            name: name.clone(),
            text: shorten(text.clone(), SOURCE_CHARS),
        })
        .collect()
}

/// The files that may be a program, but that triqui cannot run: those in another language, and
/// those in a language in which no file has an entry point.
fn other_possible_programs(files: &Files) -> Vec<String> {
    let languages =
        entry_points(&files.sources).iter().map(|it| it.source.language.name).collect_vec();
    let without_an_entry = files.sources.iter().filter(|source| {
        !languages.contains(&source.language.name) && !source.text.trim().is_empty()
    });
    let unknown = files.unknown_programs().map(|file| &file.name);
    unknown.chain(without_an_entry.map(|source| &source.name)).cloned().collect()
}

fn no_program(names: &[String], files: &Files) -> GradeError {
    let names = listed(names, ", ");
    GradeError::new(match (names.is_empty(), files.sources.is_empty()) {
        (true, _) => "no program: nothing was handed in".to_owned(),
        (false, true) => format!("no program in a known language among {names}"),
        (false, false) => format!("no program: there is no entry point in {names}"),
    })
}

/// Fails, with the reason, unless `file` names a program of this submission.
pub fn check_file(submission: &Submission, file: &str) -> Result<(), String> {
    let unpacked = Unpacked::unpack(submission, is_code)?;
    let files = Files::read(&unpacked, Conversion::OnlyIfRefused);
    picked(&files.map_err(|error| error.to_string())?, file).map(drop)
}

/// The entries in the file that a person named, by its path or by the end of it.
fn picked<'f>(files: &'f Files, file: &str) -> Result<Vec<EntryPoint<'f>>, String> {
    let path = String::from_iter(file.nfc()).replace('\\', "/");
    let (path, sources) = (path.trim_start_matches("./"), files.sources.iter());
    let named = match sources.clone().find(|source| source.name == path) {
        Some(exact) => vec![exact],
        None => sources.filter(|source| source.name.ends_with(&format!("/{path}"))).collect(),
    };
    let (found, all, file) =
        (entry_points(named.clone()), entry_points(&files.sources), excerpt(file));
    let names = |entry_points: &[EntryPoint]| {
        listed(entry_points.iter().map(|entry| &entry.source.name), ", ")
    };
    match found.len() {
        1.. if named.len() == 1 => Ok(found),
        2.. => Err(format!("`{file}` could be {}", names(&found))),
        _ if all.is_empty() => Err(format!(
            "`{file}` is no program that can be run, and nothing else is: give a mark instead"
        )),
        _ => Err(format!("`{file}` is none of the programs handed in: {}", names(&all))),
    }
}
