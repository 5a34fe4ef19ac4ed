//! One line of JSON for each program.

use std::borrow::Cow;

use serde::{Serialize, Serializer};

use super::Standing;
use crate::{
    grade::mark::{
        findings::{Example, Findings},
        outcome::Decision,
    },
    json,
};

#[derive(Serialize)]
struct Row<'a> {
    #[serde(flatten)]
    student: Option<StudentRow<'a>>,
    program: &'a str,
    file: Option<&'a str>,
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
    group: Option<&'a str>,
    decision: Option<DecisionRow<'a>>,
}

#[derive(Serialize)]
struct DecisionRow<'a> {
    #[serde(flatten)]
    decision: &'a Decision,
    automatic_mark: Option<f64>,
}

#[derive(Serialize)]
struct MistakeRow<'a> {
    id: Option<&'a str>,
    rule: &'a str,
    rules: Vec<&'a str>,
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

pub fn json(standing: Standing) -> Vec<u8> {
    let Standing { grade, terms, student, decision } = standing;
    let nothing = Findings::default();
    let findings = standing.findings().unwrap_or(&nothing);
    let mistakes = findings.mistakes.iter().map(|mistake| MistakeRow {
        id: mistake.id.as_deref(),
        rule: mistake.rules[0].name(),
        rules: mistake.rules.iter().map(|rule| rule.name()).collect(),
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
        terms.rules().iter().filter_map(|&rule| Some((rule.name(), standing.rule_result(rule)?)));
    let automatic_mark = grade.out_of(terms.policy.max);
    json::line(&Row {
        student: student.map(|student| StudentRow {
            student: &student.name,
            id: student.id.as_deref(),
            group: student.group.as_deref(),
            decision: decision.map(|decision| DecisionRow { decision, automatic_mark }),
        }),
        program: &grade.label,
        file: grade.record.chosen.as_deref(),
        status: standing.status(),
        reason: standing.reason(),
        mark: standing.mark(),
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
