//! Reports for other programs: JSON, CSV and Gradescope.

use std::{
    borrow::Cow,
    io::{self, Write},
};

use serde::Serialize;

use super::{kinds_of_failure, pass_or_fail, student};
use crate::{grade::Grade, json::write_line, text::printable};

#[derive(Serialize)]
struct ProgramRow<'a> {
    program: &'a str,
    mark: f64,
    passed: usize,
    total: usize,
    cases: Vec<CaseRow<'a>>,
    shortest: Option<Shortest<'a>>,
}

#[derive(Serialize)]
struct CaseRow<'a> {
    name: &'a str,
    rule: &'a str,
    verdict: &'a str,
}

#[derive(Serialize)]
struct Shortest<'a> {
    playlist: Cow<'a, str>,
    expected: Cow<'a, str>,
    got: Cow<'a, str>,
}

pub fn json(out: &mut impl Write, grade: &Grade) -> io::Result<()> {
    let cases = grade.results.iter().map(|(case, verdict)| CaseRow {
        name: &case.name,
        rule: case.rule.name(),
        verdict: verdict.name(),
    });
    let row = ProgramRow {
        program: &grade.program.label,
        mark: grade.mark(),
        passed: grade.passed(),
        total: grade.results.len(),
        cases: cases.collect(),
        shortest: grade.shortest.as_ref().map(|failure| Shortest {
            playlist: String::from_utf8_lossy(&failure.case.input),
            expected: String::from_utf8_lossy(&failure.case.expected),
            got: String::from_utf8_lossy(&failure.attempt.output),
        }),
    };
    write_line(out, &row)
}

pub fn csv(out: &mut impl Write, grades: &[Grade]) -> io::Result<()> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    let rules = grades.first().map(Grade::by_rule).unwrap_or_default();
    writer
        .write_record(["program", "mark"].into_iter().chain(rules.iter().map(|rule| rule.name)))?;
    for grade in grades {
        let (program, mark) = (spreadsheet_text(&grade.program.label), grade.mark().to_string());
        let results = grade.by_rule().into_iter().map(|tally| pass_or_fail(&tally));
        writer.write_record([program, mark].into_iter().chain(results.map(String::from)))?;
    }
    out.write_all(&writer.into_inner().map_err(|error| error.into_error())?)
}

/// An apostrophe keeps a spreadsheet from reading text as a formula. One goes after each
/// semicolon too, since in many countries that is where a spreadsheet starts a new cell.
fn spreadsheet_text(text: &str) -> String {
    let guard = |part: &str| match part
        .trim_start_matches(|c: char| c.is_whitespace() || c == '"')
        .starts_with(['=', '+', '-', '@'])
    {
        true => format!("'{part}"),
        false => part.to_owned(),
    };
    printable(text).split(';').map(guard).collect::<Vec<_>>().join(";")
}

/// Gradescope shows output as HTML unless `output_format` stands beside it.
pub fn gradescope(out: &mut impl Write, grade: &Grade) -> io::Result<()> {
    let parts = grade.parts();
    let max_score = 100.0 / parts.len() as f64;
    let tests = parts.iter().map(|part| {
        let failures = if part.passes() { String::new() } else { format!(" ({})", kinds_of_failure(part)) };
        serde_json::json!({
            "name": printable(part.name),
            "score": if part.passes() { max_score } else { 0.0 },
            "max_score": max_score,
            "status": if part.passes() { "passed" } else { "failed" },
            "output": format!("{}\n{} of {} passed{failures}.", part.rule.sentence(), part.passed(), part.total),
            "output_format": "text",
            "visibility": "visible",
        })
    });
    let results = serde_json::json!({
        "score": grade.mark(),
        "output": anstream::adapter::strip_str(&student(grade)).to_string(),
        "output_format": "text",
        "tests": tests.collect::<Vec<_>>(),
    });
    write_line(out, &results)
}
