//! `.triqui/state.json`: what is remembered from one run to the next.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::record::Records;
use crate::grader::GradeError;

pub const FILE: &str = ".triqui/state.json";
const FORMAT: u32 = 3;
const ADVICE: &str = "Without it, your decisions could land on other work or replace later marks. \
    Put back a copy of it, or keep this folder as it is and name a new one with --out, where you \
    type again the decisions that still hold";

/// `R` is the students' records, whose form depends on the format.
#[derive(Serialize, Deserialize)]
pub struct State<R = Records> {
    #[serde(default = "first_format")]
    pub format: u32,
    /// The fingerprints that each result file may have. There are two while it is being replaced.
    pub files: BTreeMap<String, BTreeSet<String>>,
    /// Whether the results are those of a whole class.
    pub is_complete: bool,
    /// The fingerprint of `decisions.csv`, for as long as only triqui has written in it.
    pub blank_decisions: Option<String>,
    #[serde(rename = "history")]
    pub records: R,
    /// The options of the last run, each with its values.
    pub options: Option<BTreeMap<String, String>>,
}

/// The first format had no number.
fn first_format() -> u32 {
    1
}

#[derive(Deserialize)]
struct FormatNumber {
    #[serde(default = "first_format")]
    format: u32,
}

impl State {
    pub fn new() -> State {
        State {
            format: FORMAT,
            files: BTreeMap::new(),
            is_complete: false,
            blank_decisions: None,
            records: Records::new(),
            options: None,
        }
    }

    /// The state of the folder of results at `folder`. `upgrade` converts an earlier format's records.
    pub fn read<Old: for<'a> Deserialize<'a>>(
        folder: &Path,
        upgrade: impl FnOnce(&State<Old>) -> Result<Records, GradeError>,
    ) -> Result<State, GradeError> {
        let path = folder.join(FILE);
        let bytes = fs::read(&path).map_err(|error| match error.kind() {
            ErrorKind::NotFound => missing(folder),
            _ => GradeError::file(&path, error),
        })?;
        let damaged = |error| GradeError::file(&path, format!("it is damaged ({error}). {ADVICE}"));
        let FormatNumber { format } = serde_json::from_slice(&bytes).map_err(damaged)?;
        if format > FORMAT {
            return Err(GradeError::file(&path, "a newer triqui wrote it: upgrade this one"));
        } else if format == FORMAT {
            return serde_json::from_slice(&bytes).map_err(damaged);
        }
        let old: State<Old> = serde_json::from_slice(&bytes).map_err(damaged)?;
        let records = upgrade(&old)?;
        let State { files, is_complete, blank_decisions, options, .. } = old;
        Ok(State { format: FORMAT, files, is_complete, blank_decisions, records, options })
    }
}

pub fn missing(folder: &Path) -> GradeError {
    GradeError::file(&folder.join(FILE), format!("it is missing. {ADVICE}"))
}
