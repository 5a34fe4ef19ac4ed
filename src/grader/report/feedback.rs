//! The feedback on one program: its mark, its mistakes, and how the mark adds up.

use itertools::{EitherOrBoth, Itertools};

use super::student_result::StudentResult;
use super::typeset::{indented, points, readable, titled_table};
use crate::encoding::text_of;
use crate::grader::interface::{Assessment, Ending, Example, Mistake};
use crate::grader::mark::MarkStatus;
use crate::render::{self, STRONG, styled};
use crate::text::{self, counted, printable, shorten, visible};

const LINES_SHOWN: usize = 15;
const LINE_CHARS: usize = 160;
const INPUT_CHARS: usize = 1500;
pub const FOR_A_GROUP: &str = "Each member's own mark is in the gradebook.";
const PRESENTATION: &str = "Presentation: the output must be exactly as given, and nothing else.";

/// A teacher may read all. A student is shown no hidden case, and nothing that the teacher overruled.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reader {
    Student,
    Teacher,
}

/// The mark, the teacher's comment, each mistake, the presentation notes, and how the mark adds up.
pub fn styled_text(result: &StudentResult, reader: Reader) -> String {
    let assessment =
        result.assessment().filter(|_| reader == Reader::Teacher || !result.has_teachers_mark());
    let breakdown = assessment.map(|assessment| breakdown(result, assessment));
    let paragraphs = [opening(result, reader), findings(result, reader), Vec::from_iter(breakdown)];
    paragraphs.concat().join("\n\n") + "\n"
}

pub fn plain_text(result: &StudentResult, reader: Reader) -> String {
    anstream::adapter::strip_str(&styled_text(result, reader)).to_string()
}

/// What the members of a group may all read, when their marks or comments differ.
pub fn for_a_group(result: &StudentResult) -> String {
    let paragraphs = [vec![FOR_A_GROUP.to_owned()], findings(result, Reader::Student)];
    anstream::adapter::strip_str(&(paragraphs.concat().join("\n\n") + "\n")).to_string()
}

/// The mark as it goes on record, and what the teacher decided.
fn opening(result: &StudentResult, reader: Reader) -> Vec<String> {
    let StudentResult { automatic, decision, status, .. } = result;
    let max = result.max();
    let mut paragraphs = vec![styled(STRONG, title(result))];
    let reason = match (reader, status) {
        (Reader::Teacher, MarkStatus::Proposed(proposal)) => Some(&*proposal.reason),
        (Reader::Teacher, MarkStatus::NeedsDecision(reason)) => Some(&**reason),
        _ => result.reason_for_student(),
    };
    match (status, reason) {
        _ if result.has_teachers_mark() => {}
        (MarkStatus::Final(_), _) => {}
        (_, None) => paragraphs.push("A teacher will check this mark.".to_owned()),
        (MarkStatus::Proposed(_), Some(reason)) => {
            paragraphs
                .push(format!("A teacher will check this mark, because {}.", printable(reason)));
        }
        (MarkStatus::NeedsDecision(_), Some(reason)) => {
            paragraphs.push(format!("A teacher needs to look at it:\n{}", block_quote(reason)));
        }
    }
    if let Some(comment) = decision.and_then(|decision| decision.comment.as_ref()) {
        paragraphs.push(format!("Your teacher says:\n{}", block_quote(comment)));
    }
    let is_picked = decision.is_some_and(|decision| decision.file.is_some());
    let file = automatic.details.chosen.iter();
    let file = file.filter(|_| is_picked || !automatic.details.others.is_empty());
    paragraphs.extend(file.map(|file| format!("The file that was marked is {}.", printable(file))));
    let is_overruled = result.has_teachers_mark() && reader == Reader::Teacher;
    if let Some(mark) = result.automatic_mark(max).filter(|_| is_overruled) {
        paragraphs.push(format!("The automatic check alone gave {mark} out of {max}."));
    }
    paragraphs
}

/// The mark on the gradebook's scale, and on that of `--max` too if they differ.
fn title(result: &StudentResult) -> String {
    let (scale, max) = (result.scale(), result.max());
    let on_both_scales = |mark: f64, out_of_max: Option<f64>| match out_of_max {
        Some(other) if scale != max => format!("{mark} out of {scale} ({other} out of {max})"),
        _ => format!("{mark} out of {scale}"),
    };
    match (result.mark(scale), result.proposed_mark(scale)) {
        (Some(mark), _) if result.has_teachers_mark() => {
            format!("Mark: {mark} out of {scale}, given by your teacher")
        }
        (Some(mark), _) => format!("Mark: {}", on_both_scales(mark, result.mark(max))),
        (None, Some(mark)) => {
            format!("Proposed mark: {}", on_both_scales(mark, result.proposed_mark(max)))
        }
        (None, None) => "No mark yet".to_owned(),
    }
}

/// Paragraphs on the program itself, with no mark and no word of the teacher's.
fn findings(result: &StudentResult, reader: Reader) -> Vec<String> {
    let mut paragraphs = Vec::new();
    // A teacher who gave more than the program earned does not hold these against it.
    let scale = result.scale();
    let is_raised = result.has_teachers_mark() && result.mark(scale) > result.automatic_mark(scale);
    if reader == Reader::Student && is_raised {
        return paragraphs;
    }
    if let Some(message) = result.compiler_message() {
        paragraphs.push("The program could not be built. The compiler said:".to_owned());
        paragraphs.push(block_quote(message));
    }
    let may_see = |example: &Example| reader == Reader::Teacher || !example.case.is_hidden;
    for (number, mistake) in (1..).zip(result.mistakes()).filter(|(_, it)| may_see(&it.example)) {
        paragraphs.push(heading(number, mistake, result));
        paragraphs.extend(what_happened(&mistake.example, result));
    }
    let Some(assessment) = result.assessment() else { return paragraphs };
    let scores = result.scheme.scores(assessment);
    let hidden = scores.filter(|score| score.criterion.is_hidden && !score.is_earned).count();
    if hidden > 0 {
        let failed = counted(hidden, "hidden case");
        paragraphs.push(styled(STRONG, format!("The program fails {failed}.")));
    }
    let is_free = result.scheme.scoring.presentation == Some(0.0);
    if let Some(example) = assessment.presentation_example.as_ref().filter(|_| !is_free) {
        // A note's text may quote the output of a hidden case. Its topic never does.
        let is_safe_to_quote = reader == Reader::Teacher || result.hidden_faults().next().is_none();
        let notes =
            result.notes().iter().map(|it| if is_safe_to_quote { &*it.text } else { it.topic });
        let notes = notes.unique().map(|note| format!("- {}", printable(note)));
        paragraphs.push(format!("{}\n{}", styled(STRONG, PRESENTATION), indented(notes)));
        if may_see(example) && !example.extra_text.is_empty() {
            let shown = indented(first_lines(example.extra_text.iter().map(printable)));
            paragraphs
                .push(format!("Remove whatever prints this, even if it is a prompt:\n{shown}"));
        }
        if may_see(example) {
            paragraphs.extend(what_happened(example, result));
        }
    }
    paragraphs
}

fn heading(number: usize, mistake: &Mistake, result: &StudentResult) -> String {
    let mut heading = styled(STRONG, format!("Mistake {number}: {}", printable(&mistake.text)));
    for &rule in mistake.rules.iter().filter(|_| !mistake.is_constant) {
        if let Some(criterion) = result.scheme.criteria().iter().find(|it| it.name == rule) {
            heading += &format!("\nRule `{rule}`: {}", criterion.sentence);
        }
    }
    heading
}

/// A table of what each rule earned, and why it was lost.
fn breakdown(result: &StudentResult, assessment: &Assessment) -> String {
    let (scheme, max) = (result.scheme, result.max());
    let rule_row = |rule| row_for_rule(rule, result, assessment);
    let mut rows = scheme.rules().into_iter().map(rule_row).collect_vec();
    let skipped = assessment.skipped_cases();
    if skipped > 0 {
        rows.push(vec!["not run".into(), counted(skipped, "case"), "after timeouts".into()]);
    }
    let deduction = scheme.deduction(assessment);
    if deduction > 0.0 {
        rows.push(vec![
            "presentation".into(),
            String::new(),
            format!("-{}", points(max * deduction)),
        ]);
    }
    let total = format!("{} of {max}", scheme.mark(assessment).out_of(max));
    rows.push(vec!["total".into(), String::new(), total]);
    let mark = if result.has_teachers_mark() { "automatic mark" } else { "mark" };
    titled_table(&format!("How the {mark} adds up"), rows)
}

/// A teacher's own cases all have one rule, whose row counts them.
fn row_for_rule(rule: &str, result: &StudentResult, assessment: &Assessment) -> Vec<String> {
    let scores = result.scheme.scores(assessment);
    let scores = scores.filter(|score| score.criterion.rule == rule).collect_vec();
    let earned = scores.iter().filter(|score| score.is_earned).collect_vec();
    // `sum` would give -0 where nothing was earned.
    let earned_share = earned.iter().fold(0.0, |sum, score| sum + score.share);
    let whole_share: f64 = scores.iter().map(|score| score.share).sum();
    let max = result.max();
    let points = format!("{} of {}", points(max * earned_share), points(max * whole_share));
    let is_a_rule_of_its_own = matches!(&scores[..], [only] if only.criterion.name == rule);
    if !is_a_rule_of_its_own {
        return vec!["cases".into(), format!("{} of {} pass", earned.len(), scores.len()), points];
    }
    let why = match result.mistake_in(rule) {
        Some((number, _)) => format!("mistake {number}"),
        // With no mistake, a rule can only have been lost on presentation.
        None if earned.is_empty() => "presentation".to_owned(),
        None => String::new(),
    };
    vec![rule.into(), result.rule_result(rule).into(), points, why]
}

/// Paragraphs on one run: the expected and printed output, any error, and how to repeat it.
fn what_happened(example: &Example, result: &StudentResult) -> Vec<String> {
    let mut paragraphs = Vec::new();
    if let Some(diagram) = &example.diagram {
        paragraphs.push(indented([shorten(diagram.caption.clone(), INPUT_CHARS)]));
        paragraphs.push(indented(&diagram.lines));
    }
    if !matches!(example.ending, Ending::NotStarted(_)) {
        let mut notes = Vec::new();
        if example.is_output_exact {
            notes.push("What it printed is right.".to_owned())
        } else {
            paragraphs.extend(side_by_side(example))
        }
        notes.extend(example.shows_spaces.then(|| "Each space is shown as ·.".to_owned()));
        notes.extend(ending(&example.ending, result));
        notes.extend(example.difference.iter().map(|it| printable(&it.sentence)));
        notes.extend(example.remarks.iter().map(printable));
        paragraphs.extend((!notes.is_empty()).then(|| notes.join("\n")));
    }
    if !example.errors.is_empty() {
        let errors = indented(readable(&example.errors).lines().tail(LINES_SHOWN));
        paragraphs.push(format!("The end of its error output:\n{errors}"));
    }
    paragraphs.push(how_to_see(&result.automatic.program, example));
    paragraphs
}

fn ending(ending: &Ending, result: &StudentResult) -> Option<String> {
    let limit = result.scheme.timeout.as_secs_f64();
    Some(match ending {
        Ending::Success | Ending::NotStarted(_) => return None,
        Ending::Status(code) => format!("The program ended with exit status {code}, and not 0."),
        Ending::Killed(how) => format!("The program crashed ({how})."),
        Ending::Timeout => format!("The program was still running after {limit} s."),
        Ending::Flood => {
            "The program printed more than 1 MiB. Look for a loop that does not stop.".to_owned()
        }
    })
}

/// Two columns, from near the first line that differs. `None` if they would look the same.
fn side_by_side(example: &Example) -> Option<String> {
    let (expected, output) = (&text_of(&example.case.expected), &example.output);
    let line_at = |text: &str, offset| text.bytes().take(offset).filter(|&it| it == b'\n').count();
    let alike = lines(expected).zip(lines(output)).take_while(|(a, b)| a == b).count();
    let first_to_differ = example.difference.as_ref().map_or([alike; 2], |it| {
        [line_at(expected, it.expected.start), line_at(output, it.printed.start)]
    });
    let skipped = first_to_differ.map(|line| if line < LINES_SHOWN { 0 } else { line - 2 });
    let cell = |line: &str| match line {
        "" => "(empty line)".to_owned(),
        _ if example.shows_spaces => visible(line).replace(' ', "·"),
        _ => visible(line),
    };
    let column = |text: &str, skipped| match text {
        "" => vec!["(nothing)".to_owned()],
        _ => first_lines(lines(text).skip(skipped).map(cell)),
    };
    let (left, right) = (column(expected, skipped[0]), column(output, skipped[1]));
    if left == right {
        return None;
    }
    let mut rows = vec![("Expected".to_owned(), "Printed".to_owned())];
    if skipped != [0, 0] {
        rows.push(skipped.map(|lines| format!("({})", counted(lines, "line"))).into());
    }
    rows.extend(left.into_iter().zip_longest(right).map(EitherOrBoth::or_default));
    let rows = rows.into_iter().map(|(left, right)| vec![left, format!("| {right}")]);
    Some(indented(render::table(&rows.collect_vec())))
}

/// How to repeat the run. Typing the input works on every system, and in an editor's console.
fn how_to_see(program: &str, Example { case, .. }: &Example) -> String {
    let input = text_of(&case.input);
    let typed = lines(&input).map(printable);
    let how = match case.file.as_deref().and_then(|file| file.file_name()) {
        Some(file) if input.len() > INPUT_CHARS => {
            let start = indented(first_lines(typed));
            format!("on the teacher's file {}, which starts:\n{start}", text::name(file))
        }
        _ if input.is_empty() => "with no input.".to_owned(),
        _ => format!("and type these lines:\n{}", indented(typed)),
    };
    format!("To see it yourself, run `{}` {how}", printable(program))
}

/// Unlike `str::lines`, this keeps a CR, which may be the very difference to show.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split_terminator('\n')
}

/// The first [`LINES_SHOWN`] lines, each shortened, and a note if there are more.
fn first_lines(mut lines: impl Iterator<Item = String>) -> Vec<String> {
    let shown = lines.by_ref().take(LINES_SHOWN);
    let mut shown = shown.map(|line| shorten(line, LINE_CHARS)).collect_vec();
    shown.extend(lines.next().map(|_| "(and more)".to_owned()));
    shown
}

fn block_quote(message: &str) -> String {
    indented(readable(message).lines())
}
