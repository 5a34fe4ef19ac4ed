//! How fair the marks are: on the labelled class, and on mistakes that nobody chose.

use std::{collections::BTreeSet, fs, path::Path, process::Command};

use serde_json::Value;

use crate::{TRIQUI, measure::output};

/// A right solution. Each mutant has one of its tokens changed.
const SOLUTION: &str = "fixtures/class/s07/triqui.c";
const CHANGES: [(&str, &str); 9] = [
    (" == ", " != "),
    (" != ", " == "),
    (" < ", " <= "),
    (" && ", " || "),
    (" || ", " && "),
    ("0", "1"),
    ("1", "2"),
    ("2", "1"),
    ("'X'", "'O'"),
];

/// An index out of bounds stops a mutant, so that it does the same on every run.
const FLAGS: [&str; 3] = ["-w", "-fsanitize=bounds", "-fsanitize-undefined-trap-on-error"];

pub fn run(scratch: &Path, _baseline: &str) {
    class();
    mutants(scratch);
}

fn class() {
    let (mut wrong, mut as_labelled, mut named) = (0, 0, 0);
    for label in csv::Reader::from_path("fixtures/class.csv").unwrap().into_records() {
        let label = label.unwrap();
        if ["", "build"].contains(&&label[1]) {
            continue;
        }
        let report = report(&[&format!("fixtures/class/{}", &label[0])]);
        wrong += 1;
        as_labelled += usize::from(lost(&report) == label[1].split(' ').collect());
        named += usize::from(mistakes(&report).all(|mistake| mistake["id"].is_string()));
    }
    println!("{wrong} students with a mistake in logic");
    println!("  {as_labelled} lose the labelled rules, and {named} have every mistake named");
}

fn mutants(scratch: &Path) {
    let source = fs::read_to_string(SOLUTION).unwrap();
    let (file, binary) = (scratch.join("mutant.c"), scratch.join("mutant"));
    let mut reports = Vec::new();
    for (token, changed) in CHANGES {
        for (at, _) in source.match_indices(token) {
            fs::write(&file, [&source[..at], changed, &source[at + token.len()..]].concat())
                .unwrap();
            output(Command::new("cc").args(FLAGS).arg(&file).args(["-lm", "-o"]).arg(&binary));
            let command = ["--timeout", "0.5", "--", binary.to_str().unwrap()];
            reports
                .push([report(&command), report(&[&["--random", "200"], &command[..]].concat())]);
        }
    }
    let total = reports.len();
    reports.retain(|[_, more]| more["mark"] != 100.0);
    println!("{} of {total} mutants fail a case, with 200 random cases added", reports.len());
    let count = |what: &str, applies: &dyn Fn(&Value, &Value) -> bool| {
        println!("  {} {what}", reports.iter().filter(|[core, more]| applies(core, more)).count());
    };
    count("fail a case of the core suite", &|core, _| core["mark"] != 100.0);
    count("lose one rule", &|core, _| lost(core).len() == 1);
    count("have a mistake named", &|core, _| mistakes(core).any(|it| it["id"].is_string()));
    count("get a lower mark from more cases", &|core, more| lost(more).len() > lost(core).len());
    count("get a higher mark from more cases", &|core, more| lost(more).len() < lost(core).len());
}

fn report(args: &[&str]) -> Value {
    let ran = Command::new(TRIQUI).args(["check", "--format", "json"]).args(args).output().unwrap();
    serde_json::from_slice(&ran.stdout).unwrap()
}

fn lost(report: &Value) -> BTreeSet<&str> {
    let rules = report["rules"].as_object().unwrap().iter();
    rules.filter(|(_, result)| *result == "fail").map(|(rule, _)| &**rule).collect()
}

fn mistakes(report: &Value) -> impl Iterator<Item = &Value> {
    report["mistakes"].as_array().unwrap().iter()
}
