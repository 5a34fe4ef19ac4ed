use super::{indented, kinds_of_failure, pass_or_fail, playlist_line};
use crate::{
    grade::{Grade, mark::Tally},
    render::{self, STRONG, styled},
    text::{counted, printable},
};

const PLAYLIST_CHARS: usize = 60;

/// A table of marks, then the failures across the class, rule by rule.
pub fn class(grades: &[Grade]) -> String {
    let tallies: Vec<Vec<Tally>> = grades.iter().map(Grade::by_rule).collect();
    let rules = tallies.first().map_or(&[][..], Vec::as_slice);

    let titles = ["Program", "Mark"].into_iter().chain(rules.iter().map(|rule| rule.name));
    let mut rows = vec![titles.map(String::from).collect()];
    rows.extend(grades.iter().zip(&tallies).map(|(grade, tallies)| {
        let results = tallies.iter().map(|tally| pass_or_fail(tally).to_owned());
        [printable(&grade.program.label), grade.mark().to_string()]
            .into_iter()
            .chain(results)
            .collect()
    }));
    let mut sections = vec![render::table(&rows).join("\n")];

    for (index, rule) in rules.iter().enumerate() {
        let of_rule = grades.iter().zip(tallies.iter().filter_map(|tallies| tallies.get(index)));
        let rows: Vec<_> = of_rule.filter_map(|(grade, tally)| failure_row(grade, tally)).collect();
        if !rows.is_empty() {
            let count = format!("failed by {} of {}", rows.len(), counted(grades.len(), "program"));
            let (name, sentence) = (styled(STRONG, rule.name), rule.rule.sentence());
            sections
                .push(format!("{name}: {count}\n{sentence}\n{}", indented(render::table(&rows))));
        }
    }
    sections.join("\n\n") + "\n"
}

/// The program, how it fails this rule, and the shortest playlist known to show it.
fn failure_row(grade: &Grade, tally: &Tally) -> Option<Vec<String>> {
    let shrunk = grade.shortest.as_ref().filter(|failure| failure.origin.rule == tally.rule);
    let worst = tally.failures.iter().min_by_key(|(case, verdict)| (*verdict, case.input.len()))?;
    let example = playlist_line(shrunk.map_or(worst.0, |failure| &failure.case), PLAYLIST_CHARS);
    Some(vec![printable(&grade.program.label), kinds_of_failure(tally), format!("as on {example}")])
}
