//! All that is known of a class before it is marked.

use std::collections::BTreeMap;

use crate::grader::download::{Gradebook, Roster};
use crate::grader::mark::Scheme;

pub struct Class {
    pub roster: Roster,
    pub gradebook: Option<Gradebook>,
    pub scheme: Scheme,
    /// Whether the teacher confirms the proposed marks.
    pub confirms: bool,
    /// Whether students who have marks, and are in no download now, may be dropped.
    pub forgets: bool,
    /// The options that were given, each with its values, to compare with the next run's.
    pub options: BTreeMap<String, String>,
    /// What the page calls the class.
    pub title: String,
    /// Each setting that made the marks, given or not, as the page shows it.
    pub settings: Vec<(&'static str, String)>,
}
