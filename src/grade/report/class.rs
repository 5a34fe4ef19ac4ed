//! Reports for a teacher.

use std::{cmp::Reverse, collections::BTreeMap};

use super::{for_the_teacher, indented, points, rule_result, short_reason};
use crate::{
    grade::{Grade, Obstacle, Rule, Terms},
    render::{self, STRONG, styled},
    text::{counted, printable},
};

/// The histogram has this many bands under full marks.
const BANDS: usize = 5;
const BAR_WIDTH: usize = 40;
const MISTAKES_LISTED: usize = 10;

/// A row for each program, with its mark and each rule.
pub fn table(grades: &[Grade], terms: &Terms) -> String {
    let titles =
        ["Program", "Mark"].into_iter().chain(terms.rules().iter().map(|rule| rule.name()));
    let mut rows = vec![titles.map(String::from).collect()];
    rows.extend(grades.iter().map(|grade| {
        let mark = grade.out_of(terms.policy.max).map(|mark| mark.to_string());
        let results = terms.rules().iter().map(|&rule| rule_result(grade, rule).map(String::from));
        [Some(printable(&grade.label)), mark]
            .into_iter()
            .chain(results)
            .map(Option::unwrap_or_default)
            .collect()
    }));
    render::table(&rows).join("\n")
}

/// What a class has in common. It keeps only counts and a line for each student in trouble.
#[derive(Default)]
pub struct Summary {
    students: usize,
    bands: [usize; BANDS + 1],
    losses: BTreeMap<Rule, usize>,
    mistakes: BTreeMap<String, usize>,
    /// Names and reasons.
    not_run: Vec<Vec<String>>,
    for_review: Vec<Vec<String>>,
}

impl Summary {
    pub fn add(&mut self, name: &str, grade: &Grade, terms: &Terms) {
        self.students += 1;
        if let Some(mark) = grade.out_of(100.0) {
            self.bands[mark as usize * BANDS / 100] += 1;
        }
        let line = short_reason(grade).map(|reason| vec![printable(name), printable(reason)]);
        match (&grade.result, line) {
            (Err(Obstacle::NeedsReview(_)), line) => self.for_review.extend(line),
            (Err(_), line) | (_, line @ Some(_)) => self.not_run.extend(line),
            (Ok(marked), None) => {
                for &rule in terms.rules().iter().filter(|&&rule| !marked.score.passes(rule)) {
                    *self.losses.entry(rule).or_default() += 1;
                }
                let mistakes = marked.findings.mistakes.iter().map(|mistake| match mistake.id {
                    Some(_) => for_the_teacher(mistake),
                    _ => format!("An unnamed mistake in `{}`.", mistake.rules[0].name()),
                });
                let presentation =
                    (!marked.findings.flaws.is_empty()).then(|| "Presentation.".to_owned());
                let mut texts: Vec<String> = mistakes.chain(presentation).collect();
                texts.dedup();
                texts.into_iter().for_each(|text| *self.mistakes.entry(text).or_default() += 1);
            }
        }
    }

    pub fn students(&self) -> usize {
        self.students
    }

    pub fn needs_review(&self) -> bool {
        !self.for_review.is_empty()
    }

    /// How many have a mark, and the spread of marks.
    pub fn histogram(&self, max: f64) -> String {
        let tallest = self.bands.iter().copied().max().unwrap_or(0).max(BAR_WIDTH);
        let rows = self.bands.iter().enumerate().rev().map(|(band, &count)| {
            let from = |band: usize| points(max * band as f64 / BANDS as f64);
            let range = if band == BANDS {
                from(band)
            } else {
                format!("{} to <{}", from(band), from(band + 1))
            };
            vec![range, count.to_string(), "#".repeat((count * BAR_WIDTH).div_ceil(tallest))]
        });
        let marked = self.students - self.for_review.len();
        section(
            &format!("Marked {marked} of {}", counted(self.students, "student")),
            rows.collect(),
        )
    }

    /// The rules most often lost, the commonest mistakes, and who was not marked on their play.
    pub fn lessons(&self) -> Vec<String> {
        let losses = self.losses.iter().map(|(rule, count)| (rule.name(), *count));
        let mistakes = self.mistakes.iter().map(|(text, count)| (&**text, *count));
        let sorted = |mut rows: Vec<Vec<String>>| {
            rows.sort();
            rows
        };
        let sections = [
            ("Rules most often lost", commonest(losses.collect())),
            ("Commonest mistakes", commonest(mistakes.collect())),
            ("Did not build, or failed on every playlist", sorted(self.not_run.clone())),
            ("Needs review", sorted(self.for_review.clone())),
        ];
        let filled = sections.into_iter().filter(|(_, rows)| !rows.is_empty());
        filled.map(|(title, rows)| section(title, rows)).collect()
    }
}

fn commonest(mut counts: Vec<(&str, usize)>) -> Vec<Vec<String>> {
    counts.sort_by_key(|&(_, count)| Reverse(count));
    let listed = counts.into_iter().take(MISTAKES_LISTED);
    listed.map(|(text, count)| vec![count.to_string(), text.to_owned()]).collect()
}

fn section(title: &str, rows: Vec<Vec<String>>) -> String {
    format!("{}\n{}", styled(STRONG, title), indented(render::table(&rows)))
}
