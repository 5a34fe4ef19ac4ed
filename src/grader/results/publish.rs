//! The order in which results are published, so that a kill at any point is safe.

use super::decision_row::DecisionRow;
use super::record::{Records, Shown, StudentRecord, Work};

/// A folder of results that has new ones ready.
pub trait Store {
    type Error;

    fn save(&mut self, records: &Records) -> Result<(), Self::Error>;

    /// Replaces the report and the other results, one file at a time.
    fn replace_results(&mut self) -> Result<(), Self::Error>;

    /// The rows that are in `decisions.csv` now, each with its student's key.
    fn rows(&self) -> Vec<(String, DecisionRow)>;
}

/// `before` goes with the old results, and `after` with the new ones.
pub fn publish<S: Store>(
    store: &mut S,
    before: &Records,
    mut after: Records,
) -> Result<(), S::Error> {
    let mut during = Records::new();
    for (key, new) in &after {
        during.insert(
            key.clone(),
            record_during_the_swap(before.get(key).unwrap_or(&StudentRecord::default()), new),
        );
    }
    store.save(&during)?;
    store.replace_results()?;
    // A row that the teacher has saved meanwhile may have been typed from either report.
    for (key, row) in store.rows() {
        let mut record = during.get(&key).cloned().unwrap_or_default();
        record.note_decision_row(Some(row));
        after.entry(key).or_default().decided = record.decided;
    }
    store.save(&after)
}

/// A record that is safe whichever report is in place, and that has all that the teacher has said.
/// Only what both reports show can be confirmed or decided on. The rest is the old report's, which
/// can only make a student wait.
fn record_during_the_swap(old: &StudentRecord, new: &StudentRecord) -> StudentRecord {
    let is_the_same_work = old.shown.work == new.shown.work;
    let shown = Shown {
        work: if is_the_same_work { old.shown.work.clone() } else { Work::Unknown },
        proposed: old.shown.proposed.filter(|_| old.shown.proposed == new.shown.proposed),
        doubts_the_row: old.shown.doubts_the_row && new.shown.doubts_the_row,
        ..old.shown.clone()
    };
    StudentRecord { shown, written: old.written.clone(), ..new.clone() }
}
