//! Gradescope's `results.json`.

use serde_json::{Value, json};

use super::{Standing, feedback, plain};
use crate::{
    grade::mark::{findings::Loss, outcome::Marked},
    text::printable,
};

/// Gradescope shows output as HTML unless `output_format` stands beside it.
pub fn gradescope(standing: Standing) -> Vec<u8> {
    let Standing { grade, terms, .. } = standing;
    let tests = grade.result.as_ref().map(|marked| tests(marked, terms.policy.max));
    crate::json::line(&json!({
        "score": standing.mark(),
        "output": plain(&feedback(standing)),
        "output_format": "text",
        "tests": tests.unwrap_or_default(),
    }))
}

fn tests(Marked { score, findings, .. }: &Marked, max: f64) -> Vec<Value> {
    let test = |name: &str, [score, max_score]: [f64; 2], passes: bool, output: String| {
        json!({
            "name": printable(name),
            "score": score,
            "max_score": max_score,
            "status": if passes { "passed" } else { "failed" },
            "output": output,
            "output_format": "text",
            "visibility": "visible",
        })
    };
    let parts = score.parts.iter().map(|part| {
        let why = part.loss.map(|loss| match loss {
            Loss::Mistake(index) => format!("\n{}", findings.mistakes[index].text),
            other => format!("\nLost: {}.", other.why()),
        });
        let (worth, output) =
            (max * part.worth, part.rule.sentence().to_owned() + &why.unwrap_or_default());
        test(&part.name, [if part.is_earned { worth } else { 0.0 }, worth], part.is_earned, output)
    });
    let presentation = (score.deduction > 0.0).then(|| {
        test("presentation", [-max * score.deduction, 0.0], false, findings.notes().join("\n"))
    });
    parts.chain(presentation).collect()
}
