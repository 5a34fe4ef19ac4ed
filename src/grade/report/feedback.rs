//! The report for a student.

use super::{Standing, example, indented, points};
use crate::{
    grade::{
        mark::{
            Obstacle, Terms,
            findings::{Example, Loss},
            outcome::Marked,
            score::Part,
        },
        observe::compare::Flaw,
        suite::Rule,
    },
    render::{self, STRONG, styled},
    text::{printable, shorten},
};

const EXTRA_LINES_SHOWN: usize = 6;
const EXTRA_CHARS: usize = 100;

/// The mark, the teacher's comment, each mistake, the presentation notes, and how the mark adds up.
pub fn feedback(standing: Standing) -> String {
    let Standing { grade, terms, decision, .. } = standing;
    let mut sections = vec![styled(STRONG, heading(standing))];
    if let Some(comment) = decision.and_then(|decision| decision.comment.as_ref()) {
        sections.push(format!("Your teacher says:\n{}", example::quoted(comment.as_bytes())));
    }
    let picked =
        decision.and_then(|decision| decision.file.as_ref()).and(grade.record.chosen.as_deref());
    if let Some(file) = grade.chosen_of_several().or(picked) {
        sections.push(format!("The file that was marked is {}.", printable(file)));
    }
    if let Some(mark) = grade.out_of(terms.policy.max).filter(|_| standing.is_decided()) {
        sections
            .push(format!("The automatic check alone gave {mark} out of {}.", terms.policy.max));
    }
    sections.extend(match &grade.result {
        Ok(marked) => {
            [mistakes(marked, terms), presentation(marked, terms), sum(standing, marked)].concat()
        }
        Err(Obstacle::BuildFailed(message)) => vec![
            "Your program could not be built. The compiler said:".to_owned(),
            example::quoted(message.as_bytes()),
        ],
        Err(Obstacle::NeedsReview(_)) if standing.is_decided() => Vec::new(),
        Err(Obstacle::NeedsReview(reason)) => vec![
            "This submission could not be marked automatically, so a teacher needs to look at it:"
                .to_owned(),
            example::quoted(reason.as_bytes()),
        ],
    });
    sections.join("\n\n") + "\n"
}

/// The mark as it goes on record, and on the scale of the sums below if that is another.
fn heading(standing: Standing) -> String {
    let (scale, max) = (standing.scale(), standing.terms.policy.max);
    match standing.out_of(scale).zip(standing.mark()) {
        None => "No mark yet".to_owned(),
        Some((mark, _)) if standing.is_decided() => {
            format!("Mark: {mark} out of {scale}, given by your teacher")
        }
        Some((mark, _)) if scale == max => format!("Mark: {mark} out of {scale}"),
        Some((mark, other)) => format!("Mark: {mark} out of {scale} ({other} out of {max})"),
    }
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
        sections.extend(example::output(&mistake.example, &marked.program, terms));
        sections
    });
    sections.collect()
}

fn presentation(marked: &Marked, terms: &Terms) -> Vec<String> {
    let Some(flawed) = &marked.findings.flawed else { return Vec::new() };
    let heading =
        styled(STRONG, "Presentation: the output must be the messages alone, exactly as given.");
    let notes = marked.findings.notes().into_iter().map(|note| format!("- {}", printable(note)));
    let mut sections = vec![format!("{heading}\n{}", indented(notes))];
    if flawed.seen.flaws().contains(&Flaw::Chatter) {
        sections.push(what_to_remove(flawed, terms));
    }
    sections.extend(example::output(flawed, &marked.program, terms));
    sections
}

fn what_to_remove(Example { case, seen }: &Example, terms: &Terms) -> String {
    let messages = case.expected.split_inclusive(|&byte| byte == b'\n').count();
    let extra = terms.comparer.extra_text(&seen.output, messages);
    if extra.is_empty() {
        return "Remove what colours the text or clears the screen.".to_owned();
    }
    let shown =
        extra.iter().take(EXTRA_LINES_SHOWN).map(|text| shorten(printable(text), EXTRA_CHARS));
    let more = (extra.len() > EXTRA_LINES_SHOWN).then(|| "(and more)".to_owned());
    format!(
        "Remove whatever prints this text, even if it asks for a move:\n{}",
        indented(shown.chain(more))
    )
}

fn sum(standing: Standing, marked: &Marked) -> Vec<String> {
    let terms = standing.terms;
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
    let title = if standing.is_decided() {
        "How the automatic mark adds up"
    } else {
        "How the mark adds up"
    };
    vec![format!("{}\n{}", styled(STRONG, title), indented(render::table(&rows)))]
}
