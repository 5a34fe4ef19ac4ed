//! What is remembered of each student: what the report shows, and what the teacher has said.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::decision_row::DecisionRow;
use crate::grader::download::Student;
use crate::grader::download::gradebook::number;
use crate::grader::report::Decision;

/// By the student's [`key`].
pub type Records = BTreeMap<String, StudentRecord>;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct StudentRecord {
    pub title: String,
    pub shown: Shown,
    pub decided: Option<Decided>,
    pub confirmations: Vec<Confirmation>,
    /// Every mark that triqui has written in the student's row of a gradebook.
    pub written: Vec<f64>,
    /// Every `max` that it has filled in for them in `decisions.csv`.
    pub scales: Vec<f64>,
}

/// What the published report shows of a student.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Shown {
    pub work: Work,
    pub mark: Option<ScaledMark>,
    pub proposed: Option<ScaledMark>,
    /// Their mark in the gradebook that the report was made with, as it is written there.
    pub cell: Option<String>,
}

/// What a student has handed in.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Work {
    #[default]
    Nothing,
    Fingerprint(String),
    /// The report was being replaced, so it may have shown either of two hand-ins.
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ScaledMark {
    pub mark: f64,
    pub max: f64,
}

/// A row of `decisions.csv`, with what the report showed when it was typed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Decided {
    pub row: DecisionRow,
    pub about: Work,
    /// The mark in the gradebook that it replaces. `None` until there has been a gradebook.
    pub replaces: Option<String>,
    /// The teacher has since given another mark in the gradebook. An older export does not undo that.
    pub is_superseded: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Confirmation {
    pub work: Work,
    pub score: ScaledMark,
}

/// Why a decision no longer holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WhyOutdated {
    #[error("what they handed in is not what the report showed when you decided")]
    OtherWork,
    #[error("their mark in the gradebook has changed since your decision")]
    Superseded,
}

pub fn key(student: &Student) -> &String {
    student.id.as_ref().unwrap_or(&student.name)
}

impl StudentRecord {
    /// Takes the student's row of `decisions.csv`. A changed one is about what the report shows.
    pub fn note_row(&mut self, row: Option<DecisionRow>) {
        let is_known = row.as_ref().is_some_and(|row| self.knows(row));
        if !is_known {
            self.decided = row.map(|row| Decided {
                row,
                about: self.shown.work.clone(),
                replaces: self.shown.cell.clone(),
                is_superseded: false,
            });
        }
    }

    pub fn knows(&self, row: &DecisionRow) -> bool {
        self.decided.as_ref().is_some_and(|decided| row.is_a_copy_of(&decided.row))
    }

    /// Takes the student's mark in the gradebook, which may be the teacher's later word.
    pub fn note_cell(&mut self, cell: &str) {
        let Some(decided) = &mut self.decided else { return };
        let Some(own_mark) = decided.row.decision.mark else { return };
        let replaced = decided.replaces.get_or_insert_with(|| cell.to_owned());
        let mut known = self.written.iter().copied().chain([own_mark]).chain(number(replaced));
        let is_known =
            cell.is_empty() || cell == replaced || known.any(|it| number(cell) == Some(it));
        decided.is_superseded |= !is_known;
    }

    /// The decision that holds for `work`, if one was typed.
    pub fn decision(&self, work: &Work) -> Result<Option<&Decision>, WhyOutdated> {
        match &self.decided {
            None => Ok(None),
            Some(decided) if decided.about != *work => Err(WhyOutdated::OtherWork),
            Some(decided) if decided.is_superseded => Err(WhyOutdated::Superseded),
            Some(decided) => Ok(Some(&decided.row.decision)),
        }
    }
}
