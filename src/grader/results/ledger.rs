//! What earlier runs saw of each student, and what they did about it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::grader::download::Student;
use crate::grader::fingerprint;
use crate::grader::mark::Marking;
use crate::grader::report::Decision;

/// The key is the student's id, or the name if there is none.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Ledger(pub BTreeMap<String, Past>);

#[derive(Clone, Serialize, Deserialize)]
pub struct Past {
    pub title: String,
    /// The fingerprint of the hand-in. It is empty if there was none.
    pub handed_in: String,
    /// The student's scale, which triqui filled in under `max`.
    pub max: f64,
    /// The fingerprints of the decision, and of the hand-in that it was about.
    pub decided: Option<(String, String)>,
    /// The fingerprint of the hand-in and the findings whose proposed mark the teacher confirmed.
    pub confirmed: Option<String>,
    /// The mark, and the `--max` that it was out of.
    pub mark: Option<(f64, f64)>,
    /// Every mark that has been written in the student's row of a gradebook.
    #[serde(default)]
    pub written: Vec<f64>,
    /// What the gradebook had when the decision's mark first replaced it.
    pub overruled: Option<String>,
}

impl Ledger {
    pub fn past(&self, student: &Student) -> Option<&Past> {
        self.0.get(key(student))
    }

    pub fn max_of(&self, student: &Student) -> Option<f64> {
        self.past(student).map(|past| past.max)
    }

    pub fn has_decisions(&self) -> bool {
        self.0.values().any(|past| past.decided.is_some())
    }

    /// Whether an earlier run has read this very decision.
    pub fn knows(&self, student: &Student, decision: &Decision) -> bool {
        let decided = self.past(student).and_then(|past| past.decided.as_ref());
        decided.is_some_and(|(known, _)| *known == fingerprint_of(decision))
    }

    /// The fingerprints of `decision` and of the hand-in that it is about. A new one is about what
    /// the teacher saw in the last run, or with no last run about what is `handed_in` now.
    pub fn subject_of(
        &self,
        student: &Student,
        decision: &Decision,
        handed_in: &str,
    ) -> (String, String) {
        match self.past(student) {
            Some(Past { decided: Some(known), .. }) if self.knows(student, decision) => {
                known.clone()
            }
            past => {
                (fingerprint_of(decision), past.map_or(handed_in, |it| &it.handed_in).to_owned())
            }
        }
    }
}

pub fn key(student: &Student) -> &String {
    student.id.as_ref().unwrap_or(&student.name)
}

/// What a confirmation is about. Weights are no part of it, since they change no finding.
pub fn findings_of(marking: &Marking, handed_in: &str) -> String {
    let found = marking.assessment().map(|it| (&it.earned, it.notes.is_empty()));
    fingerprint::of(crate::json::line(&(handed_in, found)))
}

/// A spreadsheet may spoil a comment's case, accents and script, which makes it no new decision.
fn fingerprint_of(Decision { file, mark, comment, .. }: &Decision) -> String {
    let comment = comment.as_deref().map(|text| {
        let letters = text.nfd().filter(|&c| !is_combining_mark(c) && c != '\'');
        let plain = String::from_iter(letters.map(|c| if c.is_ascii() { c } else { '?' }));
        plain.trim().trim_start_matches('0').to_ascii_lowercase()
    });
    fingerprint::of(format!("{:?}", (file, mark, comment)))
}
