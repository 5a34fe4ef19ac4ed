//! Whether a mark is final, or waits for a teacher.
//!
//! A low mark may come from something other than the student's logic: a missing library, a slow
//! machine, or the wrong file. So a mark below full is final only if the program clearly works: it
//! passes most of the exercise, and fails the rest with plain wrong answers.

use std::collections::HashSet;

use super::scheme::{Mark, Scheme};
use crate::grader::interface::{Assessment, Ending, Verdict};
use crate::text::{counted, excerpt, listed};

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
    pub waits_only_for_compare_option: bool,
}

impl Proposal {
    /// The mark to show. It must not go on record.
    pub fn shown_out_of(&self, max: f64) -> f64 {
        self.mark.out_of(max)
    }
}

impl MarkStatus {
    /// `other_possible_programs` names the other files of the submission that may be the real program.
    pub fn of(
        assessment: &Assessment,
        other_possible_programs: &[String],
        scheme: &Scheme,
    ) -> MarkStatus {
        let mark = scheme.mark(assessment);
        let mut reasons = Vec::new();
        if !mark.is_full() {
            reasons.extend(why_it_may_be_unfair(assessment, other_possible_programs, scheme));
        }
        reasons.extend(assessment.doubt.clone());
        let waits_only_for_compare_option =
            reasons.is_empty() && assessment.comparison_needed.is_some();
        reasons.extend(assessment.comparison_needed.map(why_a_comparison_is_needed));
        if reasons.is_empty() {
            return MarkStatus::Final(mark);
        }
        let reason = reasons.join("; and ");
        MarkStatus::Proposed(Proposal { mark, reason, waits_only_for_compare_option })
    }

    /// Turns a final mark into a proposed one, or gives a proposed one a further reason.
    pub fn doubted(self, reason: impl Into<String>) -> MarkStatus {
        let (mark, reason) = match self {
            MarkStatus::Final(mark) => (mark, reason.into()),
            MarkStatus::Proposed(proposal) => {
                (proposal.mark, format!("{}; and {}", reason.into(), proposal.reason))
            }
            MarkStatus::NeedsDecision(_) => return self,
        };
        MarkStatus::Proposed(Proposal { mark, reason, waits_only_for_compare_option: false })
    }

    /// Turns a proposed mark into a final one.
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
        "it has the right {name} but not the exact text: --compare {name} accepts that, and \
         --compare text fails it"
    )
}

/// Why a mark below full may be unfair to the student.
fn why_it_may_be_unfair(
    assessment: &Assessment,
    other_possible_programs: &[String],
    scheme: &Scheme,
) -> Option<String> {
    let noun = scheme.exercise.rubric().noun;
    let passed = assessment.earned.iter().filter(|&&is_earned| is_earned).count();
    let (all, skipped) = (assessment.earned.len(), assessment.skipped_cases());
    if !other_possible_programs.is_empty() {
        Some(format!(
            "the real program may be one that was not run: {}",
            listed(other_possible_programs, ", ")
        ))
    } else if skipped > 0 {
        let (limit, skipped) = (scheme.timeout.as_secs_f64(), counted(skipped, "case"));
        Some(format!("it took over {limit} s (see --timeout), so triqui did not run {skipped}"))
    } else if let Some(ending) = ending_only_of_failures(assessment).filter(|_| passed > 0) {
        Some(how_often_it_ends(ending, assessment))
    } else if let Some(text) = &assessment.unexpected_text {
        Some(format!(
            "on a failed case it prints `{}`, which may be an error message",
            excerpt(text)
        ))
    } else if passed == 0 {
        Some(format!("it passes no {noun}"))
    } else if 2 * passed <= all {
        Some(format!("it passes only {passed} of {}", counted(all, noun)))
    } else {
        None
    }
}

/// A way of ending, such as a crash, that some failing run has and no passing run has.
fn ending_only_of_failures(assessment: &Assessment) -> Option<&Ending> {
    let (passing, failing): (Vec<_>, Vec<_>) =
        assessment.cases.iter().partition(|case| case.verdict.is_right());
    let of_passing: HashSet<&Ending> = passing.iter().flat_map(|case| &case.ending).collect();
    let of_failing = failing.iter().flat_map(|case| &case.ending);
    // A mistake's example may be a shortened case, which is not among the others.
    let of_examples = assessment.mistakes.iter().map(|mistake| &mistake.example.ending);
    of_failing.chain(of_examples).find(|ending| !of_passing.contains(ending))
}

/// A reason such as "it crashes on 4 of 10 cases".
fn how_often_it_ends(ending: &Ending, assessment: &Assessment) -> String {
    let alike = assessment.cases.iter().filter(|case| case.ending.as_ref() == Some(ending));
    let cases = match alike.clone().count() {
        0 => "the short game in its feedback".to_owned(),
        count => format!("{count} of {}", counted(assessment.cases.len(), "case")),
    };
    let has_crashed = alike.clone().any(|case| case.verdict == Verdict::Crash);
    match ending {
        Ending::Status(_) if has_crashed => format!("it crashes on {cases}"),
        Ending::Status(_) | Ending::Success => {
            format!("it {ending} on {cases}, and on none that it passes")
        }
        _ => format!("it {ending} on {cases}"),
    }
}
