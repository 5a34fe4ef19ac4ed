use serde_json::{Map, Value, json};

use super::outcome::Outcome;
use crate::encoding::text_of;
use crate::grader::download::Student;
use crate::grader::interface::{Example, Mistake};

pub fn row(outcome: &Outcome) -> Vec<u8> {
    let automatic_mark = json!({ "automatic_mark": outcome.automatic_mark(outcome.max()) });
    let decision = outcome.decision.map(|decision| joined([json!(decision), automatic_mark]));
    let student = outcome.student.map(|Student { name, id, group, .. }| {
        json!({ "student": name, "id": id, "group": group, "decision": decision })
    });
    crate::json::line(&joined([json!(student), program(outcome)]))
}

fn program(outcome: &Outcome) -> Value {
    let Outcome { marking, terms, .. } = outcome;
    let (assessment, all_cases) = (outcome.assessment(), &terms.exercise.rubric().cases);
    let verdicts = assessment.iter().flat_map(|it| &it.cases).map(|&(verdict, _)| verdict);
    let cases = all_cases.iter().zip(verdicts.clone());
    let cases =
        cases.map(|((name, rule), it)| json!({ "name": name, "rule": rule, "verdict": it }));
    let rules = terms.rules().into_iter().map(|rule| (rule, outcome.rule_result(rule)));
    let examples = outcome.mistakes().iter().map(|mistake| &mistake.example);
    let shortest = examples.min_by_key(|example| (example.has_crashed(), example.case.input.len()));
    let flawed =
        assessment.filter(|it| !terms.mark(it).is_full()).and_then(|it| it.presentation.as_ref());
    json!({
        "program": marking.label,
        "file": marking.inventory.chosen,
        "status": outcome.status(),
        "reason": outcome.reason(),
        "mark": outcome.mark(outcome.max()),
        "proposed_mark": outcome.proposed_mark(outcome.max()),
        "max": outcome.max(),
        "passed": verdicts.filter(|&verdict| terms.policy.passes(verdict)).count(),
        "total": all_cases.len(),
        "rules": Value::from_iter(rules.filter(|(_, result)| !result.is_empty())),
        "presentation": Value::from_iter(outcome.notes().iter().map(|note| &*note.text)),
        "mistakes": Value::from_iter(outcome.mistakes().iter().map(mistake)),
        "cases": Value::from_iter(cases),
        "shortest": shortest.or(flawed).map(example),
    })
}

fn mistake(Mistake { id, rules, text, example: shown, .. }: &Mistake) -> Value {
    joined([
        json!({ "id": id, "rule": rules.first(), "rules": rules, "text": text }),
        example(shown),
    ])
}

fn example(Example { case, output, .. }: &Example) -> Value {
    json!({ "playlist": text_of(&case.input), "expected": text_of(&case.expected), "got": output })
}

/// One object with the keys of both. A null adds none.
fn joined(objects: [Value; 2]) -> Value {
    objects.iter().filter_map(Value::as_object).flat_map(Map::clone).collect()
}
