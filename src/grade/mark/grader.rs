//! Joins the stages, for one command or one submission.

use std::sync::Mutex;

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use super::Terms;
use super::candidate::Candidate;
use super::choice::choose;
use super::examine::examine;
use super::score::{Findings, Score};
use crate::grade::build::{Builder, Entry, Files, entries, is_code};
use crate::grade::download::{HandIn, Submission};
use crate::grade::observe::{Cache, Pace, Subject};
use crate::grade::run::{Program, Runner};
use crate::grade::{GradeError, Obstacle};
use crate::text::{excerpt, listed, shorten};

/// How many of a submission's files are built and tried.
const ENTRY_LIMIT: usize = 20;
/// How much of a submission a teacher is shown.
pub const SOURCES_SHOWN: usize = 10;
pub const SOURCE_CHARS: usize = 10_000;

/// What became of one command or submission.
pub struct Grade {
    /// What reports call it: the submission's path, or else the command.
    pub label: String,
    pub result: Result<Marked, Obstacle>,
    pub record: Record,
}

#[derive(Clone)]
pub struct Marked {
    pub findings: Findings,
    pub score: Score,
    /// What a student runs to see the same: a file's name, or a command.
    pub program: String,
}

/// What a submission held and what was done with it. It is empty for a command.
#[derive(Default)]
pub struct Record {
    /// The names of all that was handed in.
    pub files: Vec<String>,
    /// A hash of the files' names and contents.
    pub fingerprint: String,
    /// Each file that was tried, and what came of it.
    pub tried: Vec<(String, String)>,
    /// The file that the result is about.
    pub chosen: Option<String>,
    /// The other files that play just as it does.
    pub alike: Vec<String>,
    /// The name and the start of each source.
    pub sources: Vec<(String, String)>,
}

impl Grade {
    pub fn out_of(&self, max: f64) -> Option<f64> {
        match &self.result {
            Ok(marked) => Some(marked.score.out_of(max)),
            Err(Obstacle::BuildFailed(_)) => Some(0.0),
            Err(Obstacle::NeedsReview(_)) => None,
        }
    }

    pub fn is_full(&self) -> bool {
        self.result.as_ref().is_ok_and(|marked| marked.score.is_full())
    }

    /// The file that was marked, if there were others that could have been.
    pub fn chosen_of_several(&self) -> Option<&str> {
        let has_mark = self.out_of(1.0).is_some();
        self.record.chosen.as_deref().filter(|_| has_mark && self.record.tried.len() > 1)
    }
}

pub struct Grader<'a> {
    pub terms: &'a Terms,
    pub runner: &'a Runner,
    pub builder: Builder<'a>,
    pub cache: Option<&'a Cache>,
    pub pace: Pace<'a>,
}

impl<'a> Grader<'a> {
    /// Marks a command, with no build or confinement. It needs review only if its answers vary.
    pub fn command(&self, label: String, program: Program) -> Result<Grade, GradeError> {
        let typed = program.typed();
        let session = self.runner.session(program, self.terms.timeout);
        let subject = Subject {
            run: Box::new(|input, conditions| session.run(input, conditions)),
            memo: &Mutex::default(),
            // A command runs in the caller's own folder.
            shares_files: true,
            reads_the_clock: false,
        };
        let result = match examine(subject, typed, self.terms, self.pace, |_| None) {
            Err(GradeError::Obstacle(obstacle)) => Err(obstacle),
            other => Ok(other?),
        };
        Ok(Grade { label, result, record: Record::default() })
    }

    /// Unpacks, builds and marks a hand-in. `file` picks the program. Fails only if interrupted.
    pub fn submission(&self, hand_in: &HandIn, file: Option<&str>) -> Result<Grade, GradeError> {
        let mut record = Record::default();
        let result = self.mark(hand_in, file, &mut record);
        self.runner.check_not_stopped()?;
        Ok(Grade { label: hand_in.label.clone(), result, record })
    }

    fn mark(
        &self,
        hand_in: &HandIn,
        file: Option<&str>,
        record: &mut Record,
    ) -> Result<Marked, Obstacle> {
        let submission = Submission::unpack(hand_in, is_code).map_err(Obstacle::review)?;
        record.files = submission.names();
        record.fingerprint = submission.fingerprint().map_err(GradeError::scratch)?;
        let files = Files::read(submission.folder.path(), &submission.files);
        let files = files.map_err(GradeError::scratch)?;
        let unknown = files.unknown_programs(&self.terms.messages);
        let sources = files.sources.iter().map(|source| (&source.name, &source.text));
        let others = unknown.iter().copied().chain(&files.headers).map(|it| (&it.name, &it.text));
        for (name, text) in sources.chain(others).take(SOURCES_SHOWN) {
            record.sources.push((name.clone(), shorten(text.clone(), SOURCE_CHARS)));
        }

        let (mut entries, mut not_run) = (entries(&files.sources), Vec::new());
        if let Some(file) = file {
            entries = picked(&files, file).map_err(Obstacle::review)?;
        } else {
            not_run.extend(unknown.iter().map(|file| file.name.clone()));
            not_run.extend(submission.unopened.iter().cloned());
            for entry in entries.split_off(entries.len().min(ENTRY_LIMIT)) {
                not_run.push(format!("{} (only {ENTRY_LIMIT} files are tried)", entry.source.name));
            }
        }
        if entries.is_empty() {
            let names = listed(&record.files, ", ");
            return Err(Obstacle::review(match (names.is_empty(), files.sources.is_empty()) {
                (true, _) => "no program: nothing was handed in".to_owned(),
                (false, true) => format!("no program in a known language among {names}"),
                (false, false) => format!("no program: there is no entry point in {names}"),
            }));
        }
        let candidate = |entry| Candidate::new(self, &files, &record.fingerprint, entry);
        let candidates = entries.into_iter().map(candidate).collect_vec();
        choose(&candidates, not_run, self.terms.policy.max, record)
    }
}

/// Fails, with the reason, unless `file` names a program of this hand-in.
pub fn check_file(hand_in: &HandIn, file: &str) -> Result<(), String> {
    let submission = Submission::unpack(hand_in, is_code)?;
    let files = Files::read(submission.folder.path(), &submission.files);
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
