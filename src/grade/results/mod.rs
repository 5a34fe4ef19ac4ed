//! Marks a class, and writes or rewrites its folder of results.

mod decisions;
pub mod fingerprint;
mod folder;
pub mod new_folder;
mod outputs;

use std::{
    collections::{BTreeMap, HashMap},
    fs,
    io::Write,
    path::{Path, PathBuf},
    sync::{Mutex, PoisonError},
};

use decisions::{Decisions, History};
use folder::Folder;

use crate::{
    grade::{
        GradeError,
        download::{Download, Gradebook, Roster, Student},
        mark::{
            Grade, Grader, Obstacle, Terms, check_file,
            outcome::{Decision, Record},
        },
        observe::{Cache, Pace},
        report::{self, List, Standing, Summary, page},
        run::{Runner, locked, parallel},
    },
    text::{self, counted},
};

/// All that is known of a class before it is marked.
pub struct Class<'a> {
    pub download: &'a Download,
    pub roster: &'a Roster,
    pub gradebook: Option<&'a Gradebook>,
    pub terms: &'a Terms,
    /// For the page: what to call the class, and each option's name and value.
    pub title: String,
    pub options: Vec<(&'a str, String)>,
}

pub struct Results<'a> {
    class: &'a Class<'a>,
    folder: Folder,
    /// Those who handed in, and then those who did not.
    students: Vec<Student>,
    decisions: Vec<Option<Decision>>,
    /// The fingerprint of the file that they were read from.
    decisions_read: Option<String>,
    feedback_files: Vec<String>,
    /// The folder's history, with this run's students. It is saved along with their results.
    history: History,
    /// By student. The reports themselves wait on disk, so that memory stays flat.
    finished: BTreeMap<usize, Finished>,
    summary: Summary,
}

struct Finished {
    /// On the gradebook's scale.
    mark: Option<f64>,
    needs_a_look: bool,
}

/// One student's share of a result file.
#[derive(Clone, Copy, Debug)]
enum Part {
    Feedback,
    Json,
    Csv,
    Row,
    Look,
}

impl<'a> Results<'a> {
    /// Fails if the folder is another's, or if a result or a decision in it is in the way.
    pub fn open(path: &Path, class: &'a Class) -> Result<Results<'a>, GradeError> {
        let (folder, Class { download, roster, terms, .. }) = (Folder::open(path)?, class);
        let students = [&roster.students[..], &roster.absent].concat();
        let feedback_files = outputs::feedback_files(&students);
        folder.check_unedited(
            outputs::NAMES.into_iter().chain(feedback_files.iter().map(|name| &**name)),
        )?;
        let check = |student: &Student, file: &str| match student.hand_in {
            Some(index) => check_file(download, &roster.hand_ins[index], file),
            None => Err(format!("{} handed in no file", student.title())),
        };
        let file = path.join(decisions::FILE);
        let decisions_read = fingerprint::of_file(&file).ok();
        let decisions = Decisions::read(&file, None)?.of(&students, terms.policy.max, check);
        Ok(Results {
            decisions: decisions.map_err(|problem| GradeError::file(&file, problem))?,
            history: folder.state.history.clone(),
            finished: BTreeMap::new(),
            summary: Summary::of_roster(roster),
            class,
            folder,
            students,
            decisions_read,
            feedback_files,
        })
    }

    pub fn cache(&self) -> Cache {
        Cache::new(self.folder.path.join("cache"))
    }

    /// How many students will get a result.
    pub fn expected(&self) -> usize {
        self.jobs().iter().map(Vec::len).sum()
    }

    /// Marks everyone and writes the results. `progress` is called for each student.
    pub fn mark(
        self,
        grader: &Grader,
        runner: &Runner,
        progress: impl Fn() + Sync,
    ) -> Result<Summary, GradeError> {
        let (Class { download, roster, .. }, jobs) = (self.class, self.jobs());
        // The threads add up to about twice the runner's jobs, so no core idles while one student
        // is built or diagnosed.
        let at_once = runner.jobs().min(jobs.len()).max(1);
        let threads = (runner.jobs().saturating_mul(2) / at_once).min(runner.jobs());
        let pace = Pace { threads, progress: &|| () };
        let results = Mutex::new(self);
        let marked = parallel::map(jobs.iter(), at_once, |members| {
            runner.check_not_stopped()?;
            let (hand_in, file) = locked(&results).work_of(members[0]);
            let grade = match hand_in {
                Some(index) => {
                    grader.submission(download, &roster.hand_ins[index], file.as_deref(), pace)?
                }
                None => {
                    let result = Err(Obstacle::review("nothing was handed in"));
                    Grade { label: String::new(), result, record: Record::default() }
                }
            };
            members
                .iter()
                .try_for_each(|&index| locked(&results).add(index, &grade).map(|()| progress()))
        });
        results.into_inner().unwrap_or_else(PoisonError::into_inner).finish(marked.err())
    }

    /// The students who share a result: a group's members, unless another file is picked for one.
    fn jobs(&self) -> Vec<Vec<usize>> {
        let (mut jobs, mut places) = (Vec::<Vec<usize>>::new(), HashMap::new());
        for (index, student) in self.students.iter().enumerate() {
            if student.hand_in.is_some() || self.decisions[index].is_some() {
                let place = *places.entry(self.work_of(index)).or_insert(jobs.len());
                jobs.resize(jobs.len().max(place + 1), Vec::new());
                jobs[place].push(index);
            }
        }
        jobs
    }

    /// A student's hand-in, and the file that the teacher picked in it: for them, or else for
    /// another member of their group.
    fn work_of(&self, index: usize) -> (Option<usize>, Option<String>) {
        let hand_in = self.students[index].hand_in;
        let members = (0..self.students.len()).filter(|&at| self.students[at].hand_in == hand_in);
        let mut decisions = [index].into_iter().chain(members).flat_map(|at| &self.decisions[at]);
        (hand_in, decisions.find_map(|decision| decision.file.clone()))
    }

    fn add(&mut self, index: usize, grade: &Grade) -> Result<(), GradeError> {
        let (student, decision) = (&self.students[index], self.decisions[index].as_ref());
        let standing =
            Standing { grade, terms: self.class.terms, student: Some(student), decision };
        let look = page::look(standing);
        let finished =
            Finished { mark: standing.out_of(standing.scale()), needs_a_look: look.is_some() };
        let parts = [
            (Part::Feedback, report::plain(&report::feedback(standing)).into_bytes()),
            (Part::Json, report::json(standing)),
            (Part::Csv, report::csv_row(standing)),
            (Part::Row, page::row(student, Some(standing)).into_bytes()),
        ];
        for (part, content) in
            parts.into_iter().chain(look.map(|look| (Part::Look, look.into_bytes())))
        {
            fs::write(self.part(index, part), content)
                .map_err(|error| GradeError::file(&self.folder.path, error))?;
        }
        if self.history.note(student, standing.scale(), &grade.record.fingerprint, decision) {
            self.summary.list(List::HandedInAgain, [student.title()]);
        }
        self.summary.add(standing);
        self.finished.insert(index, finished);
        // A first run shows its marks as it goes, at intervals that keep the cost of that linear.
        if !self.folder.state.is_complete && self.finished.len().is_power_of_two() {
            self.folder.publish(self.marks_so_far()?)?;
        }
        Ok(())
    }

    fn part(&self, index: usize, part: Part) -> PathBuf {
        self.folder.drafts.join(format!("{index}.{part:?}"))
    }

    /// After an `error`, the results of a whole class are not given up for those of a part.
    fn finish(mut self, error: Option<GradeError>) -> Result<Summary, GradeError> {
        let (done, all) = (self.finished.len(), self.expected());
        let outcome = match &error {
            Some(_) if self.folder.state.is_complete => "still has the earlier results".to_owned(),
            _ => {
                self.publish_all(error.is_none())?;
                format!("has the results of {done} of {}", counted(all, "student"))
            }
        };
        let folder = text::name(&self.folder.path);
        error.map_or(Ok(self.summary), |error| {
            Err(GradeError::Unfinished(format!("{error}; {folder} {outcome}")))
        })
    }

    fn publish_all(&mut self, is_complete: bool) -> Result<(), GradeError> {
        let expected = self.jobs().into_iter().flatten().map(|index| &self.students[index]);
        for title in self.history.keep_only(expected) {
            self.summary.list(List::Gone, [title]);
        }
        if fingerprint::of_file(&self.folder.path.join(decisions::FILE)).ok() != self.decisions_read
        {
            self.summary.list(List::Unapplied, [decisions::FILE]);
        }
        let mut drafts = self.marks_so_far()?;
        drafts.extend(self.for_the_teacher()?);
        self.update_decisions()?;
        (self.folder.state.is_complete, self.folder.state.history) =
            (is_complete, std::mem::take(&mut self.history));
        self.folder.publish(drafts)
    }

    /// The file is read again, since the teacher may have saved it during the run.
    fn update_decisions(&mut self) -> Result<(), GradeError> {
        let (state, max) = (&self.folder.state, self.class.terms.policy.max);
        let old = Decisions::read(
            &self.folder.path.join(decisions::FILE),
            state.blank_decisions.as_ref(),
        )?;
        let handed_in = &self.students[..self.class.roster.students.len()];
        let needs_review = |index| self.finished.get(&index).is_some_and(|it| it.mark.is_none());
        let new = old.updated(handed_in, needs_review, max, &state.history);
        self.folder.state.blank_decisions = old.is_blank.then(|| fingerprint::of(&new));
        self.folder.place(self.folder.draft(decisions::FILE, |file| file.write_all(&new))?)
    }
}
