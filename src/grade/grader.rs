//! Joins the stages, for one program, one submission or a class.

use super::{
    Grade, GradeError, Program, Runner, Terms,
    build::{Builder, Limits},
    doubt::doubt,
    download::{Download, Student},
    examine::examine,
    observe::Observer,
    outcome::{Marked, Obstacle},
    parallel,
};

pub struct Grader<'a> {
    terms: &'a Terms,
    runner: &'a Runner,
    builder: Builder<'a>,
}

impl<'a> Grader<'a> {
    pub fn new(terms: &'a Terms, runner: &'a Runner, limits: Limits) -> Grader<'a> {
        Grader { terms, runner, builder: Builder::new(runner, limits, terms.timeout) }
    }

    /// Calls `progress` as each case ends.
    pub fn program(
        &self,
        label: String,
        program: &Program,
        progress: &(dyn Fn() + Sync),
    ) -> Result<Grade, GradeError> {
        Ok(Grade { label, result: Ok(self.mark(program, self.runner.jobs(), progress)?) })
    }

    /// Calls `progress` as each case ends. Only an interruption is an error.
    pub fn submission(
        &self,
        download: &Download,
        student: &Student,
        threads: usize,
        progress: &(dyn Fn() + Sync),
    ) -> Result<Grade, GradeError> {
        let result = download.unpack(student).map_err(Obstacle::review).and_then(|submission| {
            let built = self.builder.build(&submission)?;
            let marked = self.mark(&built.program, threads, progress).map_err(Obstacle::review)?;
            match doubt(&marked.findings, &submission, built.program.is_confined()) {
                Some(reason) => Err(Obstacle::review(reason)),
                None => Ok(marked),
            }
        });
        if result.is_err() {
            self.runner.check_not_stopped()?;
        }
        Ok(Grade { label: student.handed_in.clone(), result })
    }

    /// Calls `finished` with each student's index and grade, in the order they finish.
    pub fn class(
        &self,
        download: &Download,
        finished: impl Fn(usize, Grade) -> Result<(), GradeError> + Sync,
    ) -> Result<(), GradeError> {
        // The threads add up to about twice `jobs`, so no core idles while one student is built or
        // diagnosed.
        let jobs = self.runner.jobs();
        let at_once = jobs.min(download.students.len()).max(1);
        let threads = (jobs.saturating_mul(2) / at_once).min(jobs);
        let marked =
            parallel::map(download.students.iter().enumerate(), at_once, |(index, student)| {
                self.runner.check_not_stopped()?;
                finished(index, self.submission(download, student, threads, &|| ())?)
            });
        marked.map(drop)
    }

    fn mark(
        &self,
        program: &Program,
        threads: usize,
        progress: &(dyn Fn() + Sync),
    ) -> Result<Marked, GradeError> {
        let session = self.runner.session(program, self.terms.timeout);
        let mut observer =
            Observer::new(session, &self.terms.comparer, !program.is_confined(), threads, progress);
        let findings = examine(&mut observer, self.terms)?;
        Ok(Marked::new(findings, program.replay.clone(), self.terms))
    }
}
