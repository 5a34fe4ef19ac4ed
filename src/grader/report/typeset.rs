//! Small pieces of text that several reports share.

use std::fmt::Display;

use itertools::Itertools;

use crate::render::{self, STRONG, styled};
use crate::text::printable;

/// To two decimal places at most.
pub fn points(number: f64) -> String {
    format!("{number:.2}").trim_end_matches('0').trim_end_matches('.').to_owned()
}

/// Lines that are safe to show. Tabs stay, since they line up code and what an error points at.
pub fn readable(text: &str) -> String {
    text.lines().map(|line| line.split('\t').map(printable).join("\t")).join("\n")
}

pub fn indented(lines: impl IntoIterator<Item = impl Display>) -> String {
    lines.into_iter().map(|line| format!("  {line}").trim_end().to_owned()).join("\n")
}

pub fn titled_table(title: &str, rows: impl IntoIterator<Item = Vec<String>>) -> String {
    format!("{}\n{}", styled(STRONG, title), indented(render::table(&Vec::from_iter(rows))))
}

/// A number for a cell, which is empty without one.
pub fn number_cell(number: Option<f64>) -> String {
    number.map(|number| number.to_string()).unwrap_or_default()
}
