//! One line of `results.jsonl`, or of `check --format json`.

use serde_json::{Map, Value, json};

use super::student_result::StudentResult;
use crate::encoding::text_of;
use crate::grader::download::Student;
use crate::grader::interface::{Assessment, Example, Mistake};

pub fn row(result: &StudentResult) -> Vec<u8> {
    let automatic_mark = json!({ "automatic_mark": result.automatic_mark(result.max()) });
    let decision = result.decision.map(|decision| joined([json!(decision), automatic_mark]));
    let student = result.student.map(|Student { name, id, group, .. }| {
        json!({ "student": name, "id": id, "group": group, "decision": decision })
    });
    crate::json::line(&joined([json!(student), program(result)]))
}

fn program(result: &StudentResult) -> Value {
    let StudentResult { automatic, scheme, .. } = result;
    let (assessment, all_cases) = (result.assessment(), &scheme.exercise.rubric().cases);
    let verdicts = assessment.into_iter().flat_map(Assessment::verdicts);
    let cases = all_cases.iter().zip(verdicts.clone());
    let cases = cases
        .map(|(case, verdict)| json!({ "name": case.name, "rule": case.rule, "verdict": verdict }));
    let rules = scheme.rules().into_iter().map(|rule| (rule, result.rule_result(rule)));
    let examples = result.mistakes().iter().map(|mistake| &mistake.example);
    let shortest = examples.min_by_key(|example| (example.has_crashed(), example.case.input.len()));
    let flawed = assessment
        .filter(|it| !scheme.mark(it).is_full())
        .and_then(|it| it.presentation_example.as_ref());
    json!({
        "program": automatic.label,
        "file": automatic.details.chosen,
        "status": result.status_word(),
        "reason": result.reason(),
        "mark": result.mark(result.max()),
        "proposed_mark": result.proposed_mark(result.max()),
        "max": result.max(),
        "passed": verdicts.filter(|&verdict| scheme.scoring.passes(verdict)).count(),
        "total": all_cases.len(),
        "rules": Value::from_iter(rules.filter(|(_, word)| !word.is_empty())),
        "presentation": Value::from_iter(result.notes().iter().map(|note| &*note.text)),
        "mistakes": Value::from_iter(result.mistakes().iter().map(mistake)),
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
    // The manual calls this key `playlist`, whatever the exercise.
    json!({ "playlist": text_of(&case.input), "expected": text_of(&case.expected), "got": output })
}

/// One object with the keys of both. A null adds none.
fn joined(objects: [Value; 2]) -> Value {
    objects.iter().filter_map(Value::as_object).flat_map(Map::clone).collect()
}
