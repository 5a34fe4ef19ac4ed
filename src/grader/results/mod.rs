//! Marks a class, and writes or rewrites its folder of results. Two rules hold:
//!
//! 1. The state records what the published report shows, and never gets ahead of it. Only that can
//!    be confirmed, and a decision is about the submission that was shown when it was typed. Only a
//!    first run into a new folder can confirm what no report has shown.
//! 2. Nothing of the teacher's leaves the state without `--forget`.
//!
//! `reconcile` reads what the teacher has said, `ruling` settles each student's mark, `fragments`
//! writes the files, and `publish` puts them in place. Here, "run" means one `triqui grade`.

mod changes;
mod class;
mod decision_row;
mod decisions;
mod find_student;
mod folder;
mod fragments;
mod migration;
mod publish;
mod reconcile;
mod record;
mod ruling;
mod state;
#[cfg(test)]
mod tests;
mod uploads;

use std::collections::BTreeMap;
use std::io::Write;
use std::mem::take;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

pub use class::Class;
use decision_row::DecisionRow;
use decisions::{Decisions, NewRows};
use folder::{Draft, Folder};
use fragments::Fragments;
use itertools::Itertools;
use rayon::iter::{ParallelBridge, ParallelIterator};
use record::{Records, Shown, StudentRecord, Work, key};
use ruling::{Confirm, Found, Ruling};
use state::State;
use uploads::Upload;

use crate::grader::build::{Builder, Limits};
use crate::grader::mark::{AutomaticResult, Cache, Grader};
use crate::grader::report::StudentResult;
use crate::grader::report::summary::{Priority, Summary};
use crate::grader::run::{Runner, locked};
use crate::grader::{GradeError, fingerprint};
use crate::text::{self, counted};

const NO_UPLOAD: &str = "Not in feedback.zip, as Canvas would name it like a file of another kind: send it from feedback/";

/// A class while it is being marked. Throughout, a student is an index into the roster's.
pub struct Grading<'a> {
    class: &'a Class,
    folder: Folder,
    /// What each student has handed in.
    works: Vec<Work>,
    /// The records that go with the last report, and those that go with this one.
    before: Records,
    after: Records,
    /// The fingerprint of `decisions.csv` when it was read, to notice a save during the run.
    decisions_fingerprint: Option<String>,
    fragments: Fragments<'a>,
    pub summary: Summary,
}

/// What to mark. The members of a group share one.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Job {
    submission: Option<usize>,
    picked_file: Option<String>,
}

impl<'a> Grading<'a> {
    /// Fails if `grade` did not write the folder, a result was edited, a decision is invalid, or a
    /// mark or a decision would be lost.
    pub fn open(path: &Path, class: &'a Class) -> Result<Grading<'a>, GradeError> {
        let Class { roster, scheme, .. } = class;
        let read_state =
            || State::read(path, |old, format| migration::upgrade(old, format, path, class));
        let folder = Folder::open(path, read_state)?;
        let mut before = folder.state.records.clone();
        let decisions_fingerprint = fingerprint::of_file(&path.join(decisions::FILE)).ok();
        let absent = reconcile::reconcile(&mut before, path, class)?;

        let fingerprints =
            roster.submissions.iter().map(|submission| submission.fingerprint().hash).collect_vec();
        let work_of = |submission: usize| Work::Fingerprint(fingerprints[submission].clone());
        let works =
            roster.students.iter().map(|it| it.submission.map_or(Work::Nothing, work_of)).collect();
        let expected =
            (0..roster.students.len()).filter(|&index| gets_a_result(index, class, &before));
        let mut summary = Summary::new(roster, expected.count(), scheme.scoring.max);
        for title in absent {
            summary.list(Priority::Change, "In the last run, but not in this one", &[&title]);
        }
        for student in &roster.students {
            let submission = student.submission.map(|index| &roster.submissions[index]);
            if submission
                .is_some_and(|it| !it.feedback_names.is_empty() && Upload::of(it).is_none())
            {
                summary.list(Priority::Warning, NO_UPLOAD, &[&student.title()]);
            }
        }
        if let Some(options) = &folder.state.options {
            changes::list_options(options, &class.options, &mut summary);
        }
        let (after, fragments) =
            (with_nobody_marked(&before, class), Fragments::new(class, &folder)?);
        Ok(Grading {
            class,
            folder,
            works,
            before,
            after,
            decisions_fingerprint,
            fragments,
            summary,
        })
    }

    /// Marks everyone and writes the results. `progress` is called for each student.
    pub fn mark(
        self,
        runner: &Runner,
        limits: &Limits,
        progress: impl Fn() + Sync,
    ) -> Result<Summary, GradeError> {
        let Class { roster, scheme, .. } = self.class;
        let jobs = self.jobs();
        let cache = Cache::new(self.folder.path.join("cache"));
        let builder = Builder::new(runner, limits);
        let grader = Grader { scheme, runner, builder, cache: Some(&cache), progress: &|| () };
        let results = Mutex::new(self);
        let mark = |(job, students): (Job, Vec<usize>)| {
            runner.check_not_stopped()?;
            let automatic = match job.submission.map(|index| &roster.submissions[index]) {
                Some(submission) => grader.submission(submission, job.picked_file.as_deref())?,
                None => AutomaticResult::not_tried(String::new(), "nothing was handed in"),
            };
            for index in students {
                locked(&results).add(index, &automatic)?;
                progress();
            }
            Ok(())
        };
        let marked = runner.in_pool(|| jobs.into_iter().par_bridge().try_for_each(mark));
        let results = results.into_inner().unwrap_or_else(PoisonError::into_inner);
        results.finish(marked.err()).inspect(|_| cache.forget_unused())
    }

    /// Each job, with the students who get its result. A file that is picked for one member of a
    /// group counts for the others too, unless they have their own.
    fn jobs(&self) -> BTreeMap<Job, Vec<usize>> {
        let students = &self.class.roster.students;
        let picked_for = |index: usize| {
            let decision = self.before[key(&students[index])].decision(&self.works[index]);
            decision.ok().flatten()?.file.clone()
        };
        let mut jobs: BTreeMap<Job, Vec<usize>> = BTreeMap::new();
        for index in (0..students.len()).filter(|&it| gets_a_result(it, self.class, &self.before)) {
            let submission = students[index].submission;
            let mut group = students.iter().positions(|other| other.submission == submission);
            let picked_file = picked_for(index).or_else(|| group.find_map(picked_for));
            jobs.entry(Job { submission, picked_file }).or_default().push(index);
        }
        jobs
    }

    fn add(&mut self, index: usize, automatic: &AutomaticResult) -> Result<(), GradeError> {
        let Class { roster, scheme, confirms, .. } = self.class;
        let student = &roster.students[index];
        let before = &self.before[key(student)];
        let found = Found {
            work: &self.works[index],
            status: &automatic.status,
            row_match: &student.row_match,
            cell: student.row.as_ref().map(|row| &*row.mark),
            scale: student.scale(scheme.scoring.max),
        };
        let confirm = match (confirms, self.folder.is_new) {
            (false, _) => Confirm::None,
            (true, false) => Confirm::Shown,
            (true, true) => Confirm::All,
        };
        let Ruling { status, decision, to_write, record } =
            ruling::settle_mark(before, &found, confirm);
        let result = StudentResult {
            automatic,
            scheme,
            student: Some(student),
            status,
            decision: decision.as_ref(),
        };
        self.fragments.add(index, &result, to_write)?;
        self.summary.add(&result);
        changes::list_mark(before, &result, &mut self.summary);
        self.after.insert(key(student).clone(), record);
        // A first run saves its marks as it goes. Doing so at powers of two keeps the cost linear.
        if self.folder.is_new && self.fragments.count().is_power_of_two() {
            let drafts = self.fragments.marks_so_far(&self.folder)?;
            self.folder.prepare_to_replace(&drafts)?;
            self.folder.save_state()?;
            self.folder.replace_results(drafts)?;
        }
        Ok(())
    }

    /// Publishes the results, unless an `error` cut the run short and earlier ones are complete.
    fn finish(mut self, error: Option<GradeError>) -> Result<Summary, GradeError> {
        let contents = if error.is_some() && self.folder.state.is_complete {
            "still has the earlier results".to_owned()
        } else {
            self.publish(error.is_none())?;
            let all = counted(self.summary.expected, "student");
            format!("has the results of {} of {all}", self.fragments.count())
        };
        let Some(error) = error else { return Ok(self.summary) };
        Err(GradeError::new(format!("{error}; {} {contents}", text::name(&self.folder.path))))
    }

    fn publish(&mut self, is_complete: bool) -> Result<(), GradeError> {
        let file = self.folder.path.join(decisions::FILE);
        if fingerprint::of_file(&file).ok() != self.decisions_fingerprint {
            let title = "Changed while the class was being marked, so run this again";
            self.summary.list(Priority::Stale, title, &[decisions::FILE]);
        }
        let drafts = self.fragments.all_drafts(&self.folder, &self.summary)?;
        self.folder.prepare_to_replace(&drafts)?;
        self.add_rows_to_decisions(&file)?;
        self.folder.state.is_complete = is_complete;
        self.folder.state.options = Some(self.class.options.clone());
        let mut store = ReadyFolder { folder: &mut self.folder, drafts, class: self.class };
        publish::publish(&mut store, &self.before, take(&mut self.after))
    }

    /// The file is read again, since the teacher may have saved it during the run. One that they
    /// have never edited is written anew, so that it has those who wait at the top.
    fn add_rows_to_decisions(&mut self, file: &Path) -> Result<(), GradeError> {
        let has_a_hard_link = folder::has_a_hard_link(file);
        let is_untouched = |found| self.folder.state.blank_decisions == Some(found);
        let is_unedited = !file.exists()
            || !has_a_hard_link && fingerprint::of_file(file).is_ok_and(is_untouched);
        let old = if is_unedited {
            Decisions::blank(self.class)?
        } else {
            Decisions::read(file, self.class)?
        };
        let place = if has_a_hard_link { NewRows::AtTheEnd } else { NewRows::WaitingFirst };
        let new = old.updated(&self.before, place, |index| self.fragments.is_waiting(index));
        self.folder.state.blank_decisions = is_unedited.then(|| fingerprint::of(&new));
        self.folder.place(self.folder.draft(decisions::FILE, |file| file.write_all(&new))?)
    }
}

/// Whether the student has handed in, or has a decision.
fn gets_a_result(index: usize, class: &Class, records: &Records) -> bool {
    let student = &class.roster.students[index];
    student.submission.is_some() || records[key(student)].decided.is_some()
}

/// The records for a report that shows nobody's work.
fn with_nobody_marked(records: &Records, class: &Class) -> Records {
    let mut records = records.clone();
    records.values_mut().for_each(|record| record.shown = Shown::default());
    for student in &class.roster.students {
        let record: &mut StudentRecord = records.entry(key(student).clone()).or_default();
        record.shown.cell = student.row.as_ref().map(|row| row.mark.clone());
    }
    records
}

struct ReadyFolder<'a> {
    folder: &'a mut Folder,
    drafts: Vec<Draft>,
    class: &'a Class,
}

impl publish::Store for ReadyFolder<'_> {
    type Error = GradeError;

    fn save(&mut self, records: &Records) -> Result<(), GradeError> {
        self.folder.state.records = records.clone();
        self.folder.save_state()
    }

    fn replace_results(&mut self) -> Result<(), GradeError> {
        self.folder.replace_results(take(&mut self.drafts))
    }

    fn rows(&self) -> Vec<(String, DecisionRow)> {
        let decisions = Decisions::read(&self.folder.path.join(decisions::FILE), self.class);
        decisions.map(|decisions| decisions.rows()).unwrap_or_default()
    }
}
