//! Whether a mark may go on a student's record.

use super::record::{Confirmation, Record, Score, Shown, Work};
use crate::grader::download::Proof;
use crate::grader::download::gradebook::{is_an_excuse, number};
use crate::grader::mark::Standing;
use crate::grader::report::Decision;

/// What this run has found of a student.
pub struct Found<'a> {
    pub work: &'a Work,
    /// The program's own standing.
    pub standing: &'a Standing,
    pub proof: &'a Proof,
    /// Their mark in the gradebook, as it is written. `None` if they have no row.
    pub cell: Option<&'a str>,
    /// What their mark is out of.
    pub scale: f64,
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
    pub standing: Standing,
    pub decision: Option<Decision>,
    /// What goes in the student's row of the gradebook.
    pub to_write: Option<f64>,
    /// The record, once a report shows this ruling.
    pub record: Record,
}

/// `record` has what was shown and what was typed. It must have noted the row and the cell.
pub fn rule(record: &Record, found: &Found, confirm: Confirm) -> Ruling {
    let decision = record.decision(found.work).ok().flatten().cloned();
    let decided_mark = decision.as_ref().and_then(|decision| decision.out_of(found.scale));
    let mut standing = found.standing.clone();
    if let Proof::Partial(reason) = found.proof {
        standing = standing.doubted(reason);
    }
    let mut record = record.clone();
    if decided_mark.is_none() {
        standing = match why_it_needs_a_decision(&record, found) {
            Some(reason) => Standing::Undecided(with_what_was_found(reason, found)),
            None => confirmed(standing, &mut record, found, confirm),
        };
    }

    let earned = standing.earned(found.scale).filter(|_| decided_mark.is_none());
    let mark = decided_mark.or(earned.filter(|_| standing.is_final()));
    let score = |mark| Score { mark, max: found.scale };
    record.shown = Shown {
        work: found.work.clone(),
        mark: mark.map(score),
        proposed: earned.filter(|_| !standing.is_final()).map(score),
        cell: found.cell.map(String::from),
    };
    // Only a typed mark replaces an excuse.
    let has_a_place = found.cell.is_some_and(|cell| decided_mark.is_some() || !is_an_excuse(cell));
    let to_write = mark.filter(|_| has_a_place);
    // A mark that is there already may be the teacher's own.
    if let Some(mark) = to_write
        && found.cell.and_then(number) != Some(mark)
        && !record.written.contains(&mark)
    {
        record.written.push(mark);
    }
    Ruling { standing, decision, to_write, record }
}

/// Why only a typed mark can settle this student, if that is so.
fn why_it_needs_a_decision(record: &Record, found: &Found) -> Option<String> {
    let has_a_decision = match record.decision(found.work) {
        Ok(decision) => decision.is_some(),
        Err(lapse) => {
            return Some(format!(
                "{lapse}: change their row in decisions.csv, if only its comment"
            ));
        }
    };
    match (found.proof, found.cell) {
        // With no row there is no cell to guard, so any decision shows that the teacher knows.
        (Proof::Lacking(_), None) if has_a_decision => None,
        (Proof::Lacking(reason), _) => Some(reason.clone()),
        (_, Some(cell)) if !cell.is_empty() && !is_an_excuse(cell) => {
            let earned = found.standing.earned(found.scale)?;
            let is_ours =
                number(cell).is_some_and(|it| it == earned || record.written.contains(&it));
            (!is_ours).then(|| format!("the gradebook has {cell}, which triqui did not write"))
        }
        _ => None,
    }
}

fn with_what_was_found(reason: String, found: &Found) -> String {
    match (found.standing, found.standing.earned(found.scale)) {
        (Standing::Undecided(other), _) => format!("{reason}; and {other}"),
        (_, earned) => {
            format!("{reason}; the program earns {} of {}", earned.unwrap_or_default(), found.scale)
        }
    }
}

/// `standing`, made final if the teacher has confirmed this mark for this work, or does so now.
fn confirmed(standing: Standing, record: &mut Record, found: &Found, confirm: Confirm) -> Standing {
    let Standing::Proposed(proposal) = &standing else { return standing };
    let is_this = |work: &Work, score: Score| {
        work == found.work && proposal.shown_out_of(score.max) == score.mark
    };
    if record.confirmations.iter().any(|earlier| is_this(&earlier.work, earlier.score)) {
        return standing.confirmed();
    }
    let was_shown = record.shown.proposed.is_some_and(|score| is_this(&record.shown.work, score));
    if confirm == Confirm::All || confirm == Confirm::Shown && was_shown {
        let score = Score { mark: proposal.shown_out_of(found.scale), max: found.scale };
        record.confirmations.push(Confirmation { work: found.work.clone(), score });
        return standing.confirmed();
    }
    standing
}
