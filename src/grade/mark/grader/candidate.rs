//! One file of a submission that could start a program. It is built when a run first needs it.

use std::{
    collections::HashSet,
    path::PathBuf,
    sync::{Mutex, OnceLock},
};

use super::{
    Grader,
    choice::{Contender, Trial},
    doubt,
};
use crate::grade::{
    GradeError,
    build::{Built, Entry, Files, quotes_a_message},
    download::encoding::utf8_or_windows_1252,
    mark::{Obstacle, outcome::Marked},
    observe::{Memo, Observation, Observer, Pace, Seen, Subject, simplest_first},
    run::{Conditions, Ending, Run, Session, locked},
    suite::{Case, Rule},
};

const TRIAL_GAMES: usize = 4;
/// How programs ask for the time, from which chance is often seeded.
const CLOCK_CALLS: [&str; 4] = ["time(", "now(", "Date(", "currentTimeMillis("];

pub struct Candidate<'a> {
    grader: &'a Grader<'a>,
    files: &'a Files,
    entry: Entry<'a>,
    pace: Pace<'a>,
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
        pace: Pace<'a>,
    ) -> Candidate<'a> {
        let cache_file = grader.cache.and_then(|cache| {
            let surroundings = grader.builder.surroundings(&entry).ok()?;
            Some(cache.file_for((fingerprint, &entry.source.name, &entry.main, surroundings)))
        });
        let memo = Mutex::new(cache_file.as_deref().and_then(Memo::load).unwrap_or_default());
        let (built, own_failures) = Default::default();
        Candidate { grader, files, entry, pace, built, memo, cache_file, own_failures }
    }

    /// Only runs that raised no doubt are kept, since the teacher may yet mend the machine.
    fn cached_if_ok<T>(&self, result: Result<T, Obstacle>) -> Result<T, Obstacle> {
        match (&self.cache_file, &result) {
            (Some(file), Ok(_)) => locked(&self.memo).save(file),
            (Some(file), Err(_)) => drop(std::fs::remove_file(file)),
            (None, _) => {}
        }
        result
    }

    fn doubt(&self, seen: &[Seen]) -> Option<Obstacle> {
        let (terms, is_confined) = (self.grader.terms, self.grader.builder.limits.confined);
        (doubt::lack(seen, self.files, is_confined, terms))
            .or_else(|| doubt::excuse(seen, terms))
            .or_else(|| doubt::own_words(seen, &terms.comparer))
            .or_else(|| self.broken_cell(seen.iter().any(|(_, seen)| seen.has_crashed())))
    }

    /// In a notebook, an error in one cell does not keep the others from running.
    fn broken_cell(&self, has_error: bool) -> Option<Obstacle> {
        (has_error && self.entry.source.is_several_cells).then(|| {
            Obstacle::review("the notebook's cells give an error when they are run as one program")
        })
    }

    fn tried(&self) -> Result<Trial, Obstacle> {
        let terms = self.grader.terms;
        let mut rules = HashSet::new();
        let cases = simplest_first(&terms.cases).into_iter().map(|index| &terms.cases[index]);
        let unlike = cases.filter(|case| case.rule == Rule::Custom || rules.insert(case.rule));
        let games: Vec<Case> = unlike.take(TRIAL_GAMES).cloned().collect();
        let pace = Pace { progress: &|| (), ..self.pace };
        let mut observer = Observer::new(self, terms, pace);
        let observations = observer.observe_suite(&games)?;
        let seen = observer.seen(&games, &observations);
        let all = |is_so: &dyn Fn(&Observation) -> bool| seen.iter().all(|(_, seen)| is_so(seen));
        let ends_well = all(&|seen| seen.ending == Ending::Success);
        if seen.iter().any(|(_, seen)| seen.has_right_messages() || !seen.wrong_messages.is_empty())
        {
            Ok(Trial::Plays)
        } else if let Some(doubt) = self.doubt(&seen) {
            Err(doubt)
        } else if ends_well && all(&|seen| seen.output.is_empty()) {
            Ok(Trial::Silent)
        } else if ends_well && all(&|other| other.output == seen[0].1.output) {
            Ok(Trial::Constant)
        } else {
            Ok(Trial::Other(
                seen.iter().map(|(_, seen)| utf8_or_windows_1252(&seen.stderr_end)).collect(),
            ))
        }
    }
}

impl Contender for Candidate<'_> {
    fn name(&self) -> &str {
        &self.entry.source.name
    }

    fn is_an_attempt(&self) -> bool {
        quotes_a_message(&self.entry.source.text, &self.grader.terms.messages)
    }

    fn trial(&self) -> Result<Trial, Obstacle> {
        self.cached_if_ok(self.tried())
    }

    fn mark(&self) -> Result<Marked, Obstacle> {
        let file = self.name().rsplit('/').next().unwrap_or_default().to_owned();
        let marked = self.grader.mark(self, file, self.pace, |seen| self.doubt(seen));
        self.cached_if_ok(marked.map_err(Obstacle::from))
    }
}

impl Subject for Candidate<'_> {
    /// The first time that a run fails in some way, a control must work, and it must fail so again.
    fn run(&self, input: &[u8], conditions: Conditions) -> Result<Run, GradeError> {
        let Grader { builder, runner, terms, .. } = self.grader;
        let built = self.built.get_or_init(|| match builder.build(self.files, &self.entry) {
            Ok(built) => Ok((runner.session(built.program.clone(), terms.timeout), built)),
            Err(obstacle) => Err(self
                .broken_cell(matches!(obstacle, Obstacle::BuildFailed(_)))
                .unwrap_or(obstacle)),
        });
        let (session, _) = built.as_ref().map_err(Obstacle::clone)?;
        let first = session.run(input, conditions);
        let is_settled =
            |run: &Run| failure(run).is_none_or(|way| locked(&self.own_failures).contains(&way));
        if first.as_ref().is_ok_and(is_settled) {
            return first;
        }
        builder.control(&self.entry)?;
        let run = match first {
            // The observer gives a timeout its own second chance.
            Ok(run) if run.ending == Ending::Timeout => run,
            _ => session.run(input, Conditions::ALONE)?,
        };
        locked(&self.own_failures).extend(failure(&run));
        Ok(run)
    }

    fn memo(&self) -> &Mutex<Memo> {
        &self.memo
    }

    fn shares_files(&self) -> bool {
        !self.grader.builder.limits.confined
    }

    fn reads_the_clock(&self) -> bool {
        let calls = |code: &str, call: &str| {
            code.match_indices(call).any(|(at, _)| !code[..at].ends_with(char::is_alphanumeric))
        };
        self.files.code().any(|(_, code)| CLOCK_CALLS.iter().any(|call| calls(code, call)))
    }
}

/// How a run failed, in a form that does not vary with the playlist. `None` if it did not.
fn failure(run: &Run) -> Option<String> {
    let errors = utf8_or_windows_1252(&run.stderr);
    let way = match &run.ending {
        Ending::Success if !run.stdout.is_empty() => return None,
        Ending::Status(_) => {
            errors.lines().last().unwrap_or_default().split(':').next()?.to_owned()
        }
        other => format!("{other:?}"),
    };
    Some(way)
}
