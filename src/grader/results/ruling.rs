//! Whether a mark may go on a student's record, given what the teacher has done.

use super::ledger::{Ledger, Past, findings_of};
use crate::grader::download::gradebook::number;
use crate::grader::download::{Proof, Student};
use crate::grader::mark::{Marking, Standing, Terms};
use crate::grader::report::{Decision, Outcome};

const OUTDATED: &str = "the student has handed in something else since your decision: change \
    their row in decisions.csv, if only its comment";
const REGRADED: &str = "their mark in the gradebook has changed since your decision: change their \
    row in decisions.csv, if only its comment";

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

    /// Whether the last run did not have this hand-in.
    pub fn is_new(&self) -> bool {
        self.past().is_none_or(|past| past.handed_in != self.handed_in)
    }

    /// The decision, unless something has happened since it was typed.
    pub fn decision(&self) -> Option<&Decision> {
        let (decision, _) = self.typed.as_ref()?;
        self.lapse().is_none().then_some(decision)
    }

    /// Why the decision no longer holds, if that is so.
    fn lapse(&self) -> Option<&'static str> {
        let (_, (_, about)) = self.typed.as_ref()?;
        if *about != self.handed_in {
            return Some(OUTDATED);
        }
        let (row, overruled) = (self.student.row.as_ref()?, self.overruled()?);
        let known = self.past()?.written.iter().copied().chain(number(overruled));
        let is_known = row.mark == *overruled || { known }.any(|mark| row.has_mark(mark));
        (!row.mark.is_empty() && !is_known).then_some(REGRADED)
    }

    /// What the gradebook had when this decision's mark first replaced it.
    fn overruled(&self) -> Option<&String> {
        let ((decision, subject), past) = (self.typed.as_ref()?, self.past()?);
        let is_in_force = decision.mark.is_some() && past.decided.as_ref() == Some(subject);
        past.overruled.as_ref().filter(|_| is_in_force)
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
        // A mark that is there already may be the teacher's own.
        let is_new = |&mark: &f64| !student.row.iter().any(|row| row.has_mark(mark));
        written.extend(mark_to_write(&outcome).filter(is_new).filter(|it| !written.contains(it)));
        let past = Past {
            title: student.title(),
            handed_in: self.handed_in.clone(),
            max: outcome.scale(),
            decided: self.typed.as_ref().map(|(_, subject)| subject.clone()),
            confirmed: findings.filter(|_| is_confirmed),
            mark: outcome.mark(outcome.max()).map(|mark| (mark, outcome.max())),
            written,
            overruled: self.overruled().or(student.row.as_ref().map(|row| &row.mark)).cloned(),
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
            _ if self.lapse().is_some() => self.lapse()?.to_owned(),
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
