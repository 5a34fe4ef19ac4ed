//! The report for a student.

use super::{example, indented, points};
use crate::{
    grade::{Grade, Obstacle, Rule, Terms, findings::Loss, outcome::Marked, score::Part},
    render::{self, STRONG, styled},
    text::{counted, printable},
};

/// The mark, each mistake, the presentation notes, and how the mark adds up.
pub fn feedback(grade: &Grade, terms: &Terms) -> String {
    let max = terms.policy.max;
    let mark = |mark: f64| styled(STRONG, format_args!("Mark: {mark} out of {max}"));
    let sections = match &grade.result {
        Ok(marked) => {
            let verdicts = &marked.findings.verdicts;
            let passed = verdicts.iter().filter(|&&verdict| terms.policy.passes(verdict)).count();
            let (mark, total) = (mark(marked.score.out_of(max)), counted(verdicts.len(), "case"));
            let heading = format!("{mark} ({passed} of {total} passed)");
            [
                vec![heading],
                mistakes(marked, terms),
                presentation(marked, terms),
                sum(marked, terms),
            ]
            .concat()
        }
        Err(Obstacle::BuildFailed(message)) => vec![
            mark(0.0),
            "Your program could not be built. The compiler said:".to_owned(),
            example::quoted(message.as_bytes()),
        ],
        Err(Obstacle::NeedsReview(reason)) => vec![
            styled(STRONG, "No mark yet"),
            "This submission could not be marked automatically, so a teacher needs to look at it:"
                .to_owned(),
            example::quoted(reason.as_bytes()),
        ],
    };
    sections.join("\n\n") + "\n"
}

fn mistakes(marked: &Marked, terms: &Terms) -> Vec<String> {
    let sections = (1..).zip(&marked.findings.mistakes).flat_map(|(number, mistake)| {
        let heading =
            styled(STRONG, format_args!("Mistake {number}: {}", printable(&mistake.text)));
        let is_constant = mistake.is_constant;
        let rules = mistake.rules.iter().filter(|_| !is_constant);
        let rules = rules.map(|rule| format!("\nRule `{}`: {}", rule.name(), rule.sentence()));
        let mut sections = vec![heading + &rules.collect::<String>()];
        if !is_constant {
            sections.extend(example::game(&mistake.example));
        }
        sections.extend(example::output(&mistake.example, &marked.replay, terms));
        sections
    });
    sections.collect()
}

fn presentation(marked: &Marked, terms: &Terms) -> Vec<String> {
    let Some(flawed) = &marked.findings.flawed else { return Vec::new() };
    let heading =
        styled(STRONG, "Presentation: the output must be the messages alone, exactly as given.");
    let notes =
        indented(marked.findings.notes().iter().map(|note| format!("- {}", printable(note))));
    [vec![format!("{heading}\n{notes}")], example::output(flawed, &marked.replay, terms)].concat()
}

fn sum(marked: &Marked, terms: &Terms) -> Vec<String> {
    let (score, max) = (&marked.score, terms.policy.max);
    let row = |name: &str, parts: &[&Part], why: String| {
        let worth = |only_earned: bool| {
            let counted = parts.iter().filter(|part| part.is_earned || !only_earned);
            points(max * counted.fold(0.0, |sum, part| sum + part.worth))
        };
        let result = if parts.iter().all(|part| part.is_earned) { "pass" } else { "fail" };
        vec![
            name.to_owned(),
            result.to_owned(),
            format!("{} of {}", worth(true), worth(false)),
            why,
        ]
    };
    let rows = terms.rules().iter().map(|&rule| {
        let parts: Vec<&Part> = score.parts.iter().filter(|part| part.rule == rule).collect();
        let why = match parts.first().and_then(|part| part.loss) {
            _ if rule == Rule::Custom => "each of the teacher's cases counts the same".to_owned(),
            loss => loss.map(Loss::why).unwrap_or_default(),
        };
        row(rule.name(), &parts, why)
    });
    let mut rows: Vec<Vec<String>> = rows.collect();
    if score.deduction > 0.0 {
        rows.push(vec![
            "presentation".into(),
            String::new(),
            format!("-{}", points(max * score.deduction)),
        ]);
    }
    rows.push(vec!["total".into(), String::new(), format!("{} of {max}", score.out_of(max))]);
    vec![format!("{}\n{}", styled(STRONG, "How the mark adds up"), indented(render::table(&rows)))]
}
