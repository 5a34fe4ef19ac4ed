use serde_json::{Map, Value, json};

use super::Standing;
use crate::grade::download::Student;
use crate::grade::mark::{Findings, Mistake};
use crate::grade::observe::Example;

pub fn row(standing: Standing) -> Vec<u8> {
    let Standing { grade, terms, student, decision } = standing;
    let automatic_mark = json!({ "automatic_mark": grade.out_of(terms.policy.max) });
    let decision = decision.map(|decision| joined([json!(decision), automatic_mark]));
    let student = student.map(|Student { name, id, group, .. }| {
        json!({ "student": name, "id": id, "group": group, "decision": decision })
    });
    crate::json::line(&joined([json!(student), program(standing)]))
}

fn program(standing: Standing) -> Value {
    let Standing { grade, terms, .. } = standing;
    let nothing = Findings::default();
    let findings = standing.findings().unwrap_or(&nothing);
    let rules = terms.rules().iter().map(|&rule| (rule.name(), standing.rule_result(rule)));
    let cases = terms.cases.iter().zip(&findings.verdicts).map(|(case, verdict)| {
        json!({ "name": case.name, "rule": case.rule.name(), "verdict": verdict })
    });
    let examples = findings.mistakes.iter().map(|mistake| &mistake.example);
    let worst = examples.min_by_key(|shown| (shown.seen.verdict(false), shown.case.input.len()));
    json!({
        "program": grade.label,
        "file": grade.record.chosen,
        "status": standing.status(),
        "reason": standing.reason(),
        "mark": standing.mark(),
        "max": terms.policy.max,
        "passed": findings.verdicts.iter().filter(|&&verdict| terms.policy.passes(verdict)).count(),
        "total": terms.cases.len(),
        "rules": Value::from_iter(rules.filter(|(_, result)| !result.is_empty())),
        "presentation": findings.notes(),
        "mistakes": Value::from_iter(findings.mistakes.iter().map(mistake)),
        "cases": Value::from_iter(cases),
        "shortest": worst.or(findings.flawed.as_ref()).filter(|_| !grade.is_full()).map(example),
    })
}

fn mistake(mistake: &Mistake) -> Value {
    let rules = Value::from_iter(mistake.rules.iter().map(|rule| rule.name()));
    let about = json!({ "id": mistake.id, "rule": rules[0], "rules": rules, "text": mistake.text });
    joined([about, example(&mistake.example)])
}

fn example(Example { case, seen }: &Example) -> Value {
    let [playlist, expected, got] =
        [&case.input, &case.expected, &seen.output].map(|bytes| String::from_utf8_lossy(bytes));
    json!({ "playlist": playlist, "expected": expected, "got": got })
}

/// One object with the keys of both. A null adds none.
fn joined(objects: [Value; 2]) -> Value {
    objects.iter().filter_map(Value::as_object).flat_map(Map::clone).collect()
}
