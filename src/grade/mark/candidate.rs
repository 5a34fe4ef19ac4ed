//! One file of a submission that could start a program. It is built when a run first needs it.

use std::collections::HashSet;
use std::fs;
use std::path::PathBuf;
use std::sync::{Mutex, OnceLock};

use itertools::Itertools;

use super::choice::{Contender, Trial, file_name};
use super::examine::examine;
use super::grader::Marked;
use super::{Grader, doubt};
use crate::grade::build::{Built, Entry, Files, quotes_a_message};
use crate::grade::encoding::text_of;
use crate::grade::observe::{Example, Memo, Observer, Subject, run_order};
use crate::grade::run::{Conditions, Ending, Run, Session, locked};
use crate::grade::suite::Rule;
use crate::grade::{GradeError, Obstacle};

const TRIAL_GAMES: usize = 4;
/// A reason for review, since a notebook can work for its author despite a failing cell.
const BROKEN_CELL: &str = "the notebook's cells give an error when they are run as one program";
/// Calls that read the clock. Programs often seed their random numbers with it.
const CLOCK_CALLS: [&str; 4] = ["time(", "now(", "Date(", "currentTimeMillis("];

pub struct Candidate<'a> {
    grader: &'a Grader<'a>,
    files: &'a Files,
    entry: Entry<'a>,
    built: OnceLock<Result<(Session<'a>, Built), Obstacle>>,
    memo: Mutex<Memo>,
    cache_file: Option<PathBuf>,
    /// The ways of failing that have been shown to be the program's own.
    own_failures: Mutex<HashSet<String>>,
}

impl<'a> Candidate<'a> {
    /// `fingerprint` is the whole submission's.
    pub fn new(
        grader: &'a Grader,
        files: &'a Files,
        fingerprint: &str,
        entry: Entry<'a>,
    ) -> Candidate<'a> {
        let cache_file = grader.cache.and_then(|cache| {
            let surroundings = grader.builder.surroundings(&entry).ok()?;
            Some(cache.file_for((fingerprint, &entry.source.name, &entry.main, surroundings)))
        });
        let memo = Mutex::new(cache_file.as_deref().and_then(Memo::load).unwrap_or_default());
        let (built, own_failures) = Default::default();
        Candidate { grader, files, entry, built, memo, cache_file, own_failures }
    }

    fn subject(&self) -> Subject<'_> {
        let reads_the_clock = self.files.code().any(|(_, code)| {
            let mut calls = CLOCK_CALLS.iter().flat_map(|call| code.match_indices(call));
            calls.any(|(at, _)| !code[..at].ends_with(char::is_alphanumeric))
        });
        Subject {
            run: Box::new(|input, conditions| self.run(input, conditions)),
            memo: &self.memo,
            shares_files: !self.grader.builder.limits.confined,
            reads_the_clock,
        }
    }

    /// Builds the program if needed, and runs it. A new kind of failure may be the machine's fault,
    /// so it counts only if a known-good program works and the run then fails again.
    fn run(&self, input: &[u8], conditions: Conditions) -> Result<Run, GradeError> {
        let Grader { builder, runner, terms, .. } = self.grader;
        let built = self.built.get_or_init(|| match builder.build(self.files, &self.entry) {
            Ok(built) => Ok((runner.session(built.program.clone(), terms.timeout), built)),
            Err(Obstacle::BuildFailed(_)) if self.entry.source.is_several_cells => {
                Err(Obstacle::review(BROKEN_CELL))
            }
            Err(obstacle) => Err(obstacle),
        });
        let (session, _) = built.as_ref().map_err(Obstacle::clone)?;
        let first = session.run(input, conditions);
        let is_settled = |run: &Run| {
            failure_kind(run).is_none_or(|way| locked(&self.own_failures).contains(&way))
        };
        if first.as_ref().is_ok_and(is_settled) {
            return first;
        }
        builder.check_machine(&self.entry)?;
        let run = match first {
            // The observer gives a timeout its own second chance.
            Ok(run) if run.ending == Ending::Timeout => run,
            _ => session.run(input, Conditions::ALONE)?,
        };
        locked(&self.own_failures).extend(failure_kind(&run));
        Ok(run)
    }

    fn doubt(&self, ran: &[&Example]) -> Option<Obstacle> {
        let (terms, is_confined) = (self.grader.terms, self.grader.builder.limits.confined);
        let has_broken_cell =
            self.entry.source.is_several_cells && ran.iter().any(|it| it.seen.has_crashed());
        doubt::lacks(ran, self.files, is_confined, terms)
            .or_else(|| doubt::excuse(ran, terms))
            .or_else(|| doubt::own_words(ran, &terms.comparer))
            .or_else(|| has_broken_cell.then(|| Obstacle::review(BROKEN_CELL)))
    }

    /// Plays the simplest case of a few rules.
    fn play_a_few(&self) -> Result<Trial, Obstacle> {
        let (terms, mut rules) = (self.grader.terms, HashSet::new());
        let cases = terms.cases.iter().sorted_by_cached_key(|case| run_order(case));
        let unlike = cases.filter(|case| case.rule == Rule::Custom || rules.insert(case.rule));
        let mut observer =
            Observer::new(self.subject(), &terms.messages, &terms.comparer, self.grader.pace);
        let examples = observer.observe_suite(&unlike.take(TRIAL_GAMES).cloned().collect_vec())?;
        let ran = examples.iter().flatten().chain(&observer.slow_game).collect_vec();
        let seen = || ran.iter().map(|example| &example.seen);
        if seen().any(|seen| seen.has_right_messages() || !seen.wrong_messages.is_empty()) {
            return Ok(Trial::Plays);
        }
        self.doubt(&ran).map_or(Ok(()), Err)?;
        Ok(match seen().map(|seen| (&seen.ending, &seen.output[..])).all_equal_value() {
            Ok((Ending::Success, [])) => Trial::Silent,
            Ok((Ending::Success, _)) => Trial::Constant,
            _ => Trial::Other(seen().map(|seen| text_of(&seen.stderr_end)).collect()),
        })
    }

    /// Saves the runs in the cache, or on an error deletes them: the teacher may mend the machine.
    fn cached_if_ok<T>(&self, result: Result<T, Obstacle>) -> Result<T, Obstacle> {
        if let Some(file) = &self.cache_file {
            let _ =
                if result.is_ok() { locked(&self.memo).save(file) } else { fs::remove_file(file) };
        }
        result
    }
}

impl Contender for Candidate<'_> {
    fn name(&self) -> &str {
        &self.entry.source.name
    }

    fn quotes_a_message(&self) -> bool {
        quotes_a_message(&self.entry.source.text, &self.grader.terms.messages)
    }

    fn garbled_file(&self) -> Option<&str> {
        self.files.in_mixed_encodings(self.entry.source.language)
    }

    fn trial(&self) -> Result<Trial, Obstacle> {
        self.cached_if_ok(self.play_a_few())
    }

    fn mark(&self) -> Result<Marked, Obstacle> {
        let (terms, file) = (self.grader.terms, file_name(self.name()).to_owned());
        let marked = examine(self.subject(), file, terms, self.grader.pace, |ran| self.doubt(ran));
        self.cached_if_ok(marked.map_err(Obstacle::from))
    }
}

/// How a run failed, in a form that no playlist changes. Printing nothing counts as a failure.
fn failure_kind(run: &Run) -> Option<String> {
    match &run.ending {
        Ending::Success if !run.stdout.is_empty() => None,
        Ending::Status(_) => {
            let errors = text_of(&run.stderr);
            errors.lines().last().unwrap_or_default().split(':').next().map(String::from)
        }
        other => Some(format!("{other:?}")),
    }
}
