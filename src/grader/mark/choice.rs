//! Chooses which file of a submission is marked.
//!
//! Every file that could start a program is a [`Candidate`], and is tried on some cases. The one
//! that prints answers is marked. If several do and their marks differ, a teacher has to choose.

use std::path::PathBuf;

use itertools::Itertools;

use super::automatic_result::Findings;
use super::program_runs::ProgramRuns;
use super::scheme::{Mark, Scheme};
use super::status::MarkStatus;
use crate::grader::interface::RunError;
use crate::text::listed;

/// A file that could start a program, and what is known of it.
pub struct Candidate<'a> {
    pub name: String,
    pub runs: ProgramRuns<'a>,
    /// Where those runs are kept for the next `triqui grade`.
    pub cache_file: Option<PathBuf>,
    /// The names of the files that it imports. Those are no other programs.
    pub modules: Vec<String>,
    /// The parts of it that had to be left out, such as a notebook's magics.
    pub left_out: Vec<String>,
    role: Role,
    /// `None` until it has been assessed. The error says why it could not be.
    result: Option<Result<Findings, String>>,
}

/// What a trial has shown of a file. The likeliest to be the student's solution comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    /// It prints answers to the exercise, right or wrong.
    Answers,
    /// It fails or prints no answer. It may still be the solution, if this machine lacks what it
    /// needs.
    Unknown,
    /// It ends well and prints the same for every input, as a module or a greeting does.
    IgnoresInput,
}

pub struct Choice {
    pub status: MarkStatus,
    pub chosen: Option<Chosen>,
}

/// The candidate that was marked.
pub struct Chosen {
    pub index: usize,
    pub findings: Findings,
}

impl<'a> Candidate<'a> {
    pub fn new(name: String, runs: ProgramRuns<'a>, left_out: Vec<String>) -> Candidate<'a> {
        Candidate {
            name,
            runs,
            cache_file: None,
            modules: Vec::new(),
            left_out,
            role: Role::Unknown,
            result: None,
        }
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

    /// `None` until it has been assessed.
    fn mark(&self, scheme: &Scheme) -> Option<Mark> {
        let findings = self.result.as_ref()?.as_ref().ok()?;
        findings.assessment().map(|assessment| scheme.mark(assessment))
    }

    /// A clause such as `old.py gets 50 of 100`.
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

/// `starts` are one program, started in different folders. This takes out the one that earns the
/// most, since the student may have meant any of them.
pub fn take_best<'a>(starts: &mut Vec<Candidate<'a>>, scheme: &Scheme) -> Candidate<'a> {
    if starts.len() == 1 {
        return starts.remove(0);
    }
    for index in 0..starts.len() {
        let start = &mut starts[index];
        start.find_role(scheme);
        if start.gives_answers() {
            start.assess(scheme);
        }
        if start.mark(scheme).is_some_and(Mark::is_full) {
            return starts.remove(index);
        }
    }
    // One that could not be tried might have earned more.
    let untried = starts.iter().position(|start| matches!(start.result, Some(Err(_))));
    let earned = starts.iter().map(|start| start.mark(scheme).map(|mark| mark.out_of(100.0)));
    let most = earned.clone().flatten().reduce(f64::max);
    let best = earned.clone().position(|mark| mark == most);
    starts.remove(untried.or(best).unwrap_or(0))
}

/// `other_possible_programs` describes whatever else may be the student's solution, such as a file
/// in another language. Any of those keeps a mark below full from being final.
pub fn choose(
    candidates: &mut [Candidate],
    mut other_possible_programs: Vec<String>,
    scheme: &Scheme,
) -> Choice {
    for candidate in candidates.iter_mut() {
        candidate.find_role(scheme);
    }
    let likeliest = (0..candidates.len()).min_set_by_key(|&index| candidates[index].role);
    for &index in &likeliest {
        candidates[index].assess(scheme);
    }
    let no_choice = |reason| Choice { status: MarkStatus::NeedsDecision(reason), chosen: None };
    let chosen = match pick_if_marks_agree(candidates, &likeliest, scheme) {
        Ok(chosen) => chosen,
        Err(reason) => return no_choice(reason),
    };

    let candidate = &candidates[chosen.index];
    other_possible_programs.extend(candidate.left_out.clone());
    if candidate.gives_answers() {
        let unknown = candidates.iter().filter(|other| other.role == Role::Unknown);
        let unknown = unknown.filter(|other| !candidate.modules.contains(&other.name));
        other_possible_programs.extend(unknown.map(|other| other.described(scheme)));
    }
    let earns_anything = chosen.findings.assessment().is_some_and(|it| it.earned.contains(&true));
    if !candidate.gives_answers() && !earns_anything && !other_possible_programs.is_empty() {
        let (described, other_possible_programs) =
            (candidate.described(scheme), listed(other_possible_programs, ", "));
        return no_choice(format!(
            "{described}, and this could not be run: {other_possible_programs}"
        ));
    }
    let status = match &chosen.findings {
        Findings::Assessed(assessment) => {
            MarkStatus::of(assessment, &other_possible_programs, scheme)
        }
        Findings::BuildFailed(_) => MarkStatus::Final(Mark::ZERO).doubted("it does not build here"),
    };
    Choice { status, chosen: Some(chosen) }
}

/// One of the candidates at these `indices`. It fails unless they all earn the same. One that earns
/// nothing counts as the same as one that does not build.
fn pick_if_marks_agree(
    candidates: &[Candidate],
    indices: &[usize],
    scheme: &Scheme,
) -> Result<Chosen, String> {
    let mut assessed = Vec::new();
    for &index in indices {
        if let Some(result) = &candidates[index].result {
            assessed.push(Chosen { index, findings: result.clone()? });
        }
    }
    let are_equal = assessed
        .iter()
        .map(|one| one.findings.assessment().filter(|it| it.earned.contains(&true)))
        .map(|assessment| assessment.map(|it| (&it.earned, scheme.mark(it))))
        .all_equal();
    if !are_equal {
        let each = listed(indices.iter().map(|&index| candidates[index].described(scheme)), "; ");
        return Err(format!("there are several programs, and they differ: {each}"));
    }
    // A compiler's message helps more than the crash of a file that imports the broken one.
    let has_failed_to_build = |one: &Chosen| one.findings.assessment().is_none();
    assessed.into_iter().find_or_first(has_failed_to_build).ok_or_else(|| "no program".to_owned())
}
