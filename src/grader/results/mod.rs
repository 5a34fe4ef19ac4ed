//! Marks a class, and writes or rewrites its folder of results.

mod decisions;
mod folder;
mod ledger;
mod outputs;

use std::collections::BTreeMap;
use std::mem;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use decisions::Decisions;
use folder::Folder;
use itertools::Itertools;
use ledger::Ledger;
use rayon::iter::{ParallelBridge, ParallelIterator};

use crate::grader::build::{Builder, Limits};
use crate::grader::download::{Gradebook, Roster, Student};
use crate::grader::mark::{Cache, Grader, Marking, Terms, check_file};
use crate::grader::report::summary::{Summary, Urgency};
use crate::grader::report::{Decision, Outcome};
use crate::grader::run::{Runner, locked};
use crate::grader::{GradeError, fingerprint};
use crate::text::{self, counted};

/// All that is known of a class before it is marked.
pub struct Class {
    pub roster: Roster,
    pub gradebook: Option<Gradebook>,
    pub terms: Terms,
    /// Whether the teacher confirms every proposed mark.
    pub confirms: bool,
    /// For the page: what to call the class, and each option's name and value.
    pub title: String,
    pub options: Vec<(&'static str, String)>,
}

/// A class while it is being marked. Throughout, a student is an index into `students`.
pub struct Results<'a> {
    class: &'a Class,
    folder: Folder,
    /// Those who handed in, and then those who did not.
    students: Vec<Student>,
    feedback_files: Vec<String>,
    decisions: Vec<Option<Decision>>,
    /// The fingerprint of `decisions.csv` when it was read, to notice a save during the run.
    decisions_fingerprint: Option<String>,
    jobs: Jobs,
    /// The folder's ledger, with this run's students. It is saved along with their results.
    ledger: Ledger,
    /// For each student who is finished, the mark on the gradebook's scale.
    marks: BTreeMap<usize, Option<f64>>,
    pub summary: Summary,
}

/// Maps each hand-in and picked file to the students who share the result of marking it.
type Jobs = BTreeMap<(Option<usize>, Option<String>), Vec<usize>>;

impl<'a> Results<'a> {
    /// Fails if `grade` did not write the folder, a result was edited, or a decision is invalid.
    pub fn open(path: &Path, class: &'a Class) -> Result<Results<'a>, GradeError> {
        let (Class { roster, terms, .. }, folder) = (class, Folder::open(path)?);
        let students = [&roster.students[..], &roster.absent].concat();
        let file = path.join(decisions::FILE);
        let decisions_fingerprint = fingerprint::of_file(&file).ok();
        let decisions = Decisions::read(&file, !file.exists(), &students, terms.policy.max)?
            .by_student(|student, picked| match student.hand_in {
                Some(index) => check_file(&roster.hand_ins[index], picked),
                None => Err(format!("{} handed in no file", student.title())),
            })
            .map_err(|problem| GradeError::file(&file, problem))?;
        let (jobs, mut ledger) = (jobs(&students, &decisions), folder.state.ledger.clone());
        let expected = jobs.values().flatten().map(|&index| &students[index]);
        let mut summary = Summary::new(roster, expected.clone().count(), terms.policy.max);
        for gone in ledger.keep_only(expected) {
            let title = "Marked before, but now with no submission and no decision";
            summary.list(Urgency::Warning, title, &[&gone]);
        }
        let results = Results {
            feedback_files: outputs::feedback_files(&students),
            marks: BTreeMap::new(),
            class,
            folder,
            students,
            decisions,
            decisions_fingerprint,
            jobs,
            ledger,
            summary,
        };
        results.prepare_outputs()?;
        Ok(results)
    }

    /// Marks everyone and writes the results. `progress` is called for each student.
    pub fn mark(
        mut self,
        runner: &Runner,
        limits: &Limits,
        progress: impl Fn() + Sync,
    ) -> Result<Summary, GradeError> {
        let (Class { roster, terms, .. }, jobs) = (self.class, mem::take(&mut self.jobs));
        let cache = Cache::new(self.folder.path.join("cache"));
        let builder = Builder::new(runner, limits);
        let grader = Grader { terms, runner, builder, cache: Some(&cache), progress: &|| () };
        let results = Mutex::new(self);
        let mark = |((hand_in, file), students): ((Option<usize>, Option<String>), Vec<usize>)| {
            runner.check_not_stopped()?;
            let marking = match hand_in.map(|index| &roster.hand_ins[index]) {
                Some(hand_in) => grader.hand_in(hand_in, file.as_deref())?,
                None => Marking::untried(String::new(), "nothing was handed in"),
            };
            for index in students {
                locked(&results).add(index, &marking)?;
                progress();
            }
            Ok(())
        };
        let marked = runner.in_pool(|| jobs.into_iter().par_bridge().try_for_each(mark));
        let results = results.into_inner().unwrap_or_else(PoisonError::into_inner);
        results.finish(marked.err()).inspect(|_| cache.forget_unused())
    }

    fn add(&mut self, index: usize, marking: &Marking) -> Result<(), GradeError> {
        let (student, decision) = (&self.students[index], self.decisions[index].as_ref());
        let terms = &self.class.terms;
        let mut standing = marking.standing.clone();
        let is_decided = decision.is_some_and(|decision| decision.mark.is_some());
        if self.class.confirms && !is_decided || self.ledger.has_confirmed(student, marking) {
            standing = standing.confirmed();
        }
        let outcome = &Outcome { marking, terms, student: Some(student), standing, decision };
        self.save_parts(index, outcome)?;
        if self.ledger.record(student, outcome) {
            let title = "Handed in something else since your decision, which stands";
            self.summary.list(Urgency::Warning, title, &[&student.title()]);
        }
        self.summary.add(outcome);
        self.marks.insert(index, outcome.mark(outcome.scale()));
        // A first run publishes as it goes. Doing so at powers of two keeps the total cost linear.
        if !self.folder.state.is_complete && self.marks.len().is_power_of_two() {
            self.folder.publish(self.marks_so_far()?)?;
        }
        Ok(())
    }

    /// Publishes the results, unless an `error` cut the run short and earlier ones are complete.
    fn finish(mut self, error: Option<GradeError>) -> Result<Summary, GradeError> {
        let outcome = if error.is_some() && self.folder.state.is_complete {
            "still has the earlier results".to_owned()
        } else {
            self.publish_all(error.is_none())?;
            let all = counted(self.summary.expected, "student");
            format!("has the results of {} of {all}", self.marks.len())
        };
        let Some(error) = error else { return Ok(self.summary) };
        Err(GradeError::new(format!("{error}; {} {outcome}", text::name(&self.folder.path))))
    }

    fn publish_all(&mut self, is_complete: bool) -> Result<(), GradeError> {
        let file = self.folder.path.join(decisions::FILE);
        if fingerprint::of_file(&file).ok() != self.decisions_fingerprint {
            let title = "Saved during this run, so run it again";
            self.summary.list(Urgency::Stale, title, &[decisions::FILE]);
        }
        let drafts = self.all_drafts()?;
        self.update_decisions(&file)?;
        self.folder.state.is_complete = is_complete;
        self.folder.state.ledger = mem::take(&mut self.ledger);
        self.folder.publish(drafts)
    }

    /// Adds rows to `decisions.csv`. It is read again, since the teacher may have saved it during
    /// the run. If the teacher never has, it is made afresh with those who need review first.
    fn update_decisions(&mut self, file: &Path) -> Result<(), GradeError> {
        let state = &mut self.folder.state;
        let is_untouched = |found| state.blank_decisions == Some(found);
        let is_blank = !file.exists() || fingerprint::of_file(file).is_ok_and(is_untouched);
        let old = Decisions::read(file, is_blank, &self.students, self.class.terms.policy.max)?;
        let new = old.updated(|index| self.marks.get(&index) == Some(&None), &state.ledger);
        state.blank_decisions = is_blank.then(|| fingerprint::of(&new));
        self.folder.replace(decisions::FILE, &new)
    }
}

/// Everyone who handed in or has a decision. A file that is picked for one member of a group counts
/// for the others too, unless they have their own.
fn jobs(students: &[Student], decisions: &[Option<Decision>]) -> Jobs {
    let mut jobs = Jobs::new();
    for (index, Student { hand_in, .. }) in students.iter().enumerate() {
        if hand_in.is_some() || decisions[index].is_some() {
            let group = students.iter().positions(|other| other.hand_in == *hand_in);
            let mut decided = [index].into_iter().chain(group).flat_map(|at| &decisions[at]);
            let file = decided.find_map(|decision| decision.file.clone());
            jobs.entry((*hand_in, file)).or_default().push(index);
        }
    }
    jobs
}
