//! Gradescope's `results.json`. Each `output` needs `output_format`, or it is shown as HTML.

use itertools::Itertools;
use serde_json::{Value, json};

use super::feedback::{self, Reader};
use super::outcome::Outcome;
use crate::grader::interface::Assessment;
use crate::text::printable;

/// A proposed mark is the score here, since the student sees it and can hand in again.
pub fn results(outcome: &Outcome) -> Vec<u8> {
    crate::json::line(&json!({
        "score": outcome.automatic_mark(outcome.max()),
        "output": feedback::plain_text(outcome, Reader::Student),
        "output_format": "text",
        "tests": outcome.assessment().map_or(Vec::new(), |assessment| tests(outcome, assessment)),
    }))
}

/// A Gradescope test for each part of the mark, and one for any deduction.
fn tests(outcome: &Outcome, assessment: &Assessment) -> Vec<Value> {
    let max = outcome.max();
    let mut tests = Vec::new();
    let mut hidden_cases = 0;
    for (criterion, share, is_earned) in outcome.terms.parts(assessment) {
        let (sentence, worth) = (criterion.sentence, max * share);
        let output = match outcome.mistake_in(&criterion.name) {
            Some((_, mistake)) if !is_earned && !mistake.example.case.is_hidden => {
                format!("{sentence}\n{}", mistake.text)
            }
            _ => sentence.to_owned(),
        };
        let (status, earned) = if is_earned { ("passed", worth) } else { ("failed", 0.0) };
        hidden_cases += usize::from(criterion.is_hidden);
        let name = match criterion.is_hidden {
            true => format!("hidden case {hidden_cases}"),
            false => criterion.name.clone(),
        };
        tests.push(test(&name, status, earned, worth, output));
    }
    let deduction = outcome.terms.deduction(assessment);
    if deduction > 0.0 {
        let notes = assessment.notes.iter().map(|note| note.topic).unique().join("\n");
        tests.push(test("presentation", "failed", -max * deduction, 0.0, notes));
    }
    tests
}

fn test(name: &str, status: &str, score: f64, max_score: f64, output: String) -> Value {
    json!({
        "name": printable(name),
        "score": score,
        "max_score": max_score,
        "status": status,
        "output": output,
        "output_format": "text",
        "visibility": "visible",
    })
}
