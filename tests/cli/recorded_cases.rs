//! The cases in fixtures/cases: one for each kind of input.

use std::fs;

use predicates::{prelude::*, str::contains};
use serde::Deserialize;

use crate::support::{fixture, triqui};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Case {
    name: String,
    args: Vec<String>,
    stdin: String,
    encoding: Option<String>,
    stdout: String,
    /// Text that standard error must contain; without it, standard error must be empty.
    stderr: Option<String>,
    exit: i32,
}

fn run_all(file: &str) {
    for line in fs::read_to_string(fixture(file)).unwrap().lines() {
        let case: Case = serde_json::from_str(line).unwrap();
        let stdin = match case.encoding.as_deref() {
            None => case.stdin.into_bytes(),
            Some("utf-16-le") => case.stdin.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Some("cp1252") => case.stdin.chars().map(|c| u8::try_from(c).unwrap()).collect(),
            Some(other) => panic!("unknown encoding {other}"),
        };
        let args: Vec<&str> = case.args.iter().map(String::as_str).collect();
        let ran = triqui(&args, stdin).append_context("case", case.name);
        let ran = ran.stdout(case.stdout).code(case.exit);
        match case.stderr {
            Some(text) => ran.stderr(contains("triqui: ").and(contains(text))),
            None => ran.stderr(""),
        };
    }
}

#[test]
fn judge() {
    run_all("cases/judge.jsonl");
}

#[test]
fn grid() {
    run_all("cases/grid.jsonl");
}

#[test]
fn the_exercises_examples() {
    let read = |name: &str| fs::read(fixture(&format!("example-{name}"))).unwrap();
    for example in 1..=3 {
        let ran = triqui(&[], read(&format!("{example}.in")));
        ran.success().stdout(read(&format!("{example}.out"))).stderr("");
    }
    triqui(&["--wording", "example"], read("2.in")).stdout(read("2.example-wording.txt"));
}
