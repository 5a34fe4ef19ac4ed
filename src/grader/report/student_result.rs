//! One student's result: the automatic result, and what the teacher has decided. Every report is
//! made from this alone. Under `triqui check` there is a program and no student.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::grader::download::Student;
use crate::grader::interface::{Assessment, Ending, Mistake, PresentationNote, Verdict};
use crate::grader::mark::{AutomaticResult, Findings, MarkStatus, Scheme};
use crate::text::{printable, shorten};

const REASON_CHARS: usize = 500;

/// What a teacher wrote for one student. It has a file, a mark or a comment at least.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Decision {
    pub file: Option<String>,
    pub mark: Option<f64>,
    /// What `mark` is out of.
    pub max: f64,
    pub comment: Option<String>,
}

impl Decision {
    /// The teacher's mark out of `max`. If that rescales it, it is rounded to two decimals.
    pub fn out_of(&self, max: f64) -> Option<f64> {
        let rescaled = |mark: f64| (mark / self.max * max * 100.0).round() / 100.0;
        self.mark.map(|mark| if max == self.max { mark } else { rescaled(mark).min(max) })
    }
}

pub struct StudentResult<'a> {
    pub automatic: &'a AutomaticResult,
    pub scheme: &'a Scheme,
    pub student: Option<&'a Student>,
    /// The automatic status, once the gradebook and the teacher's confirmations are taken into
    /// account.
    pub status: MarkStatus,
    pub decision: Option<&'a Decision>,
}

impl<'a> StudentResult<'a> {
    /// A program that is marked by itself, outside any class.
    pub fn alone(automatic: &'a AutomaticResult, scheme: &'a Scheme) -> StudentResult<'a> {
        StudentResult {
            automatic,
            scheme,
            student: None,
            status: automatic.status.clone(),
            decision: None,
        }
    }

    /// The mark that goes on record: the teacher's, or else triqui's if that is final.
    pub fn mark(&self, max: f64) -> Option<f64> {
        let decided = self.decision.and_then(|decision| decision.out_of(max));
        match self.status {
            MarkStatus::Final(mark) => decided.or(Some(mark.out_of(max))),
            _ => decided,
        }
    }

    /// The mark that waits to be confirmed, if there is one.
    pub fn proposed_mark(&self, max: f64) -> Option<f64> {
        match &self.status {
            MarkStatus::Proposed(proposal) if !self.has_teachers_mark() => {
                Some(proposal.shown_out_of(max))
            }
            _ => None,
        }
    }

    /// What the program earns, whether or not that is final.
    pub fn automatic_mark(&self, max: f64) -> Option<f64> {
        self.automatic.status.earned(max)
    }

    /// `--max`.
    pub fn max(&self) -> f64 {
        self.scheme.scoring.max
    }

    /// The gradebook's maximum, or else `--max`.
    pub fn scale(&self) -> f64 {
        self.student.map_or(self.max(), |student| student.scale(self.max()))
    }

    /// Whether the teacher gave the mark.
    pub fn has_teachers_mark(&self) -> bool {
        self.decision.is_some_and(|decision| decision.mark.is_some())
    }

    pub fn is_waiting(&self) -> bool {
        !self.has_teachers_mark() && !self.status.is_final()
    }

    pub fn status_word(&self) -> &'static str {
        match (&self.status, self.compiler_message()) {
            _ if self.has_teachers_mark() => "marked",
            (MarkStatus::Final(_) | MarkStatus::Proposed(_), Some(_)) => "build-failed",
            (MarkStatus::Final(_), None) => "marked",
            _ => "needs-review",
        }
    }

    /// Why the mark waits, or why it is 0 without any wrong answer, as after a failed build.
    pub fn reason(&self) -> Option<String> {
        let constant = self.mistakes().iter().find(|mistake| mistake.is_constant);
        match (&self.status, self.compiler_message(), constant) {
            (MarkStatus::NeedsDecision(reason), ..) => Some(reason.clone()),
            (_, Some(message), _) => Some(message.to_owned()),
            (_, _, Some(mistake)) => Some(format!("{}{}", mistake.text, cause_of(mistake))),
            (MarkStatus::Proposed(proposal), ..) => Some(proposal.reason.clone()),
            (MarkStatus::Final(_), ..) => None,
        }
    }

    /// Whether all that keeps the mark waiting is that no `--compare` was given.
    pub fn waits_only_for_compare_option(&self) -> bool {
        !self.has_teachers_mark()
            && matches!(&self.status, MarkStatus::Proposed(it) if it.waits_only_for_compare_option)
    }

    /// The verdict on each hidden case that was not exactly right.
    pub fn hidden_faults(&self) -> impl Iterator<Item = Verdict> {
        let verdicts = self.assessment().into_iter().flat_map(Assessment::verdicts);
        // Only a teacher's own cases can be hidden, and each of those is one criterion, in the same
        // order.
        let hidden = self.scheme.criteria().iter().zip(verdicts).filter(|(it, _)| it.is_hidden);
        hidden.map(|(_, verdict)| verdict).filter(|&verdict| verdict != Verdict::Ok)
    }

    /// Why the mark waits, as far as the student may know. They are told nothing of a hidden case,
    /// the gradebook or the teacher's decisions.
    pub fn reason_for_student(&self) -> Option<&str> {
        let has_hidden_cases = self.scheme.criteria().iter().any(|it| it.is_hidden);
        let quotes_a_hidden_case = has_hidden_cases && self.automatic.details.quotes_two_answers;
        match &self.automatic.status {
            MarkStatus::Final(_) => None,
            MarkStatus::NeedsDecision(_) if quotes_a_hidden_case => {
                Some("it gave two answers to one input")
            }
            MarkStatus::NeedsDecision(reason) => Some(reason),
            MarkStatus::Proposed(proposal) => {
                let could_reveal_a_hidden_case =
                    quotes_a_hidden_case || self.hidden_faults().next().is_some();
                (proposal.waits_only_for_compare_option || !could_reveal_a_hidden_case)
                    .then_some(&proposal.reason)
            }
        }
    }

    /// The reason's first line that names an error, or else its first line.
    pub fn short_reason(&self) -> Option<String> {
        let reason = self.reason()?;
        let lines = reason.lines().filter(|line| !line.trim().is_empty());
        Some(shorten(lines.find_or_first(|line| names_an_error(line))?.to_owned(), REASON_CHARS))
    }

    pub fn name(&self) -> String {
        self.student.map_or_else(|| printable(&self.automatic.label), Student::title)
    }

    pub fn assessment(&self) -> Option<&'a Assessment> {
        self.automatic.assessment()
    }

    pub fn compiler_message(&self) -> Option<&'a str> {
        match &self.automatic.findings {
            Some(Findings::BuildFailed(message)) => Some(message),
            _ => None,
        }
    }

    pub fn mistakes(&self) -> &'a [Mistake] {
        self.assessment().map_or(&[], |assessment| &assessment.mistakes)
    }

    pub fn notes(&self) -> &'a [PresentationNote] {
        self.assessment().map_or(&[], |assessment| &assessment.notes)
    }

    /// The first mistake that costs `rule`, with its number from 1.
    pub fn mistake_in(&self, rule: &str) -> Option<(usize, &'a Mistake)> {
        (1..).zip(self.mistakes()).find(|(_, mistake)| mistake.rules.contains(&rule))
    }

    /// `pass` or `fail`, or empty where the program could not be tried.
    pub fn rule_result(&self, rule: &str) -> &'static str {
        let passes = |assessment| {
            let mut scores = self.scheme.scores(assessment);
            scores.all(|score| score.is_earned || score.criterion.rule != rule)
        };
        match &self.automatic.findings {
            Some(Findings::Assessed(assessment)) if passes(assessment) => "pass",
            Some(_) => "fail",
            None => "",
        }
    }

    pub fn rule_results(&self) -> Vec<String> {
        self.scheme.rules().into_iter().map(|rule| self.rule_result(rule).to_owned()).collect()
    }
}

/// What ended the run that shows `mistake`, as a further sentence.
fn cause_of(Mistake { example, .. }: &Mistake) -> String {
    // Other lines of the error output may be harmless, as `cls: not found` is.
    match (&example.ending, example.errors.lines().rfind(|line| names_an_error(line))) {
        (Ending::Killed(signal), _) => format!(" It was ended by {signal}."),
        (Ending::Timeout, _) => " The limit is set by --timeout.".to_owned(),
        (_, Some(line)) => format!(" {line}"),
        (Ending::Status(code), None) => format!(" Its exit status is {code}."),
        (_, None) => String::new(),
    }
}

fn names_an_error(line: &str) -> bool {
    // An indented line only quotes the source.
    let is_indented = line.starts_with(char::is_whitespace);
    !is_indented && regex!("[Ee]rror|[Ee]xception|undefined reference").is_match(line)
}
