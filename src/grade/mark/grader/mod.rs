//! Joins the stages, for one command or one submission.

mod candidate;
mod choice;
mod doubt;

use std::sync::Mutex;

use candidate::Candidate;
use choice::choose;

use super::{
    Grade, Obstacle, Terms,
    examine::examine,
    outcome::{Marked, Record},
    score::Score,
};
use crate::{
    grade::{
        GradeError,
        build::{Builder, Entry, Files, Limits, entries, is_code},
        download::{Download, HandIn, Submission},
        observe::{Cache, Memo, Observer, Pace, Seen, Subject},
        run::{Conditions, Program, Run, Runner, Session},
    },
    text::{excerpt, listed, shorten},
};

/// How many of a submission's files are built and tried.
const ENTRY_LIMIT: usize = 20;
/// How much of a submission a teacher is shown.
pub const SOURCES_SHOWN: usize = 10;
pub const SOURCE_CHARS: usize = 10_000;

pub struct Grader<'a> {
    terms: &'a Terms,
    runner: &'a Runner,
    builder: Builder<'a>,
    cache: Option<&'a Cache>,
}

impl<'a> Grader<'a> {
    pub fn new(
        terms: &'a Terms,
        runner: &'a Runner,
        limits: Limits,
        cache: Option<&'a Cache>,
    ) -> Grader<'a> {
        Grader { terms, runner, builder: Builder::new(runner, limits, terms.timeout), cache }
    }

    /// Marks a command as it is. Only chance leaves it without a mark.
    pub fn command(
        &self,
        label: String,
        program: Program,
        pace: Pace,
    ) -> Result<Grade, GradeError> {
        let typed = program.typed();
        let command = Command(self.runner.session(program, self.terms.timeout), Mutex::default());
        let result = match self.mark(&command, typed, pace, |_| None) {
            Err(GradeError::Obstacle(obstacle)) => Err(obstacle),
            other => Ok(other?),
        };
        Ok(Grade { label, result, record: Record::default() })
    }

    /// `file` picks the program. Only an interruption is an error.
    pub fn submission(
        &self,
        download: &Download,
        hand_in: &HandIn,
        file: Option<&str>,
        pace: Pace,
    ) -> Result<Grade, GradeError> {
        let mut record = Record::default();
        let result = open(download, hand_in).and_then(|(submission, files)| {
            self.mark_files(&submission, &files, file, pace, &mut record)
        });
        self.runner.check_not_stopped()?;
        Ok(Grade { label: hand_in.label.clone(), result, record })
    }

    fn mark_files(
        &self,
        submission: &Submission,
        files: &Files,
        file: Option<&str>,
        pace: Pace,
        record: &mut Record,
    ) -> Result<Marked, Obstacle> {
        let unknown = files.unknown_programs(&self.terms.messages);
        let sources = files.sources.iter().map(|source| (&source.name, &source.text));
        let shown = sources.chain(
            unknown.iter().copied().chain(&files.headers).map(|file| (&file.name, &file.text)),
        );
        let cut =
            |(name, text): (&String, &String)| (name.clone(), shorten(text.clone(), SOURCE_CHARS));
        record.sources = shown.take(SOURCES_SHOWN).map(cut).collect();
        record.files = submission.names();
        record.fingerprint = submission.fingerprint.clone();

        let (mut entries, mut not_run) =
            (picked(files, file).map_err(Obstacle::review)?, Vec::new());
        if file.is_none() {
            let beyond_limit = entries.split_off(entries.len().min(ENTRY_LIMIT));
            not_run.extend(unknown.iter().map(|file| file.name.clone()));
            not_run.extend(submission.unopened.iter().cloned());
            not_run.extend(beyond_limit.iter().map(|entry| {
                format!("{} (only {ENTRY_LIMIT} files are tried)", entry.source.name)
            }));
        }
        if entries.is_empty() {
            let names = listed(&record.files, ", ");
            return Err(Obstacle::review(match (names.is_empty(), files.sources.is_empty()) {
                (true, _) => "no program: nothing was handed in".to_owned(),
                (false, true) => format!("no program in a known language among {names}"),
                (false, false) => format!("no program: there is no entry point in {names}"),
            }));
        }
        let candidate = |entry| Candidate::new(self, files, &submission.fingerprint, entry, pace);
        let candidates: Vec<Candidate> = entries.into_iter().map(candidate).collect();
        let choice = choose(&candidates, not_run, self.terms.policy.max);
        (record.chosen, record.alike, record.tried) = (choice.chosen, choice.alike, choice.tried);
        choice.result
    }

    /// `doubt` may find in the runs a reason to give no mark.
    fn mark(
        &self,
        subject: &dyn Subject,
        program: String,
        pace: Pace,
        doubt: impl FnOnce(&[Seen]) -> Option<Obstacle>,
    ) -> Result<Marked, GradeError> {
        let (mut observer, cases) = (Observer::new(subject, self.terms, pace), &self.terms.cases);
        let observations = observer.observe_suite(cases)?;
        doubt(&observer.seen(cases, &observations)).map_or(Ok(()), Err)?;
        doubt::chance(&observer.repeat(cases, &observations)?).map_or(Ok(()), Err)?;
        let findings = examine(&mut observer, self.terms)?;
        Ok(Marked { score: Score::new(cases, &findings, &self.terms.policy), findings, program })
    }
}

/// Fails, with the reason, unless `file` names a program of this hand-in.
pub fn check_file(download: &Download, hand_in: &HandIn, file: &str) -> Result<(), String> {
    let (_submission, files) = open(download, hand_in).map_err(|obstacle| obstacle.to_string())?;
    picked(&files, Some(file)).map(drop)
}

fn open(download: &Download, hand_in: &HandIn) -> Result<(Submission, Files), Obstacle> {
    let submission = download.unpack(hand_in, is_code).map_err(Obstacle::review)?;
    let files = Files::read(&submission).map_err(Obstacle::no_room)?;
    Ok((submission, files))
}

/// The entries in the file that a person named, by its path or by the end of it. With no name, all.
fn picked<'f>(files: &'f Files, file: Option<&str>) -> Result<Vec<Entry<'f>>, String> {
    let Some(file) = file else { return Ok(entries(&files.sources)) };
    let wanted = format!("/{}", file.replace('\\', "/").trim_start_matches("./"));
    let sources = || files.sources.iter();
    let mut named: Vec<_> = sources().filter(|source| source.name == wanted[1..]).collect();
    if named.is_empty() {
        named = sources().filter(|source| source.name.ends_with(&wanted)).collect();
    }
    let names = |entries: Vec<Entry>| listed(entries.iter().map(|entry| &entry.source.name), ", ");
    match (entries(named.iter().copied()), entries(&files.sources)) {
        (found, _) if named.len() == 1 && !found.is_empty() => Ok(found),
        (found, _) if found.len() > 1 => {
            Err(format!("`{}` could be {}", excerpt(file), names(found)))
        }
        (_, all) if all.is_empty() => Err(format!(
            "`{}` is no program that can be run, and nothing else is: give a mark instead",
            excerpt(file)
        )),
        (_, all) => {
            Err(format!("`{}` is none of the programs handed in: {}", excerpt(file), names(all)))
        }
    }
}

/// A command, which runs in the caller's own folder.
struct Command<'a>(Session<'a>, Mutex<Memo>);

impl Subject for Command<'_> {
    fn run(&self, input: &[u8], conditions: Conditions) -> Result<Run, GradeError> {
        self.0.run(input, conditions)
    }

    fn memo(&self) -> &Mutex<Memo> {
        &self.1
    }

    fn shares_files(&self) -> bool {
        true
    }

    fn reads_the_clock(&self) -> bool {
        false
    }
}
