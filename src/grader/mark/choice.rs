//! Which of a hand-in's files is the program: the one that plays.

use itertools::Itertools;

use super::marking::Findings;
use super::repeats::ProgramRuns;
use super::standing::Standing;
use super::terms::{Mark, Terms};
use crate::grader::interface::Obstacle;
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
    Plays,
    /// It fails or answers nothing, which a right program may do here.
    Unknown,
    /// It ends well and prints the same for every input, as a module or a greeting does.
    Idles,
}

pub struct Choice {
    pub standing: Standing,
    /// The index of the candidate that was marked, and what was found of it.
    pub chosen: Option<(usize, Findings)>,
}

impl<'a> Candidate<'a> {
    pub fn new(name: String, runs: ProgramRuns<'a>, left_out: Vec<String>) -> Candidate<'a> {
        Candidate { name, runs, left_out, role: Role::Unknown, result: None }
    }

    pub fn plays(&self) -> bool {
        self.role == Role::Plays
    }

    pub fn has_failed_to_build(&self) -> bool {
        matches!(self.result, Some(Ok(Findings::BuildFailed(_))))
    }

    fn find_role(&mut self, terms: &Terms) {
        match terms.exercise.plays(&mut self.runs) {
            Ok(true) => self.role = Role::Plays,
            Ok(false) if self.runs.has_only_idled() && self.left_out.is_empty() => {
                self.role = Role::Idles;
            }
            Ok(false) => {}
            Err(obstacle) => self.result = Some(stopped_by(obstacle)),
        }
    }

    fn assess(&mut self, terms: &Terms) {
        self.result.get_or_insert_with(|| match self.runs.assessed_by(&*terms.exercise) {
            Ok(assessment) => Ok(Findings::Assessed(assessment.into())),
            Err(obstacle) => stopped_by(obstacle),
        });
    }

    /// Its name and what came of it.
    pub fn described(&self, terms: &Terms) -> String {
        let max = terms.policy.max;
        let outcome = match &self.result {
            Some(Ok(Findings::Assessed(assessment))) => {
                format!("gets {} of {max}", terms.mark(assessment).out_of(max))
            }
            Some(Ok(Findings::BuildFailed(_))) => "does not build".to_owned(),
            Some(Err(why)) => format!("could not be tried ({why})"),
            None if self.role == Role::Idles => "does the same for every input".to_owned(),
            None => "gives no answer".to_owned(),
        };
        format!("{} {outcome}", self.name)
    }
}

fn stopped_by(obstacle: Obstacle) -> Result<Findings, String> {
    match obstacle {
        Obstacle::BuildFailed(message) => Ok(Findings::BuildFailed(message)),
        other => Err(other.to_string()),
    }
}

/// Marks the candidate that plays, or says why a person must choose. `not_run` names the other
/// files that may be programs.
pub fn choose(candidates: &mut [Candidate], not_run: Vec<String>, terms: &Terms) -> Choice {
    candidates.iter_mut().for_each(|candidate| candidate.find_role(terms));
    let finalists = (0..candidates.len()).min_set_by_key(|&index| candidates[index].role);
    finalists.iter().for_each(|&index| candidates[index].assess(terms));
    let untried = |reason| Choice { standing: Standing::Undecided(reason), chosen: None };
    let (index, findings) = match agreed_findings(candidates, &finalists, terms) {
        Ok(agreed) => agreed,
        Err(reason) => return untried(reason),
    };

    let chosen = &candidates[index];
    let unknown = candidates.iter().filter(|other| chosen.plays() && other.role == Role::Unknown);
    let unknown = unknown.map(|other| other.described(terms));
    let not_run = not_run.into_iter().chain(chosen.left_out.clone()).chain(unknown).collect_vec();
    let earns_anything = findings.assessment().is_some_and(|it| it.earned.contains(&true));
    if !chosen.plays() && !earns_anything && !not_run.is_empty() {
        let (described, not_run) = (chosen.described(terms), listed(not_run, ", "));
        return untried(format!("{described}, and this could not be run: {not_run}"));
    }
    let standing = match &findings {
        Findings::Assessed(assessment) => Standing::of(assessment, &not_run, terms),
        Findings::BuildFailed(_) => Standing::Final(Mark::ZERO).doubted("it does not build here"),
    };
    Choice { standing, chosen: Some((index, findings)) }
}

/// One of the `finalists` with its findings, if they all earn the same.
fn agreed_findings(
    candidates: &[Candidate],
    finalists: &[usize],
    terms: &Terms,
) -> Result<(usize, Findings), String> {
    let results = finalists.iter().filter_map(|&at| Some((at, candidates[at].result.clone()?)));
    let all: Vec<(usize, Findings)> =
        results.map(|(at, it)| it.map(|it| (at, it))).try_collect()?;
    let earnings = all.iter().map(|(_, findings)| {
        let assessment = findings.assessment().filter(|it| it.earned.contains(&true))?;
        Some((&assessment.earned, terms.mark(assessment)))
    });
    if !{ earnings }.all_equal() {
        let each = listed(finalists.iter().map(|&at| candidates[at].described(terms)), "; ");
        return Err(format!("there are several programs, and they differ: {each}"));
    }
    // A compiler's message tells more than the crash of a file that imports the broken one.
    let telling = all.into_iter().find_or_first(|(_, findings)| findings.assessment().is_none());
    telling.ok_or_else(|| "no program".to_owned())
}
