//! Decides which mark, if any, goes on a student's record. It is a pure function of what the last
//! report showed, what the teacher typed, what this run found, and what is in the gradebook.

use super::record::{Confirmation, ScaledMark, Shown, StudentRecord, WhyOutdated, Work};
use crate::grader::download::RowMatch;
use crate::grader::download::gradebook::{is_an_excuse, number};
use crate::grader::mark::MarkStatus;
use crate::grader::report::Decision;

const HOW_TO_DECIDE_AGAIN: &str =
    "to decide again, change their row in decisions.csv, even just its comment";
const MISSING_WORK: &str = "the work that you decided on is in none of these downloads: give its \
    download too, or change their row in decisions.csv";

/// What this run has found of a student.
pub struct Found<'a> {
    pub work: &'a Work,
    /// The status of the automatic mark.
    pub status: &'a MarkStatus,
    pub row_match: &'a RowMatch,
    /// Their mark in the gradebook, as it is written. `None` if they have no row.
    pub cell: Option<&'a str>,
    /// What their mark is out of.
    pub scale: f64,
}

impl Found<'_> {
    fn doubts_the_row(&self) -> bool {
        !matches!(self.row_match, RowMatch::Certain)
    }
}

/// Which proposed marks the teacher confirms in this run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Confirm {
    None,
    Shown,
    /// There is no report yet, as in a new folder.
    All,
}

pub struct Ruling {
    pub status: MarkStatus,
    pub decision: Option<Decision>,
    /// What goes in the student's row of the gradebook.
    pub to_write: Option<f64>,
    /// The record, once a report shows this ruling.
    pub record: StudentRecord,
}

/// `record` has what was shown and what was typed. Call its `note_decision_row` and
/// `note_gradebook_mark` first.
pub fn settle_mark(record: &StudentRecord, found: &Found, confirm: Confirm) -> Ruling {
    let decision = record.decision(found.work).ok().flatten().cloned();
    // A mark goes in a row that has another name only if the report had warned of that.
    let knew_of_the_doubt = record.decided.as_ref().is_some_and(|it| it.knew_of_the_doubt);
    let has_the_wrong_row = matches!(found.row_match, RowMatch::Failed(_)) && found.cell.is_some();
    let decision = decision.filter(|_| knew_of_the_doubt || !has_the_wrong_row);
    let decided_mark = decision.as_ref().and_then(|decision| decision.out_of(found.scale));
    let mut status = found.status.clone();
    if let RowMatch::Doubtful(reason) = found.row_match {
        status = status.doubted(reason);
    }
    let mut record = record.clone();
    if decided_mark.is_none() {
        status = match why_it_needs_a_decision(&record, found) {
            Some(reason) => MarkStatus::NeedsDecision(with_what_was_found(reason, found)),
            None => confirmed(status, &mut record, found, confirm),
        };
    }

    let (mark, proposed) = match (decided_mark, &status) {
        (Some(mark), _) => (Some(mark), None),
        (None, MarkStatus::Final(mark)) => (Some(mark.out_of(found.scale)), None),
        (None, MarkStatus::Proposed(proposal)) => (None, Some(proposal.shown_out_of(found.scale))),
        (None, MarkStatus::NeedsDecision(_)) => (None, None),
    };
    let score = |mark| ScaledMark { mark, max: found.scale };
    record.shown = Shown {
        work: found.work.clone(),
        mark: mark.map(score),
        proposed: proposed.map(score),
        cell: found.cell.map(String::from),
        doubts_the_row: found.doubts_the_row(),
        is_held_by_the_gradebook: mark.is_none() && is_held_by_the_gradebook(&record, found),
    };
    // Only a typed mark replaces Canvas's `EX`, which excuses a student.
    let may_write_the_cell =
        found.cell.is_some_and(|cell| decided_mark.is_some() || !is_an_excuse(cell));
    let to_write = mark.filter(|_| may_write_the_cell);
    // A mark counts as triqui's only if it changes the cell. An equal one that is there already may
    // be the teacher's, and must not be overwritten later.
    if let Some(mark) = to_write
        && found.cell.and_then(number) != Some(mark)
    {
        record.written.retain(|&earlier| earlier != mark);
        record.written.push(mark);
    }
    Ruling { status, decision, to_write, record }
}

/// Why only a typed mark can settle this student, if that is so.
fn why_it_needs_a_decision(record: &StudentRecord, found: &Found) -> Option<String> {
    let has_a_decision = match record.decision(found.work) {
        Ok(decision) => decision.is_some(),
        Err(WhyOutdated::OtherWork) if *found.work == Work::Nothing => {
            return Some(MISSING_WORK.to_owned());
        }
        Err(why) => return Some(format!("{why}: {HOW_TO_DECIDE_AGAIN}")),
    };
    match found.row_match {
        // With no row, nothing can be overwritten. Even a comment shows that the teacher knows that
        // the submission matches no row.
        RowMatch::Failed(_) if found.cell.is_none() && has_a_decision => None,
        RowMatch::Failed(reason) => Some(reason.clone()),
        _ => teachers_own_mark(record, found)
            .map(|cell| format!("the gradebook has {cell}, which may be your own mark")),
    }
}

/// The mark in the gradebook, unless it is triqui's or is what the program earns.
fn teachers_own_mark<'a>(record: &StudentRecord, found: &Found<'a>) -> Option<&'a str> {
    let cell = found.cell.filter(|cell| !cell.is_empty() && !is_an_excuse(cell))?;
    let earned = found.status.earned(found.scale)?;
    let is_ours = number(cell).is_some_and(|it| it == earned || record.written.contains(&it));
    (!is_ours).then_some(cell)
}

fn is_held_by_the_gradebook(record: &StudentRecord, found: &Found) -> bool {
    found.doubts_the_row() || teachers_own_mark(record, found).is_some()
}

fn with_what_was_found(reason: String, found: &Found) -> String {
    match (found.status, found.status.earned(found.scale)) {
        _ if *found.work == Work::Nothing => reason,
        (MarkStatus::NeedsDecision(other), _) => format!("{reason}; and {other}"),
        (_, earned) => {
            format!("{reason}; the program earns {} of {}", earned.unwrap_or_default(), found.scale)
        }
    }
}

/// `status`, made final if the teacher has confirmed this mark for this work, or does so now.
fn confirmed(
    status: MarkStatus,
    record: &mut StudentRecord,
    found: &Found,
    confirm: Confirm,
) -> MarkStatus {
    let MarkStatus::Proposed(proposal) = &status else { return status };
    let covers_this_mark = |confirmation: &Confirmation| {
        let Confirmation { work, score, knew_of_the_doubt } = confirmation;
        work == found.work
            && proposal.shown_out_of(score.max) == score.mark
            && (*knew_of_the_doubt || !found.doubts_the_row())
    };
    if record.confirmations.iter().any(covers_this_mark) {
        return status.confirmed();
    }
    let confirmation = match confirm {
        Confirm::None => None,
        Confirm::Shown => record.shown.proposed.map(|score| Confirmation {
            work: record.shown.work.clone(),
            score,
            knew_of_the_doubt: record.shown.doubts_the_row,
        }),
        Confirm::All => Some(Confirmation {
            work: found.work.clone(),
            score: ScaledMark { mark: proposal.shown_out_of(found.scale), max: found.scale },
            knew_of_the_doubt: found.doubts_the_row(),
        }),
    };
    if let Some(confirmation) = confirmation.filter(covers_this_mark) {
        record.confirmations.push(confirmation);
        return status.confirmed();
    }
    status
}
