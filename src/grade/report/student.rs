use super::{failure, indented, kinds_of_failure, pass_or_fail};
use crate::{
    grade::{Grade, mark::Tally, rule::Rule},
    render::{self, STRONG, styled},
    text::{counted, printable},
};

const CUSTOM_FAILURES_LISTED: usize = 20;

/// One program's mark, its result for each rule, and its shortest failure.
pub fn student(grade: &Grade) -> String {
    let (passed, total) = (grade.passed(), counted(grade.results.len(), "case"));
    let mark = styled(STRONG, format_args!("Mark: {} out of 100", grade.mark()));
    let by_rule = grade.by_rule();
    let mut rows: Vec<Vec<String>> = by_rule.iter().map(row).collect();
    // A teacher's cases have no rule to sum them up, so the failed ones are named.
    let custom =
        by_rule.iter().filter(|tally| tally.rule == Rule::Custom).flat_map(|tally| &tally.failures);
    rows.extend(custom.take(CUSTOM_FAILURES_LISTED).map(|(case, verdict)| {
        vec![format!("  {}", printable(&case.name)), verdict.name().to_owned()]
    }));
    let mut sections =
        vec![format!("{mark} ({passed} of {total} passed)"), indented(render::table(&rows))];
    sections.extend(grade.shortest.iter().flat_map(|shortest| failure::sections(grade, shortest)));
    sections.join("\n\n") + "\n"
}

fn row(tally: &Tally) -> Vec<String> {
    let count = format!("{} of {}", tally.passed(), tally.total);
    vec![tally.name.to_owned(), pass_or_fail(tally).to_owned(), count, kinds_of_failure(tally)]
}
