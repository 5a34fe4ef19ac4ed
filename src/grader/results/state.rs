//! `.triqui/state.json`: what is remembered from one run to the next.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::record::Records;
use crate::grader::GradeError;

pub const FILE: &str = ".triqui/state.json";
const FORMAT: u32 = 3;
const ADVICE: &str = "It records which work your decisions are about. If you have a backup from the \
    last run, restore it. Otherwise keep this folder as it is, name a new one with --out, and type \
    there the decisions that still hold";

#[derive(Default, Serialize, Deserialize)]
pub struct State {
    format: u32,
    /// The fingerprints that each result file may have. There are two while it is being replaced.
    pub files: BTreeMap<String, BTreeSet<String>>,
    /// Whether the results are those of a whole class.
    pub is_complete: bool,
    /// The fingerprint of `decisions.csv`, for as long as only triqui has written in it.
    pub blank_decisions: Option<String>,
    pub records: Records,
    /// The options of the last run, each with its values.
    pub options: Option<BTreeMap<String, String>>,
    /// Always empty. Without this key, version 0.2.0 would take the state for missing and replace
    /// it, where it should refuse a newer format.
    history: BTreeMap<String, ()>,
}

#[derive(Deserialize)]
struct FormatNumber {
    /// The first format had no number.
    format: Option<u32>,
}

impl State {
    pub fn new() -> State {
        State { format: FORMAT, ..State::default() }
    }

    /// The state of the folder of results at `folder`. `upgrade` converts one in an earlier format,
    /// whose number it is given.
    pub fn read<Old: DeserializeOwned>(
        folder: &Path,
        upgrade: impl FnOnce(Old, u32) -> Result<State, GradeError>,
    ) -> Result<State, GradeError> {
        let path = folder.join(FILE);
        let bytes = fs::read(&path).map_err(|error| match error.kind() {
            ErrorKind::NotFound => unusable(folder, "it is missing"),
            _ => GradeError::file(&path, error),
        })?;
        let damaged = |error| unusable(folder, &format!("it is damaged ({error})"));
        let FormatNumber { format } = serde_json::from_slice(&bytes).map_err(damaged)?;
        match format.unwrap_or(1) {
            FORMAT => serde_json::from_slice(&bytes).map_err(damaged),
            older @ ..FORMAT => upgrade(serde_json::from_slice(&bytes).map_err(damaged)?, older),
            _ => Err(GradeError::file(&path, "a newer triqui wrote it: upgrade this one")),
        }
    }
}

/// The error for a state that cannot be used, with advice that loses nothing.
pub fn unusable(folder: &Path, problem: &str) -> GradeError {
    GradeError::file(&folder.join(FILE), format!("{problem}. {ADVICE}"))
}
