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
    /// The marks that triqui has written for the student's row, oldest first.
    pub written: Vec<f64>,
    /// Each `max` that triqui has put in their row of `decisions.csv`, to tell it from a mark that
    /// is typed in the wrong column.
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
    /// They wait because of their row there, as when it has a mark of the teacher's.
    pub is_held_by_the_gradebook: bool,
    /// The report says that the row may not be theirs, or that their work is a draft.
    pub doubts_the_row: bool,
}

/// What a student has handed in.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Work {
    #[default]
    Nothing,
    Fingerprint(String),
    /// The report was being replaced, so it may have shown either of two submissions.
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
    /// The last mark in the gradebook that is known to be no later word of the teacher's. At first
    /// it is the one that the report was made with, or `None` if that had no gradebook.
    pub accepted_cell: Option<String>,
    /// The teacher has since given another mark in the gradebook. An older export does not undo that.
    pub is_superseded: bool,
    /// See [`Shown::doubts_the_row`].
    pub knew_of_the_doubt: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Confirmation {
    pub work: Work,
    pub score: ScaledMark,
    /// See [`Shown::doubts_the_row`].
    pub knew_of_the_doubt: bool,
}

/// Why a decision no longer holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WhyOutdated {
    #[error("your decision was about other work than they have now handed in")]
    OtherWork,
    #[error("their mark in the gradebook has changed since your decision")]
    Superseded,
}

pub fn key(student: &Student) -> &String {
    student.id.as_ref().unwrap_or(&student.name)
}

impl Decided {
    /// The gradebook may have the mark that it had before, the decided mark, or another that triqui
    /// has `written`. Any other supersedes the decision.
    ///
    /// Say the teacher typed 7 over a 1. Once the gradebook has had the 7, a 1 there is a new mark.
    fn note_gradebook_mark(&mut self, cell: &str, written: &[f64]) {
        let Some(own_mark) = self.row.decision.mark else { return };
        let is_uploaded = number(cell).is_some_and(|it| it == own_mark || written.contains(&it));
        let is_unchanged = self.accepted_cell.as_deref().is_some_and(|earlier| {
            earlier == cell || number(earlier).is_some_and(|it| number(cell) == Some(it))
        });
        if is_uploaded {
            self.accepted_cell = Some(cell.to_owned());
        } else if !is_unchanged {
            self.is_superseded = true;
        }
    }
}

impl StudentRecord {
    /// Takes the student's row of `decisions.csv`. A changed one is about what the report shows.
    pub fn note_decision_row(&mut self, row: Option<DecisionRow>) {
        if row.as_ref().is_some_and(|row| self.knows(row)) {
            return;
        }
        let earlier = self.decided.take().map(|decided| decided.row);
        self.decided = row.map(|row| Decided {
            row: row.with_the_scale_of(earlier.as_ref()),
            about: self.shown.work.clone(),
            accepted_cell: self.shown.cell.clone(),
            is_superseded: false,
            knew_of_the_doubt: self.shown.doubts_the_row,
        });
    }

    pub fn knows(&self, row: &DecisionRow) -> bool {
        self.decided.as_ref().is_some_and(|decided| row.is_a_copy_of(&decided.row))
    }

    /// Takes the student's mark in the gradebook.
    pub fn note_gradebook_mark(&mut self, cell: &str) {
        if cell.is_empty() {
            return;
        }
        if self.shown.cell.as_deref() != Some(cell) {
            self.forget_marks_written_before(cell);
        }
        if let Some(decided) = &mut self.decided {
            decided.note_gradebook_mark(cell, &self.written);
        }
    }

    /// Say triqui wrote 0 and then 5. Once the gradebook has 5, a later 0 there is the teacher's.
    /// Once it has a mark that triqui never wrote, any later one is.
    fn forget_marks_written_before(&mut self, cell: &str) {
        match self.written.iter().position(|&mark| number(cell) == Some(mark)) {
            Some(index) => self.written = self.written.split_off(index),
            None => self.written.clear(),
        }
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
