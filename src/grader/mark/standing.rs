//! The one rule for a final mark: the program was seen to work.

use super::terms::{Mark, Terms};
use crate::grader::interface::{Assessment, Ending, Verdict};
use crate::text::{counted, excerpt, listed};

/// How far triqui's own mark can be trusted.
#[derive(Clone)]
pub enum Standing {
    Final(Mark),
    Proposed(Proposal),
    /// Nothing is proposed, for this reason. Only a teacher can give a mark.
    Undecided(String),
}

/// A mark that counts only once a teacher has confirmed it.
#[derive(Clone)]
pub struct Proposal {
    mark: Mark,
    pub reason: String,
}

impl Proposal {
    /// The mark to show. It must not go on record.
    pub fn shown_out_of(&self, max: f64) -> f64 {
        self.mark.out_of(max)
    }
}

impl Standing {
    /// The standing of an assessed program. `not_run` names what else may be the program.
    pub fn of(assessment: &Assessment, not_run: &[String], terms: &Terms) -> Standing {
        let mark = terms.mark(assessment);
        let too_low = (!mark.is_full()).then(|| why_too_low(assessment, not_run, terms)).flatten();
        let doubt = too_low.or_else(|| why_too_high(assessment));
        doubt.map_or(Standing::Final(mark), |reason| Standing::Final(mark).doubted(reason))
    }

    /// This standing, but at best proposed.
    pub fn doubted(self, reason: impl Into<String>) -> Standing {
        match self {
            Standing::Final(mark) => Standing::Proposed(Proposal { mark, reason: reason.into() }),
            waiting => waiting,
        }
    }

    /// This standing once the teacher has confirmed whatever is proposed.
    pub fn confirmed(self) -> Standing {
        match self {
            Standing::Proposed(proposal) => Standing::Final(proposal.mark),
            other => other,
        }
    }

    pub fn is_final(&self) -> bool {
        matches!(self, Standing::Final(_))
    }
}

/// Why the mark may be more than the program has earned.
fn why_too_high(assessment: &Assessment) -> Option<String> {
    let text = excerpt(assessment.missing_text.as_ref()?);
    Some(format!("it does not print `{text}`, which every case expects"))
}

/// Why a mark below full may be unfair to the student.
fn why_too_low(assessment: &Assessment, not_run: &[String], terms: &Terms) -> Option<String> {
    let noun = terms.exercise.rubric().noun;
    let kept = assessment.earned.iter().filter(|&&is_earned| is_earned).count();
    let skipped = assessment.cases.iter().filter(|(it, _)| *it == Verdict::Skipped).count();
    if !not_run.is_empty() {
        Some(format!(
            "something else that may be the program was not run: {}",
            listed(not_run, ", ")
        ))
    } else if skipped > 0 {
        let (limit, skipped) = (terms.timeout.as_secs_f64(), counted(skipped, "case"));
        Some(format!("it took over {limit} s (see --timeout), so triqui did not run {skipped}"))
    } else if let Some(ending) = strange_ending(assessment).filter(|_| kept > 0) {
        Some(format!("a run that fails {ending}, and no passing run does"))
    } else if let Some(text) = &assessment.strange_text {
        Some(format!("a run that fails prints `{}`, and no passing run does", excerpt(text)))
    } else {
        let all = assessment.earned.len();
        (2 * kept <= all).then(|| format!("it is right in only {kept} of {}", counted(all, noun)))
    }
}

/// How a failing run ended, if no passing run ended so.
fn strange_ending(assessment: &Assessment) -> Option<&Ending> {
    let endings = |are_right: bool| {
        let cases = assessment.cases.iter().filter(move |(it, _)| it.is_right() == are_right);
        cases.filter_map(|(_, ending)| ending.as_ref())
    };
    let usual: std::collections::HashSet<&Ending> = endings(true).collect();
    let examples = assessment.mistakes.iter().map(|mistake| &mistake.example.ending);
    endings(false).chain(examples).find(|ending| !usual.contains(ending))
}
