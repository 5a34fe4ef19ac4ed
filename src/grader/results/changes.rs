//! Lists in the summary what has changed since the class was last graded.

use std::collections::BTreeMap;

use super::record::{ScaledMark, StudentRecord, Work};
use crate::grader::report::StudentResult;
use crate::grader::report::summary::{Priority, Summary};

pub fn list_options(
    before: &BTreeMap<String, String>,
    now: &BTreeMap<String, String>,
    summary: &mut Summary,
) {
    let shown = |values: Option<&String>| match values.map(String::as_str) {
        None => "not given".to_owned(),
        Some("") => "given".to_owned(),
        Some(values) => values.to_owned(),
    };
    for name in before.keys().chain(now.keys()).filter(|&name| before.get(name) != now.get(name)) {
        let change = format!("was {}, now {}", shown(before.get(name)), shown(now.get(name)));
        summary.list(Priority::Change, "Options that have changed", &[name, &change]);
    }
}

/// Both marks are given on the gradebook's scale.
pub fn list_mark(before: &StudentRecord, now: &StudentResult, summary: &mut Summary) {
    let (earlier, scale) = (before.shown.mark, now.scale());
    let is_new_to_the_report = earlier.is_none() && before.shown.work == Work::Nothing;
    let is_the_same = earlier.map(|it| it.mark) == now.mark(earlier.map_or(scale, |it| it.max));
    if !is_new_to_the_report && !is_the_same {
        let rescaled = |ScaledMark { mark, max }| (mark / max * scale * 100.0).round() / 100.0;
        let [was, is] = [earlier.map(rescaled), now.mark(scale)]
            .map(|mark| mark.map_or("waiting".to_owned(), |mark| format!("{mark} of {scale}")));
        summary.list(
            Priority::Change,
            "Marks that have changed",
            &[&now.name(), &format!("was {was}, now {is}")],
        );
    }
}
