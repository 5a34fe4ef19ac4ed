//! The one rule for a final mark: the program was seen to work.

use super::scheme::{Mark, Scheme};
use crate::grader::interface::{Assessment, Ending, Verdict};
use crate::text::{counted, excerpt, listed};

/// How far triqui's own mark can be trusted.
#[derive(Clone)]
pub enum MarkStatus {
    Final(Mark),
    Proposed(Proposal),
    /// Nothing is proposed, for this reason. Only a teacher can give a mark.
    NeedsDecision(String),
}

/// A mark that counts only once a teacher has confirmed it.
#[derive(Clone)]
pub struct Proposal {
    mark: Mark,
    pub reason: String,
    /// It would be final if the teacher had said how outputs are compared.
    pub needs_only_a_comparison: bool,
}

impl Proposal {
    /// The mark to show. It must not go on record.
    pub fn shown_out_of(&self, max: f64) -> f64 {
        self.mark.out_of(max)
    }
}

impl MarkStatus {
    /// The standing of an assessed program. `not_run` names what else may be the program.
    pub fn of(assessment: &Assessment, not_run: &[String], scheme: &Scheme) -> MarkStatus {
        let mark = scheme.mark(assessment);
        let too_low = (!mark.is_full()).then(|| why_too_low(assessment, not_run, scheme)).flatten();
        let mut reasons = Vec::from_iter(too_low.into_iter().chain(assessment.doubt.clone()));
        let needs_only_a_comparison = reasons.is_empty();
        reasons.extend(assessment.comparison_needed.map(why_a_comparison_is_needed));
        match reasons.join("; and ") {
            reason if reason.is_empty() => MarkStatus::Final(mark),
            reason => MarkStatus::Proposed(Proposal { mark, reason, needs_only_a_comparison }),
        }
    }

    /// This standing, but at best proposed.
    pub fn doubted(self, reason: impl Into<String>) -> MarkStatus {
        match self {
            MarkStatus::Final(mark) => MarkStatus::Proposed(Proposal {
                mark,
                reason: reason.into(),
                needs_only_a_comparison: false,
            }),
            // This reason would else be lost among all those who wait for a comparison.
            MarkStatus::Proposed(proposal) if proposal.needs_only_a_comparison => {
                let reason = format!("{}; and {}", reason.into(), proposal.reason);
                MarkStatus::Final(proposal.mark).doubted(reason)
            }
            waiting => waiting,
        }
    }

    /// This standing once the teacher has confirmed whatever is proposed.
    pub fn confirmed(self) -> MarkStatus {
        match self {
            MarkStatus::Proposed(proposal) => MarkStatus::Final(proposal.mark),
            other => other,
        }
    }

    /// What the program earns out of `max`, whether or not that is final.
    pub fn earned(&self, max: f64) -> Option<f64> {
        match self {
            MarkStatus::Final(mark) | MarkStatus::Proposed(Proposal { mark, .. }) => {
                Some(mark.out_of(max))
            }
            MarkStatus::NeedsDecision(_) => None,
        }
    }

    pub fn is_final(&self) -> bool {
        matches!(self, MarkStatus::Final(_))
    }
}

fn why_a_comparison_is_needed(name: &str) -> String {
    format!(
        "it has the right {name} but not the exact text, and the exercise does not say which \
         counts (--compare {name} or --compare text)"
    )
}

/// Why a mark below full may be unfair to the student.
fn why_too_low(assessment: &Assessment, not_run: &[String], scheme: &Scheme) -> Option<String> {
    let noun = scheme.exercise.rubric().noun;
    let kept = assessment.earned.iter().filter(|&&is_earned| is_earned).count();
    let skipped = assessment.cases.iter().filter(|(it, _)| *it == Verdict::Skipped).count();
    if !not_run.is_empty() {
        Some(format!(
            "something else that may be the program was not run: {}",
            listed(not_run, ", ")
        ))
    } else if skipped > 0 {
        let (limit, skipped) = (scheme.timeout.as_secs_f64(), counted(skipped, "case"));
        Some(format!("it took over {limit} s (see --timeout), so triqui did not run {skipped}"))
    } else if let Some(ending) = strange_ending(assessment).filter(|_| kept > 0) {
        Some(format!("a run that fails {ending}, and no passing run does"))
    } else if let Some(text) = &assessment.unexpected_text {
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
