//! Joins the stages, for one command or one hand-in.

use std::fs;
use std::path::PathBuf;
use std::sync::OnceLock;

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use super::choice::{Candidate, Choice, choose};
use super::marking::{Findings, Inventory, Marking};
use super::memo::{Cache, Memo};
use super::repeats::{ProgramRuns, Shared};
use super::standing::Standing;
use super::terms::Terms;
use crate::grader::GradeError;
use crate::grader::build::{Builder, Encoding, Entry, Files, entries, is_code};
use crate::grader::download::{HandIn, Submission};
use crate::grader::interface::Obstacle;
use crate::grader::run::{Program, Runner, locked};
use crate::text::{excerpt, listed, shorten};

/// How many of a hand-in's files are built and tried.
const ENTRY_LIMIT: usize = 20;
/// How much of a hand-in a teacher is shown.
pub const SOURCES_SHOWN: usize = 10;
pub const SOURCE_CHARS: usize = 10_000;

pub struct Grader<'a> {
    pub terms: &'a Terms,
    pub runner: &'a Runner,
    pub builder: Builder<'a>,
    pub cache: Option<&'a Cache>,
    /// Called as each case ends.
    pub progress: &'a (dyn Fn() + Sync),
}

impl Grader<'_> {
    /// Marks `program`, which a student would start as `typed`. Its mark is final, unless it gives
    /// two answers to one input.
    pub fn command(
        &self,
        label: String,
        typed: String,
        program: Program,
    ) -> Result<Marking, GradeError> {
        let shared = Shared {
            files: !program.is_confined(),
            start: false,
            hash_seed: program.has_a_hash_seed(),
        };
        let session = self.runner.session(program, self.terms.timeout);
        let launch = Box::new(|input: &[u8], request| Ok(session.run(input, request)?));
        let mut runs = ProgramRuns::new(launch, Memo::default(), shared, self.progress);
        match self.runner.in_pool(|| runs.assessed_by(&*self.terms.exercise)) {
            Ok(assessment) => Ok(Marking {
                label,
                program: typed,
                standing: Standing::Final(self.terms.mark(&assessment)),
                findings: Some(Findings::Assessed(assessment.into())),
                inventory: Inventory::default(),
            }),
            Err(Obstacle::Trouble(error)) => Err(error),
            Err(obstacle) => Ok(Marking {
                inventory: Inventory { quotes_two_answers: true, ..Inventory::default() },
                ..Marking::untried(label, obstacle)
            }),
        }
    }

    /// Unpacks, builds and marks a hand-in. `file` picks the program. Fails only if interrupted.
    pub fn hand_in(&self, hand_in: &HandIn, file: Option<&str>) -> Result<Marking, GradeError> {
        let mut inventory = Inventory::default();
        let marked = self.runner.in_pool(|| {
            let as_saved = self.mark(hand_in, file, Encoding::AsSaved, &mut inventory);
            match inventory.may_build_as_utf8 {
                true => self.mark(hand_in, file, Encoding::Utf8, &mut inventory),
                false => as_saved,
            }
        });
        self.runner.check_not_stopped()?;
        let (standing, findings) =
            marked.unwrap_or_else(|reason| (Standing::Undecided(reason.to_string()), None));
        let program = inventory.chosen.iter().flat_map(|it| it.rsplit('/').next()).collect();
        Ok(Marking { label: hand_in.label.clone(), program, standing, findings, inventory })
    }

    fn mark(
        &self,
        hand_in: &HandIn,
        file: Option<&str>,
        encoding: Encoding,
        inventory: &mut Inventory,
    ) -> Result<(Standing, Option<Findings>), GradeError> {
        *inventory = Inventory::default();
        let fingerprint = self.cache.map(|_| hand_in.fingerprint()).filter(|it| it.is_whole);
        let submission = self.runner.undisturbed(|| Submission::unpack(hand_in, is_code));
        let submission = submission.map_err(GradeError::new)?;
        inventory.files = submission.names();
        let read = || Files::read(submission.folder.path(), &submission.files, encoding);
        let files = self.runner.undisturbed(read).map_err(GradeError::scratch)?;
        inventory.sources = sources_to_show(&files);

        let (mut entries, not_run) = match file {
            Some(file) => (picked(&files, file).map_err(GradeError::new)?, Vec::new()),
            None => {
                (entries(&files.sources), [not_run(&files), submission.unopened.clone()].concat())
            }
        };
        if entries.is_empty() {
            return Err(no_program(&inventory.files, &files));
        }
        let is_past_the_limit = entries.len() > ENTRY_LIMIT;
        entries.truncate(ENTRY_LIMIT);
        let cache_files =
            entries.iter().map(|it| self.cache_file(it, &fingerprint.as_ref()?.hash, encoding));
        let cache_files = cache_files.collect_vec();
        let candidates = entries.iter().zip(&cache_files);
        let mut candidates =
            candidates.map(|(it, cached)| self.candidate(&files, it, cached)).collect_vec();
        let Choice { mut standing, chosen } = choose(&mut candidates, not_run, self.terms);
        let is_full = matches!(standing, Standing::Final(mark) if mark.is_full());
        inventory.may_build_as_utf8 = !is_full
            && !files.unconverted.is_empty()
            && candidates.iter().any(Candidate::has_failed_to_build);
        if !is_full && !files.converted.is_empty() {
            let names = listed(&files.converted, ", ");
            standing = standing.doubted(format!("{names} had to be converted to UTF-8 to build"));
        }
        inventory.quotes_two_answers = candidates.iter().any(|it| it.runs.gave_two_answers);

        if hand_in.may_be_a_section && file.is_none() {
            check_is_one_students(&entries, &candidates)?;
        }
        for (candidate, file) in candidates.iter().zip(&cache_files) {
            update_cache(file, candidate, &standing);
        }
        if is_past_the_limit && !is_full {
            let problem =
                format!("more files could start a program than the limit of {ENTRY_LIMIT}");
            return Err(GradeError::new(problem));
        }
        let Some((index, findings)) = chosen else { return Ok((standing, None)) };
        inventory.chosen = Some(candidates.remove(index).name);
        inventory.others = candidates.iter().map(|other| other.described(self.terms)).collect();
        Ok((standing, Some(findings)))
    }

    fn cache_file(&self, entry: &Entry, fingerprint: &str, encoding: Encoding) -> Option<PathBuf> {
        let cache = self.cache?;
        let surroundings = self.builder.surroundings(entry).ok()?;
        let timeout = self.terms.timeout;
        Some(cache.file_for((
            fingerprint,
            encoding,
            &entry.source.name,
            &entry.main,
            surroundings,
            timeout,
        )))
    }

    /// The program is built only when a run is needed that the cache does not have.
    fn candidate<'f>(
        &'f self,
        files: &'f Files,
        entry: &'f Entry,
        cache_file: &Option<PathBuf>,
    ) -> Candidate<'f> {
        let built = OnceLock::new();
        let launch = Box::new(move |input: &[u8], request| {
            let built = built.get_or_init(|| {
                let built = self.builder.build(files, entry)?;
                Ok((self.runner.session(built.program.clone(), self.terms.timeout), built))
            });
            let (session, _) = built.as_ref().map_err(Obstacle::clone)?;
            Ok(session.run(input, request)?)
        });
        let memo = cache_file.as_deref().and_then(Memo::load).unwrap_or_default();
        let shared =
            Shared::in_language(self.builder.limits.confined, entry.source.language.is_python());
        let runs = ProgramRuns::new(launch, memo, shared, self.progress);
        Candidate::new(entry.source.name.clone(), runs, entry.source.left_out.clone())
    }
}

/// Several programs that play may be several students', and then a mark would hide all but one.
fn check_is_one_students(entries: &[Entry], candidates: &[Candidate]) -> Result<(), GradeError> {
    let players = entries.iter().zip(candidates).filter(|(_, candidate)| candidate.plays());
    let players = players.map(|(entry, _)| entry.source).unique_by(|it| &it.text).collect_vec();
    let programs = players.iter().filter(|it| !players.iter().any(|other| it.uses(other)));
    match &programs.map(|source| &source.name).collect_vec()[..] {
        [] | [_] => Ok(()),
        names => Err(GradeError::new(format!(
            "it may be a section, since it holds several programs that play: {}. If so, give each \
             section to `triqui grade` as a download",
            listed(names, ", ")
        ))),
    }
}

/// Only the runs behind a final mark are kept, since the teacher may mend the machine.
fn update_cache(file: &Option<PathBuf>, candidate: &Candidate, standing: &Standing) {
    let _ = match file {
        Some(file) if standing.is_final() => locked(&candidate.runs.memo).save(file),
        Some(file) => fs::remove_file(file),
        None => Ok(()),
    };
}

fn sources_to_show(files: &Files) -> Vec<(String, String)> {
    let sources = files.sources.iter().map(|source| (&source.name, &source.text));
    let others = files.unknown_programs().chain(&files.headers).map(|it| (&it.name, &it.text));
    let shown = sources.chain(others).take(SOURCES_SHOWN);
    shown.map(|(name, text)| (name.clone(), shorten(text.clone(), SOURCE_CHARS))).collect()
}

/// The files that may be a program, and that no entry could be built from.
fn not_run(files: &Files) -> Vec<String> {
    let languages = entries(&files.sources).iter().map(|it| it.source.language.name).collect_vec();
    let stranded = files.sources.iter().filter(|source| {
        !languages.contains(&source.language.name) && !source.text.trim().is_empty()
    });
    let unknown = files.unknown_programs().map(|file| &file.name);
    unknown.chain(stranded.map(|source| &source.name)).cloned().collect()
}

fn no_program(names: &[String], files: &Files) -> GradeError {
    let names = listed(names, ", ");
    GradeError::new(match (names.is_empty(), files.sources.is_empty()) {
        (true, _) => "no program: nothing was handed in".to_owned(),
        (false, true) => format!("no program in a known language among {names}"),
        (false, false) => format!("no program: there is no entry point in {names}"),
    })
}

/// Fails, with the reason, unless `file` names a program of this hand-in.
pub fn check_file(hand_in: &HandIn, file: &str) -> Result<(), String> {
    let submission = Submission::unpack(hand_in, is_code)?;
    let files = Files::read(submission.folder.path(), &submission.files, Encoding::AsSaved);
    picked(&files.map_err(|error| error.to_string())?, file).map(drop)
}

/// The entries in the file that a person named, by its path or by the end of it.
fn picked<'f>(files: &'f Files, file: &str) -> Result<Vec<Entry<'f>>, String> {
    let path = String::from_iter(file.nfc()).replace('\\', "/");
    let (path, sources) = (path.trim_start_matches("./"), files.sources.iter());
    let named = match sources.clone().find(|source| source.name == path) {
        Some(exact) => vec![exact],
        None => sources.filter(|source| source.name.ends_with(&format!("/{path}"))).collect(),
    };
    let (found, all, file) = (entries(named.clone()), entries(&files.sources), excerpt(file));
    let names = |entries: &[Entry]| listed(entries.iter().map(|entry| &entry.source.name), ", ");
    match found.len() {
        1.. if named.len() == 1 => Ok(found),
        2.. => Err(format!("`{file}` could be {}", names(&found))),
        _ if all.is_empty() => Err(format!(
            "`{file}` is no program that can be run, and nothing else is: give a mark instead"
        )),
        _ => Err(format!("`{file}` is none of the programs handed in: {}", names(&all))),
    }
}
