//! Whether a mark may go on a student's record, given what the teacher has done.

use super::ledger::{Ledger, Past, findings_of};
use crate::grader::download::{Proof, Student};
use crate::grader::mark::{Marking, Standing, Terms};
use crate::grader::report::{Decision, Outcome};

const OUTDATED: &str = "the student has handed in something else since your decision: change \
    their row in decisions.csv, if only its comment";

/// A student, with what they handed in and what the teacher typed.
pub struct Dossier<'s> {
    pub student: &'s Student,
    /// The fingerprint of the hand-in. It is empty if there is none.
    handed_in: String,
    /// The decision, with its fingerprint and that of the hand-in that it is about.
    typed: Option<(Decision, (String, String))>,
    past: Option<Past>,
}

impl<'s> Dossier<'s> {
    pub fn new(
        student: &'s Student,
        handed_in: String,
        typed: Option<Decision>,
        ledger: &Ledger,
    ) -> Self {
        let typed = typed.map(|decision| {
            let subject = ledger.subject_of(student, &decision, &handed_in);
            (decision, subject)
        });
        Dossier { past: ledger.past(student).cloned(), student, handed_in, typed }
    }

    /// Whether the student gets a result.
    pub fn is_expected(&self) -> bool {
        self.student.hand_in.is_some() || self.typed.is_some()
    }

    /// The decision, if it is about what is handed in now.
    pub fn decision(&self) -> Option<&Decision> {
        let (decision, (_, about)) = self.typed.as_ref()?;
        (*about == self.handed_in).then_some(decision)
    }

    pub fn past(&self) -> Option<&Past> {
        self.past.as_ref()
    }

    /// The student's outcome, and what the next run should know of it.
    pub fn rule<'a>(
        &'a self,
        marking: &'a Marking,
        terms: &'a Terms,
        confirms: bool,
    ) -> (Outcome<'a>, Past) {
        let (student, decision) = (self.student, self.decision());
        let mut outcome =
            Outcome { student: Some(student), decision, ..Outcome::alone(marking, terms) };
        if let Proof::Partial(reason) = &student.proof {
            outcome.standing = outcome.standing.doubted(reason);
        }
        let findings = Some(findings_of(marking, &self.handed_in));
        let hold = self.hold(&outcome);
        let is_offered = hold.is_none() && outcome.proposed_mark(outcome.max()).is_some();
        let is_confirmed =
            confirms && is_offered || self.past().is_some_and(|past| past.confirmed == findings);
        outcome.standing = match hold {
            Some(reason) => Standing::Undecided(reason),
            None if is_confirmed => outcome.standing.confirmed(),
            None => outcome.standing,
        };

        let mut written = self.past().map(|past| past.written.clone()).unwrap_or_default();
        written.extend(mark_to_write(&outcome).filter(|mark| !written.contains(mark)));
        let past = Past {
            title: student.title(),
            handed_in: self.handed_in.clone(),
            max: outcome.scale(),
            decided: self.typed.as_ref().map(|(_, subject)| subject.clone()),
            confirmed: findings.filter(|_| is_confirmed),
            mark: outcome.mark(outcome.max()).map(|mark| (mark, outcome.max())),
            written,
        };
        (outcome, past)
    }

    /// Why only a typed decision can give this student a mark, if that is so.
    fn hold(&self, outcome: &Outcome) -> Option<String> {
        let (Student { row, proof, .. }, scale) = (self.student, outcome.scale());
        let earned = outcome.automatic_mark(scale);
        let written = self.past().into_iter().flat_map(|past| &past.written);
        let reason = match (proof, row) {
            _ if outcome.is_decided() => return None,
            _ if self.typed.is_some() && outcome.decision.is_none() => OUTDATED.to_owned(),
            // With no row there is no cell to guard, so any decision shows that the teacher knows.
            (Proof::Lacking(_), None) if outcome.decision.is_some() => return None,
            (Proof::Lacking(reason), _) => reason.clone(),
            (_, None) => return None,
            (_, Some(row)) if row.mark.is_empty() || row.is_excused() => return None,
            (_, Some(row)) if written.chain([&earned?]).any(|&mark| row.has_mark(mark)) => {
                return None;
            }
            (_, Some(row)) => format!("the gradebook has {}, which triqui did not write", row.mark),
        };
        Some(match &outcome.standing {
            Standing::Undecided(other) => format!("{reason}; and {other}"),
            _ => format!("{reason}; the program earns {} of {scale}", earned.unwrap_or_default()),
        })
    }
}

/// What goes in the student's row of the gradebook. Only a typed mark replaces an excuse.
pub fn mark_to_write(outcome: &Outcome) -> Option<f64> {
    let row = outcome.student?.row.as_ref()?;
    outcome.mark(row.maximum).filter(|_| outcome.is_decided() || !row.is_excused())
}
