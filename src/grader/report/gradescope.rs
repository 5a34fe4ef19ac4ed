//! Gradescope's `results.json`. Each `output` needs `output_format`, or it is shown as HTML.

use itertools::Itertools;
use serde_json::{Value, json};

use super::feedback::{self, Reader};
use super::student_result::StudentResult;
use crate::grader::interface::Assessment;
use crate::grader::mark::CriterionScore;
use crate::text::printable;

/// A proposed mark is the score here, since the student sees it and can hand in again.
pub fn results(result: &StudentResult) -> Vec<u8> {
    crate::json::line(&json!({
        "score": result.automatic_mark(result.max()),
        "output": feedback::plain_text(result, Reader::Student),
        "output_format": "text",
        "tests": result.assessment().map_or(Vec::new(), |assessment| tests(result, assessment)),
    }))
}

/// A Gradescope test for each part of the mark, and one for any deduction.
fn tests(result: &StudentResult, assessment: &Assessment) -> Vec<Value> {
    let max = result.max();
    let mut tests = Vec::new();
    let mut hidden_cases = 0;
    for CriterionScore { criterion, share, is_earned } in result.scheme.scores(assessment) {
        let (sentence, worth) = (criterion.sentence, max * share);
        let output = match result.mistake_in(&criterion.name) {
            Some((_, mistake)) if !is_earned && !mistake.example.case.is_hidden => {
                format!("{sentence}\n{}", mistake.text)
            }
            _ => sentence.to_owned(),
        };
        let (status, earned) = if is_earned { ("passed", worth) } else { ("failed", 0.0) };
        hidden_cases += usize::from(criterion.is_hidden);
        let name = if criterion.is_hidden {
            format!("hidden case {hidden_cases}")
        } else {
            criterion.name.clone()
        };
        tests.push(test(&name, status, earned, worth, output));
    }
    let deduction = result.scheme.deduction(assessment);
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
