//! Marks a class, and writes or rewrites its folder of results.

mod changes;
mod class;
mod decisions;
mod folder;
mod ledger;
mod migration;
mod parts;
mod ruling;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

pub use class::Class;
use decisions::Decisions;
use folder::Folder;
use itertools::Itertools;
use ledger::{Ledger, key};
use parts::Parts;
use rayon::iter::{ParallelBridge, ParallelIterator};
use ruling::Dossier;

use crate::grader::build::{Builder, Limits};
use crate::grader::download::HandIn;
use crate::grader::mark::{Cache, Grader, Marking, check_file};
use crate::grader::report::summary::{Summary, Urgency};
use crate::grader::run::{Runner, locked};
use crate::grader::{GradeError, fingerprint};
use crate::text::{self, counted};

const DECISIONS_GONE: &str = "it is gone, and had your decisions: put it back, or to drop them all \
    make a new one with only the line `student,id,file,mark,max,comment`";

/// A class while it is being marked. Throughout, a student is an index into the roster's.
pub struct Results<'a> {
    class: &'a Class,
    dossiers: Vec<Dossier<'a>>,
    folder: Folder,
    /// The fingerprint of `decisions.csv` when it was read, to notice a save during the run.
    decisions_fingerprint: Option<String>,
    /// The folder's ledger, with this run's students. It is saved along with their results.
    ledger: Ledger,
    parts: Parts<'a>,
    pub summary: Summary,
}

/// A hand-in and the file picked in it, with the students who share the result of marking that.
type Job = ((Option<usize>, Option<String>), Vec<usize>);

impl<'a> Results<'a> {
    /// Fails if `grade` did not write the folder, a result was edited, a decision is invalid, or a
    /// mark or a decision would be lost.
    pub fn open(path: &Path, class: &'a Class) -> Result<Results<'a>, GradeError> {
        let Class { roster, terms, .. } = class;
        let students = &roster.students;
        let mut folder = Folder::open(path)?;
        if folder.state.format == 1 {
            migration::from_format_1(&mut folder, roster);
        }
        folder.state.format = folder::FORMAT;
        let mut ledger = folder.state.ledger.clone();
        let gone = changes::forget_the_gone(&mut ledger, class)
            .map_err(|it| GradeError::file(path, it))?;

        let file = path.join(decisions::FILE);
        if !file.exists() && ledger.has_decisions() {
            return Err(GradeError::file(&file, DECISIONS_GONE));
        }
        let decisions_fingerprint = fingerprint::of_file(&file).ok();
        let decisions =
            Decisions::read(&file, !file.exists(), students, terms.policy.max, &ledger)?
                .by_student(|student, picked| match student.hand_in {
                    Some(index) => check_file(&roster.hand_ins[index], picked),
                    None => Err(format!("{} handed in no file", student.title())),
                })
                .map_err(|problem| GradeError::file(&file, problem))?;
        let handed_in = roster.hand_ins.iter().map(HandIn::fingerprint).collect_vec();
        let dossiers = students.iter().zip(decisions).map(|(student, decision)| {
            let handed_in = student.hand_in.map(|index| handed_in[index].clone());
            Dossier::new(student, handed_in.unwrap_or_default(), decision, &ledger)
        });
        let dossiers = dossiers.collect_vec();

        let expected = dossiers.iter().filter(|dossier| dossier.is_expected()).count();
        let mut summary = Summary::new(roster, expected, terms.policy.max);
        let unexpected = dossiers.iter().filter(|dossier| !dossier.is_expected());
        let undecided = unexpected.filter_map(|it| Some(ledger.0.remove(key(it.student))?.title));
        for title in gone.into_iter().chain(undecided) {
            summary.list(Urgency::Change, "In the last run, but not in this one", &[&title]);
        }
        if let Some(before) = &folder.state.options {
            changes::list_options(before, &class.options, &mut summary);
        }
        let parts = Parts::new(class, &folder)?;
        Ok(Results { class, dossiers, folder, decisions_fingerprint, ledger, parts, summary })
    }

    /// Marks everyone and writes the results. `progress` is called for each student.
    pub fn mark(
        self,
        runner: &Runner,
        limits: &Limits,
        progress: impl Fn() + Sync,
    ) -> Result<Summary, GradeError> {
        let Class { roster, terms, .. } = self.class;
        let jobs = jobs(&self.dossiers);
        let cache = Cache::new(self.folder.path.join("cache"));
        let builder = Builder::new(runner, limits);
        let grader = Grader { terms, runner, builder, cache: Some(&cache), progress: &|| () };
        let results = Mutex::new(self);
        let mark = |((hand_in, file), students): Job| {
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
        let dossier = &self.dossiers[index];
        // Once there is a report, the teacher confirms what is in it, and not what came later.
        let is_unseen = self.folder.state.is_complete && dossier.is_new();
        let confirms = self.class.confirms && !is_unseen;
        let (outcome, now) = dossier.rule(marking, &self.class.terms, confirms);
        self.parts.add(index, &outcome)?;
        self.summary.add(&outcome);
        if let Some(before) = dossier.past() {
            changes::list_mark(before, &now, &mut self.summary);
        }
        self.ledger.0.insert(key(dossier.student).clone(), now);
        // A first run publishes as it goes. Doing so at powers of two keeps the total cost linear.
        if !self.folder.state.is_complete && self.parts.count().is_power_of_two() {
            self.folder.publish(self.parts.marks_so_far(&self.folder)?)?;
        }
        Ok(())
    }

    /// Publishes the results, unless an `error` cut the run short and earlier ones are complete.
    fn finish(mut self, error: Option<GradeError>) -> Result<Summary, GradeError> {
        let contents = if error.is_some() && self.folder.state.is_complete {
            "still has the earlier results".to_owned()
        } else {
            self.publish_all(error.is_none())?;
            let all = counted(self.summary.expected, "student");
            format!("has the results of {} of {all}", self.parts.count())
        };
        let Some(error) = error else { return Ok(self.summary) };
        Err(GradeError::new(format!("{error}; {} {contents}", text::name(&self.folder.path))))
    }

    fn publish_all(&mut self, is_complete: bool) -> Result<(), GradeError> {
        let file = self.folder.path.join(decisions::FILE);
        if fingerprint::of_file(&file).ok() != self.decisions_fingerprint {
            let title = "Saved during this run, so run it again";
            self.summary.list(Urgency::Stale, title, &[decisions::FILE]);
        }
        let drafts = self.parts.all_drafts(&self.folder, &self.summary)?;
        self.update_decisions(&file)?;
        self.folder.state.is_complete = is_complete;
        self.folder.state.ledger = self.ledger.clone();
        self.folder.state.options = Some(self.class.options.clone());
        self.folder.publish(drafts)
    }

    /// Adds rows to `decisions.csv`. It is read again, since the teacher may have saved it during
    /// the run. If the teacher never has, it is made afresh with those who wait first.
    fn update_decisions(&mut self, file: &Path) -> Result<(), GradeError> {
        let state = &mut self.folder.state;
        let is_untouched = |found| state.blank_decisions == Some(found);
        let is_blank = !file.exists() || fingerprint::of_file(file).is_ok_and(is_untouched);
        let max = self.class.terms.policy.max;
        let old = Decisions::read(file, is_blank, &self.class.roster.students, max, &state.ledger)?;
        let new = old.updated(|index| self.parts.is_waiting(index));
        state.blank_decisions = is_blank.then(|| fingerprint::of(&new));
        self.folder.replace(decisions::FILE, &new)
    }
}

/// Everyone who handed in or has a decision. A file that is picked for one member of a group counts
/// for the others too, unless they have their own.
fn jobs(dossiers: &[Dossier]) -> Vec<Job> {
    let mut jobs: BTreeMap<_, Vec<usize>> = BTreeMap::new();
    for (index, dossier) in dossiers.iter().enumerate().filter(|(_, it)| it.is_expected()) {
        let hand_in = dossier.student.hand_in;
        let group = dossiers.iter().filter(|other| other.student.hand_in == hand_in);
        let file = [dossier].into_iter().chain(group).find_map(|it| it.decision()?.file.clone());
        jobs.entry((hand_in, file)).or_default().push(index);
    }
    jobs.into_iter().collect()
}
