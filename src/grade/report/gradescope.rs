//! Gradescope's `results.json`. Each `output` needs `output_format`, or it is shown as HTML.

use serde_json::{Value, json};

use super::Standing;
use crate::grade::mark::Marked;
use crate::grade::suite::Rule;
use crate::text::printable;

pub fn results(standing: Standing) -> Vec<u8> {
    let Standing { grade, terms, .. } = standing;
    crate::json::line(&json!({
        "score": standing.mark(),
        "output": standing.plain_feedback(),
        "output_format": "text",
        "tests": grade.result.as_ref().map_or(Vec::new(), |marked| tests(marked, terms.policy.max)),
    }))
}

/// A Gradescope test for each part of the mark, and one for any deduction.
fn tests(Marked { score, findings, .. }: &Marked, max: f64) -> Vec<Value> {
    let mut tests = Vec::new();
    for part in &score.parts {
        let (rule, worth) = (part.rule.sentence(), max * part.worth);
        let output = match findings.mistake_in(part.rule) {
            _ if part.is_earned || part.rule == Rule::Custom => rule.to_owned(),
            Some((_, mistake)) => format!("{rule}\n{}", mistake.text),
            None => format!("{rule}\nLost: presentation."),
        };
        let (status, earned) = if part.is_earned { ("passed", worth) } else { ("failed", 0.0) };
        tests.push(test(&part.name, status, earned, worth, output));
    }
    if score.deduction > 0.0 {
        let notes = findings.notes().join("\n");
        tests.push(test("presentation", "failed", -max * score.deduction, 0.0, notes));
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
