//! Which of a hand-in's files is the program: the one that plays.

use itertools::Itertools;

use super::automatic_result::Findings;
use super::repeats::ProgramRuns;
use super::scheme::{Mark, Scheme};
use super::status::MarkStatus;
use crate::grader::interface::RunError;
use crate::text::listed;

/// A file that could start a program, and what is known of it.
pub struct Candidate<'a> {
    pub name: String,
    pub runs: ProgramRuns<'a>,
    /// The parts of it that had to be left out, such as a notebook's magics.
    pub left_out: Vec<String>,
    role: Role,
    /// `None` until it has been assessed, or has failed to be.
    result: Option<Result<Findings, String>>,
}

/// The likeliest to be the program comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    Answers,
    /// It fails or answers nothing, which a right program may do here.
    Unknown,
    /// It ends well and prints the same for every input, as a module or a greeting does.
    IgnoresInput,
}

pub struct Choice {
    pub status: MarkStatus,
    /// The index of the candidate that was marked, and what was found of it.
    pub chosen: Option<(usize, Findings)>,
}

impl<'a> Candidate<'a> {
    pub fn new(name: String, runs: ProgramRuns<'a>, left_out: Vec<String>) -> Candidate<'a> {
        Candidate { name, runs, left_out, role: Role::Unknown, result: None }
    }

    pub fn gives_answers(&self) -> bool {
        self.role == Role::Answers
    }

    pub fn has_failed_to_build(&self) -> bool {
        matches!(self.result, Some(Ok(Findings::BuildFailed(_))))
    }

    fn find_role(&mut self, scheme: &Scheme) {
        match scheme.exercise.gives_answers(&mut self.runs) {
            Ok(true) => self.role = Role::Answers,
            Ok(false) if self.runs.has_ignored_its_input() && self.left_out.is_empty() => {
                self.role = Role::IgnoresInput;
            }
            Ok(false) => {}
            Err(error) => self.result = Some(stopped_by(error)),
        }
    }

    fn assess(&mut self, scheme: &Scheme) {
        self.result.get_or_insert_with(|| match self.runs.assessed_by(&*scheme.exercise) {
            Ok(assessment) => Ok(Findings::Assessed(assessment.into())),
            Err(error) => stopped_by(error),
        });
    }

    /// Its name and what came of it.
    pub fn described(&self, scheme: &Scheme) -> String {
        let max = scheme.scoring.max;
        let result = match &self.result {
            Some(Ok(Findings::Assessed(assessment))) => {
                format!("gets {} of {max}", scheme.mark(assessment).out_of(max))
            }
            Some(Ok(Findings::BuildFailed(_))) => "does not build".to_owned(),
            Some(Err(why)) => format!("could not be tried ({why})"),
            None if self.role == Role::IgnoresInput => "does the same for every input".to_owned(),
            None => "gives no answer".to_owned(),
        };
        format!("{} {result}", self.name)
    }
}

fn stopped_by(error: RunError) -> Result<Findings, String> {
    match error {
        RunError::BuildFailed(message) => Ok(Findings::BuildFailed(message)),
        other => Err(other.to_string()),
    }
}

/// Marks the candidate that plays, or says why a person must choose. `not_run` names the other
/// files that may be programs.
pub fn choose(candidates: &mut [Candidate], not_run: Vec<String>, scheme: &Scheme) -> Choice {
    candidates.iter_mut().for_each(|candidate| candidate.find_role(scheme));
    let likeliest = (0..candidates.len()).min_set_by_key(|&index| candidates[index].role);
    likeliest.iter().for_each(|&index| candidates[index].assess(scheme));
    let not_tried = |reason| Choice { status: MarkStatus::NeedsDecision(reason), chosen: None };
    let (index, findings) = match agreed_findings(candidates, &likeliest, scheme) {
        Ok(agreed) => agreed,
        Err(reason) => return not_tried(reason),
    };

    let chosen = &candidates[index];
    let unknown =
        candidates.iter().filter(|other| chosen.gives_answers() && other.role == Role::Unknown);
    let unknown = unknown.map(|other| other.described(scheme));
    let not_run = not_run.into_iter().chain(chosen.left_out.clone()).chain(unknown).collect_vec();
    let earns_anything = findings.assessment().is_some_and(|it| it.earned.contains(&true));
    if !chosen.gives_answers() && !earns_anything && !not_run.is_empty() {
        let (described, not_run) = (chosen.described(scheme), listed(not_run, ", "));
        return not_tried(format!("{described}, and this could not be run: {not_run}"));
    }
    let status = match &findings {
        Findings::Assessed(assessment) => MarkStatus::of(assessment, &not_run, scheme),
        Findings::BuildFailed(_) => MarkStatus::Final(Mark::ZERO).doubted("it does not build here"),
    };
    Choice { status, chosen: Some((index, findings)) }
}

/// One of the `likeliest` with its findings, if they all earn the same.
fn agreed_findings(
    candidates: &[Candidate],
    likeliest: &[usize],
    scheme: &Scheme,
) -> Result<(usize, Findings), String> {
    let results = likeliest.iter().filter_map(|&at| Some((at, candidates[at].result.clone()?)));
    let all: Vec<(usize, Findings)> =
        results.map(|(at, it)| it.map(|it| (at, it))).try_collect()?;
    let marks = all.iter().map(|(_, findings)| {
        let assessment = findings.assessment().filter(|it| it.earned.contains(&true))?;
        Some((&assessment.earned, scheme.mark(assessment)))
    });
    if !{ marks }.all_equal() {
        let each = listed(likeliest.iter().map(|&at| candidates[at].described(scheme)), "; ");
        return Err(format!("there are several programs, and they differ: {each}"));
    }
    // A compiler's message tells more than the crash of a file that imports the broken one.
    let most_telling =
        all.into_iter().find_or_first(|(_, findings)| findings.assessment().is_none());
    most_telling.ok_or_else(|| "no program".to_owned())
}
