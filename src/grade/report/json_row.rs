//! One line of JSON for each program.

use std::borrow::Cow;

use serde::{Serialize, Serializer};

use super::{reason, rule_result};
use crate::{
    grade::{
        Grade, Terms,
        download::Student,
        findings::{Example, Findings},
    },
    json,
};

#[derive(Serialize)]
struct Row<'a> {
    #[serde(flatten)]
    student: Option<StudentRow<'a>>,
    program: &'a str,
    status: &'a str,
    reason: Option<String>,
    mark: Option<f64>,
    max: f64,
    passed: usize,
    total: usize,
    #[serde(serialize_with = "as_map")]
    rules: Vec<(&'a str, &'a str)>,
    presentation: Vec<String>,
    mistakes: Vec<MistakeRow<'a>>,
    cases: Vec<CaseRow<'a>>,
    shortest: Option<ExampleRow<'a>>,
}

#[derive(Serialize)]
struct StudentRow<'a> {
    student: &'a str,
    id: Option<&'a str>,
}

#[derive(Serialize)]
struct MistakeRow<'a> {
    id: Option<&'a str>,
    rule: &'a str,
    text: &'a str,
    #[serde(flatten)]
    example: ExampleRow<'a>,
}

#[derive(Serialize)]
struct CaseRow<'a> {
    name: &'a str,
    rule: &'a str,
    verdict: &'a str,
}

#[derive(Serialize)]
struct ExampleRow<'a> {
    playlist: Cow<'a, str>,
    expected: Cow<'a, str>,
    got: Cow<'a, str>,
}

pub fn json(grade: &Grade, student: Option<&Student>, terms: &Terms) -> Vec<u8> {
    let nothing = Findings::default();
    let findings = grade.result.as_ref().map_or(&nothing, |marked| &marked.findings);
    let mistakes = findings.mistakes.iter().map(|mistake| MistakeRow {
        id: mistake.id.as_deref(),
        rule: mistake.rules[0].name(),
        text: &mistake.text,
        example: example_row(&mistake.example),
    });
    let cases = terms.cases.iter().zip(&findings.verdicts).map(|(case, verdict)| CaseRow {
        name: &case.name,
        rule: case.rule.name(),
        verdict: verdict.name(),
    });
    let examples = findings.mistakes.iter().map(|mistake| &mistake.example);
    let worst = examples.min_by_key(|shown| (shown.seen.verdict(false), shown.case.input.len()));
    let rules =
        terms.rules().iter().filter_map(|&rule| Some((rule.name(), rule_result(grade, rule)?)));
    json::line(&Row {
        student: student
            .map(|student| StudentRow { student: &student.name, id: student.id.as_deref() }),
        program: &grade.label,
        status: grade.status(),
        reason: reason(grade),
        mark: grade.out_of(terms.policy.max),
        max: terms.policy.max,
        passed: findings.verdicts.iter().filter(|&&verdict| terms.policy.passes(verdict)).count(),
        total: terms.cases.len(),
        rules: rules.collect(),
        presentation: findings.notes(),
        mistakes: mistakes.collect(),
        cases: cases.collect(),
        shortest: worst.or(findings.flawed.as_ref()).filter(|_| !grade.is_full()).map(example_row),
    })
}

fn example_row(Example { case, seen }: &Example) -> ExampleRow<'_> {
    let [playlist, expected, got] =
        [&case.input, &case.expected, &seen.output].map(|bytes| String::from_utf8_lossy(bytes));
    ExampleRow { playlist, expected, got }
}

fn as_map<S: Serializer>(pairs: &[(&str, &str)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(pairs.iter().copied())
}
