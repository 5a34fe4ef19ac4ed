//! Builds and runs the teacher's solution (`--reference`), whose outputs become the expected ones.

use std::path::Path;
use std::time::Duration;

use itertools::Itertools;

use super::cache::CachedRuns;
use super::program_runs::{ProgramRuns, SharedState};
use crate::grader::GradeError;
use crate::grader::build::{
    Builder, Conversion, Files, Limits, Source, entry_points, is_all_in_one_folder, is_code,
    missing_files, unreachable_paths, working_folders,
};
use crate::grader::download::{Submission, Unpacked};
use crate::grader::interface::{Case, Ending, Example, Run, RunError, Runs};
use crate::grader::run::{Program, Runner};
use crate::text::{listed, printable};

/// One check for randomness makes eight repeats, so each case of such a group is repeated twice.
const CASES_REPEATED_TOGETHER: usize = 4;
const DEPENDS_ON_ITS_FOLDER: &str = "its answers depend on the folder that it starts in: keep it \
    and its data files in one folder, and open them by their bare names";

pub struct Reference<'a> {
    pub path: &'a Path,
    pub runner: &'a Runner,
    pub limits: &'a Limits,
    pub timeout: Duration,
}

impl Reference<'_> {
    /// Its run on each case. Fails unless each ends well or with an answer, and can be repeated.
    pub fn outputs(&self, cases: &[&Case]) -> Result<Vec<Run>, GradeError> {
        let submission = Submission::at(self.path)?;
        let run =
            |conversion| self.runner.in_pool(|| self.build_and_run(&submission, cases, conversion));
        let outputs = run(Conversion::OnlyIfRefused).or_else(|error| match error {
            RunError::BuildFailed(_) => run(Conversion::Always),
            other => Err(other),
        });
        outputs.map_err(|error| {
            let problem = match error {
                RunError::BuildFailed(message) => {
                    format!("it does not build:\n{}", message.lines().map(printable).join("\n"))
                }
                other => printable(other.to_string()),
            };
            GradeError::file(self.path, problem)
        })
    }

    fn build_and_run(
        &self,
        submission: &Submission,
        cases: &[&Case],
        conversion: Conversion,
    ) -> Result<Vec<Run>, RunError> {
        let unpacked = Unpacked::unpack(submission, is_code).map_err(GradeError::new)?;
        let files = Files::read(&unpacked, conversion);
        let files = files.map_err(GradeError::scratch)?;
        let entry_points = entry_points(&files.sources);
        let entry = match &entry_points[..] {
            [entry] => entry,
            [] => return Err(GradeError::new("it is no program in a known language").into()),
            several => {
                let names = listed(several.iter().map(|entry| &entry.source.name), ", ");
                return Err(GradeError::new(format!("it has several programs: {names}")).into());
            }
        };
        self.check_has_its_files(&files, entry.source, &unpacked)?;
        let mut folders = working_folders(&files, entry.source);
        if is_all_in_one_folder(&files, entry.source) {
            folders.truncate(1);
        }
        let built = Builder::new(self.runner, self.limits).build(&files, entry, &folders)?;
        let results = built.programs.iter().map(|program| self.run(program, cases));
        let (mut answers, errors): (Vec<_>, Vec<_>) = results.partition_result();
        // It may fail in some working folders, but must not give two answers.
        answers.dedup_by(|a, b| a.iter().zip(b).all(|(a, b)| a.stdout == b.stdout));
        match (answers.pop(), errors.into_iter().next()) {
            (Some(only), _) if answers.is_empty() => Ok(only),
            (None, Some(error)) => Err(error),
            _ => Err(GradeError::new(DEPENDS_ON_ITS_FOLDER).into()),
        }
    }

    /// If it caught the error of a missing file, its error message would become the answer.
    fn check_has_its_files(
        &self,
        files: &Files,
        entry: &Source,
        unpacked: &Unpacked,
    ) -> Result<(), GradeError> {
        let mut missing = missing_files(files, entry, unpacked);
        let unreachable = unreachable_paths(files, self.limits);
        missing.extend(unreachable.into_iter().filter(|path| Path::new(path).is_file()));
        if missing.is_empty() {
            return Ok(());
        }
        Err(GradeError::new(format!(
            "it would run without {}, which it may need: put it and its data files in a folder of \
             their own, and give that folder as the reference",
            listed(missing, ", ")
        )))
    }

    fn run(&self, program: &Program, cases: &[&Case]) -> Result<Vec<Run>, RunError> {
        let session = self.runner.session(program.clone(), self.timeout);
        let launch = Box::new(|input: &[u8], request| Ok(session.run(input, request)?));
        let shared = SharedState { files: !self.limits.confined, ..SharedState::default() };
        outputs(&mut ProgramRuns::new(launch, CachedRuns::default(), shared, &|| ()), cases)
    }
}

fn outputs(runs: &mut dyn Runs, cases: &[&Case]) -> Result<Vec<Run>, RunError> {
    let inputs = cases.iter().map(|case| &case.input[..]).collect_vec();
    runs.prefetch(&inputs)?;
    let mut outputs = Vec::new();
    for case in cases {
        let run = runs.run(&case.input)?;
        let has_answered = matches!(run.ending, Ending::Status(_))
            && !run.has_crashed()
            && !run.stdout.trim_ascii().is_empty();
        if run.ending != Ending::Success && !has_answered {
            let errors = Example::of(case, &run).errors;
            let cause = errors.lines().last().map(|line| format!(": {line}")).unwrap_or_default();
            let problem = format!("on the case `{}` it {}{cause}", case.name, run.ending);
            return Err(GradeError::new(problem).into());
        }
        outputs.push(run);
    }
    if outputs.iter().all(|run| run.stdout.trim_ascii().is_empty()) {
        return Err(GradeError::new("it prints nothing for any case").into());
    }
    // An answer that depends on chance would cost every student, so each case is repeated.
    for some in inputs.chunks(CASES_REPEATED_TOGETHER) {
        runs.check_deterministic(some, &|first, again| first.stdout == again.stdout)?;
    }
    Ok(outputs)
}
