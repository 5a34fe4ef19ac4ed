//! Brings a folder of format 1 up to date.

use std::fs;

use serde::Deserialize;

use super::folder::Folder;
use super::ledger::key;
use super::parts::JSON;
use crate::grader::build::is_code;
use crate::grader::download::{Roster, Submission};

#[derive(Deserialize)]
struct OldResult {
    student: String,
    id: Option<String>,
    mark: Option<f64>,
    max: f64,
}

/// Format 1 had the marks only in its results, and knew a hand-in only by what could be unpacked.
pub fn from_format_1(folder: &mut Folder, roster: &Roster) {
    let ledger = &mut folder.state.ledger.0;
    let results = fs::read_to_string(folder.path.join(JSON)).unwrap_or_default();
    for result in results.lines().filter_map(|line| serde_json::from_str::<OldResult>(line).ok()) {
        if let Some(past) = ledger.get_mut(&result.id.unwrap_or(result.student)) {
            past.mark = result.mark.map(|mark| (mark, result.max));
        }
    }
    for student in &roster.students {
        let hand_in = student.hand_in.map(|index| &roster.hand_ins[index]);
        let (Some(past), Some(hand_in)) = (ledger.get_mut(key(student)), hand_in) else { continue };
        let unpacked = Submission::unpack(hand_in, is_code).ok();
        let old = unpacked.and_then(|it| it.fingerprint().ok()).unwrap_or_default();
        let about = past.decided.as_mut().map(|(_, about)| about);
        for stored in about.into_iter().chain([&mut past.handed_in]).filter(|it| **it == old) {
            *stored = hand_in.fingerprint();
        }
    }
}
