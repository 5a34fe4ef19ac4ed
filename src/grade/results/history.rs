//! What earlier runs saw of each student.

use std::collections::{HashMap, HashSet};

use serde::{Deserialize, Serialize};

use super::decisions::comparable;
use crate::grade::download::Student;
use crate::grade::fingerprint;
use crate::grade::report::{Decision, Standing};

/// The key is the student's id, or the name if there is none.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct History(HashMap<String, Past>);

#[derive(Clone, Serialize, Deserialize)]
struct Past {
    title: String,
    /// The fingerprint of the submission.
    handed_in: String,
    max: f64,
    /// The fingerprints of the decision, and of the submission that it was about.
    decided: Option<(String, String)>,
}

impl History {
    /// The `max` that triqui last filled in for the student, to tell it from one that was typed.
    pub fn max_of(&self, student: &Student) -> Option<f64> {
        self.0.get(key(student)).map(|past| past.max)
    }

    /// Forgets all but `students`, and returns the titles of those forgotten.
    pub fn keep_only<'s>(&mut self, students: impl Iterator<Item = &'s Student>) -> Vec<String> {
        let kept: HashSet<&String> = students.map(key).collect();
        self.0.extract_if(|key, _| !kept.contains(key)).map(|(_, past)| past.title).collect()
    }

    /// Records this run, and tells whether the student's decision was about an earlier submission.
    pub fn record(&mut self, student: &Student, standing: Standing) -> bool {
        let handed_in = standing.grade.record.fingerprint.clone();
        let decided = standing.decision.map(|Decision { file, mark, comment, .. }| {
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
        let past = Past { title: student.title(), handed_in, max: standing.scale(), decided };
        self.0.insert(key(student).clone(), past);
        is_outdated
    }
}

fn key(student: &Student) -> &String {
    student.id.as_ref().unwrap_or(&student.name)
}
