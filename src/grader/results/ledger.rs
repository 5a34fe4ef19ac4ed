//! What earlier runs saw of each student.

use std::collections::{HashMap, HashSet};

use serde::{Deserialize, Serialize};

use super::decisions::comparable;
use crate::grader::download::Student;
use crate::grader::fingerprint;
use crate::grader::mark::Marking;
use crate::grader::report::{Decision, Outcome};

/// The key is the student's id, or the name if there is none.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Ledger(HashMap<String, Past>);

#[derive(Clone, Serialize, Deserialize)]
struct Past {
    title: String,
    /// The fingerprint of the submission.
    handed_in: String,
    max: f64,
    /// The fingerprints of the decision, and of the submission that it was about.
    decided: Option<(String, String)>,
    /// The fingerprint of the hand-in and the findings whose proposed mark the teacher confirmed.
    confirmed: Option<String>,
}

impl Ledger {
    /// The `max` that triqui last filled in for the student, to tell it from one that was typed.
    pub fn max_of(&self, student: &Student) -> Option<f64> {
        self.0.get(key(student)).map(|past| past.max)
    }

    /// Forgets all but `students`, and returns the titles of those forgotten.
    pub fn keep_only<'s>(&mut self, students: impl Iterator<Item = &'s Student>) -> Vec<String> {
        let kept: HashSet<&String> = students.map(key).collect();
        self.0.extract_if(|key, _| !kept.contains(key)).map(|(_, past)| past.title).collect()
    }

    /// Whether the teacher has confirmed the mark for this very hand-in and these findings.
    pub fn has_confirmed(&self, student: &Student, marking: &Marking) -> bool {
        self.0.get(key(student)).is_some_and(|past| past.confirmed == Some(findings_of(marking)))
    }

    /// Records this run, and tells whether the student's decision was about an earlier submission.
    pub fn record(&mut self, student: &Student, outcome: &Outcome) -> bool {
        let handed_in = outcome.marking.inventory.fingerprint.clone();
        let decided = outcome.decision.map(|Decision { file, mark, comment, .. }| {
            // A spreadsheet may spoil a comment's accents, which makes it no new decision.
            let comment = comment.as_deref().map(comparable);
            let decision = fingerprint::of(format!("{:?}", (file, mark, comment)));
            match self.0.remove(key(student)) {
                Some(Past { decided: Some(decided), .. }) if decided.0 == decision => decided,
                // A new decision is about what the teacher saw in the last run.
                Some(past) => (decision, past.handed_in),
                None => (decision, handed_in.clone()),
            }
        });
        let is_outdated = decided.as_ref().is_some_and(|(_, about)| *about != handed_in);
        let is_confirmed = outcome.standing.is_final() && !outcome.marking.standing.is_final();
        let confirmed = is_confirmed.then(|| findings_of(outcome.marking));
        let past =
            Past { title: student.title(), handed_in, max: outcome.scale(), decided, confirmed };
        self.0.insert(key(student).clone(), past);
        is_outdated
    }
}

fn findings_of(marking: &Marking) -> String {
    let found = marking.assessment().map(|it| (&it.earned, it.notes.is_empty()));
    fingerprint::of(crate::json::line(&(&marking.inventory.fingerprint, found)))
}

fn key(student: &Student) -> &String {
    student.id.as_ref().unwrap_or(&student.name)
}
