//! Converts the state of a folder in format 1 or 2.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fs;
use std::path::Path;

use serde::Deserialize;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::class::Class;
use super::decision_row::DecisionRow;
use super::decisions::{self, Decisions};
use super::folder::JSON;
use super::record::{Confirmation, Decided, Records, ScaledMark, Shown, StudentRecord, Work, key};
use super::state::State;
use crate::grader::build::is_code;
use crate::grader::download::{Submission, Unpacked};
use crate::grader::report::Decision;
use crate::grader::{GradeError, fingerprint};

#[derive(Deserialize)]
pub struct OldState {
    files: BTreeMap<String, BTreeSet<String>>,
    is_complete: bool,
    blank_decisions: Option<String>,
    history: BTreeMap<String, OldRecord>,
    options: Option<BTreeMap<String, String>>,
}

#[derive(Deserialize)]
struct OldRecord {
    title: String,
    /// The fingerprint of the submission. It is empty if there was none.
    handed_in: String,
    max: f64,
    decided: Option<OldDecision>,
    /// A hash of the work and its findings. It was cleared when they changed, so if it is there, it
    /// is about `handed_in`.
    confirmed: Option<String>,
    mark: Option<ScaledMark>,
    #[serde(default)]
    written: Vec<f64>,
    /// The student's cell of the gradebook when their decision came into force, or else last time.
    overruled: Option<String>,
}

#[derive(Deserialize)]
struct OldDecision {
    fingerprint: String,
    about: String,
}

/// A line of `results.jsonl`, which alone had the proposed marks, and in format 1 any mark.
#[derive(Deserialize)]
struct OldResult {
    student: String,
    id: Option<String>,
    mark: Option<f64>,
    proposed_mark: Option<f64>,
    max: f64,
    decision: Option<OldDecisionResult>,
}

#[derive(Deserialize)]
struct OldDecisionResult {
    automatic_mark: Option<f64>,
}

pub fn upgrade(
    old: OldState,
    format: u32,
    folder: &Path,
    class: &Class,
) -> Result<State, GradeError> {
    let mut state = State::new();
    state.records = records(&old, format, folder, class)?;
    state.files = old.files;
    state.is_complete = old.is_complete;
    state.blank_decisions = old.blank_decisions;
    state.options = old.options;
    Ok(state)
}

fn records(
    state: &OldState,
    format: u32,
    folder: &Path,
    class: &Class,
) -> Result<Records, GradeError> {
    let file = folder.join(decisions::FILE);
    if !file.exists() && state.history.values().any(|old| old.decided.is_some()) {
        return Err(GradeError::file(&file, decisions::GONE));
    }
    let mut rows = HashMap::<String, DecisionRow>::from_iter(Decisions::read(&file, class)?.rows());
    let results = fs::read_to_string(folder.join(JSON)).unwrap_or_default();
    let results = results.lines().filter_map(|line| serde_json::from_str::<OldResult>(line).ok());
    let results: HashMap<String, OldResult> =
        results.map(|it| (it.id.clone().unwrap_or(it.student.clone()), it)).collect();
    // These formats saved the state first, so after a kill it may be ahead of the report.
    let was_published = state.files.values().all(|fingerprints| fingerprints.len() == 1);

    let mut records = Records::new();
    for (name, old) in &state.history {
        let student = class.roster.students.iter().find(|student| key(student) == name);
        let submission =
            student.and_then(|it| it.submission).map(|at| &class.roster.submissions[at]);
        let work = |stored: &str| match submission {
            Some(now) if format == 1 && fingerprint_in_format_1(now) == stored => {
                Work::Fingerprint(now.fingerprint().hash)
            }
            Some(now) if now.fingerprint_without_compiled_files().hash == stored => {
                Work::Fingerprint(now.fingerprint().hash)
            }
            _ if stored.is_empty() => Work::Nothing,
            _ => Work::Fingerprint(stored.to_owned()),
        };
        let result = results.get(name);
        let score = |mark: Option<f64>| Some(ScaledMark { mark: mark?, max: result?.max });
        let mark = old.mark.or(score(result.and_then(|it| it.mark)));
        // These formats did not record what the report doubted, so it is assumed of any gradebook.
        let knew_of_the_doubt = format == 1 || old.overruled.is_some();
        let shown = Shown {
            work: if was_published { work(&old.handed_in) } else { Work::Unknown },
            mark,
            proposed: score(result.and_then(|it| it.proposed_mark)),
            cell: old.overruled.clone(),
            is_held_by_the_gradebook: false,
            doubts_the_row: knew_of_the_doubt,
        };
        let decided = old.decided.as_ref().zip(rows.remove(name));
        let decided =
            decided.filter(|(stored, row)| stored.fingerprint == fingerprint_of(&row.decision));
        let automatic = score(result.and_then(|it| it.decision.as_ref()?.automatic_mark)).or(mark);
        let confirmed = old.confirmed.as_ref().and(automatic);
        // Format 1 kept no cells, and its decisions replaced whatever was in the gradebook.
        let cell_now = student.and_then(|it| it.row.as_ref()).map(|row| row.mark.clone());
        let accepted_cell = if format == 1 { cell_now } else { old.overruled.clone() };
        let record = StudentRecord {
            title: old.title.clone(),
            decided: decided.map(|(decided, row)| Decided {
                row,
                about: work(&decided.about),
                accepted_cell,
                is_superseded: false,
                knew_of_the_doubt,
            }),
            confirmations: Vec::from_iter(confirmed.map(|score| Confirmation {
                work: work(&old.handed_in),
                score,
                knew_of_the_doubt,
            })),
            written: old.written.clone(),
            scales: vec![old.max],
            shown,
        };
        records.insert(name.clone(), record);
    }
    Ok(records)
}

/// Format 1 hashed only what could be unpacked, and stored an empty text if nothing could.
fn fingerprint_in_format_1(submission: &Submission) -> String {
    let hash = || {
        let unpacked = Unpacked::unpack(submission, is_code).ok()?;
        let paths = unpacked.files.iter().map(|name| unpacked.folder.path().join(name));
        let contents: Vec<String> =
            paths.map(|path| fingerprint::of_file(&path).ok()).collect::<Option<_>>()?;
        Some(fingerprint::of(format!("{:?}", (unpacked.names(), contents))))
    };
    hash().unwrap_or_default()
}

/// These formats kept a hash of each decision, with its comment reduced to plain letters.
fn fingerprint_of(Decision { file, mark, comment, .. }: &Decision) -> String {
    let comment = comment.as_deref().map(|text| {
        let letters = text.nfd().filter(|&c| !is_combining_mark(c) && c != '\'');
        let plain = String::from_iter(letters.map(|c| if c.is_ascii() { c } else { '?' }));
        plain.trim().trim_start_matches('0').to_ascii_lowercase()
    });
    fingerprint::of(format!("{:?}", (file, mark, comment)))
}
