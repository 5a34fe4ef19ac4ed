//! The report for a student, who should need no help to read it.

use itertools::{EitherOrBoth, Itertools};

use super::{Standing, indented, points, readable, titled_table};
use crate::grade::Obstacle;
use crate::grade::compare::{Comparison, Flaw};
use crate::grade::mark::{Marked, Mistake, Terms};
use crate::grade::observe::{Example, Observation};
use crate::grade::run::Ending;
use crate::grade::suite::{Case, Rule};
use crate::render::{self, STRONG, styled};
use crate::rules::Tally;
use crate::text::{self, counted, excerpt, printable, shorten, visible};

const LINES_SHOWN: usize = 15;
const LINE_CHARS: usize = 160;
const PLAYLIST_CHARS: usize = 1500;
const PRESENTATION: &str = "Presentation: the output must be the messages alone, exactly as given.";
const FOR_REVIEW: &str =
    "This submission could not be marked automatically, so a teacher needs to look at it:";

/// The mark, the teacher's comment, each mistake, the presentation notes, and how the mark adds up.
pub fn feedback(standing: Standing) -> String {
    let Standing { grade, terms, .. } = standing;
    let mut paragraphs = opening(standing);
    match &grade.result {
        Ok(marked) => {
            for (number, mistake) in (1..).zip(&marked.findings.mistakes) {
                paragraphs.push(heading(number, mistake));
                if !mistake.is_constant {
                    paragraphs.extend(game(&mistake.example.case));
                }
                paragraphs.extend(what_happened(&mistake.example, &marked.program, terms));
            }
            if let Some(flawed) = &marked.findings.flawed {
                let notes = marked.findings.notes();
                let notes = notes.iter().map(|note| format!("- {}", printable(note)));
                paragraphs.push(format!("{}\n{}", styled(STRONG, PRESENTATION), indented(notes)));
                paragraphs.extend(what_to_remove(flawed, terms));
                paragraphs.extend(what_happened(flawed, &marked.program, terms));
            }
            paragraphs.push(breakdown(standing, marked));
        }
        Err(Obstacle::BuildFailed(message)) => {
            paragraphs.push("Your program could not be built. The compiler said:".to_owned());
            paragraphs.push(block_quote(message));
        }
        Err(Obstacle::NeedsReview(_)) if standing.is_decided() => {}
        Err(Obstacle::NeedsReview(why)) => {
            paragraphs.extend([FOR_REVIEW.to_owned(), block_quote(why)])
        }
    }
    paragraphs.join("\n\n") + "\n"
}

/// The mark as it goes on record, and what the teacher decided.
fn opening(standing: Standing) -> Vec<String> {
    let Standing { grade, terms, decision, .. } = standing;
    let (scale, max) = (standing.scale(), terms.policy.max);
    let mark = match standing.out_of(scale).zip(standing.mark()) {
        None => "No mark yet".to_owned(),
        Some((mark, _)) if standing.is_decided() => {
            format!("Mark: {mark} out of {scale}, given by your teacher")
        }
        Some((mark, _)) if scale == max => format!("Mark: {mark} out of {scale}"),
        Some((mark, other)) => format!("Mark: {mark} out of {scale} ({other} out of {max})"),
    };
    let mut paragraphs = vec![styled(STRONG, mark)];
    if let Some(comment) = decision.and_then(|decision| decision.comment.as_ref()) {
        paragraphs.push(format!("Your teacher says:\n{}", block_quote(comment)));
    }
    let is_picked = decision.is_some_and(|decision| decision.file.is_some());
    let file = if is_picked { grade.record.chosen.as_deref() } else { grade.chosen_of_several() };
    paragraphs.extend(file.map(|file| format!("The file that was marked is {}.", printable(file))));
    if let Some(mark) = grade.out_of(max).filter(|_| standing.is_decided()) {
        paragraphs.push(format!("The automatic check alone gave {mark} out of {max}."));
    }
    paragraphs
}

fn heading(number: usize, mistake: &Mistake) -> String {
    let mut heading = styled(STRONG, format!("Mistake {number}: {}", printable(&mistake.text)));
    for rule in mistake.rules.iter().filter(|_| !mistake.is_constant) {
        heading += &format!("\nRule `{}`: {}", rule.name(), rule.sentence());
    }
    heading
}

fn what_to_remove(Example { case, seen }: &Example, terms: &Terms) -> Option<String> {
    if !seen.flaws().contains(&Flaw::Chatter) {
        return None;
    }
    let extra = terms.comparer.extra_text(&seen.output, lines(&case.expected).count());
    if extra.is_empty() {
        return Some("Remove what colours the text or clears the screen.".to_owned());
    }
    let shown = indented(first_lines(extra.iter().map(printable)));
    Some(format!("Remove whatever prints this text, even if it asks for a move:\n{shown}"))
}

/// A table of what each rule earned, and why it was lost.
fn breakdown(standing: Standing, Marked { score, findings, .. }: &Marked) -> String {
    let max = standing.terms.policy.max;
    let mut rows = Vec::new();
    for &rule in standing.terms.rules() {
        let parts = || score.parts.iter().filter(|part| part.rule == rule);
        let worth: f64 = parts().map(|part| part.worth).sum();
        let earned = parts().filter(|part| part.is_earned).fold(0.0, |sum, part| sum + part.worth);
        let why = match findings.mistake_in(rule) {
            _ if rule == Rule::Custom => "each of the teacher's cases counts the same".to_owned(),
            Some((number, _)) => format!("mistake {number}"),
            None => if score.passes(rule) { "" } else { "presentation" }.to_owned(),
        };
        let share = [earned, worth].iter().map(|share| points(max * share)).join(" of ");
        rows.push(vec![rule.name().into(), standing.rule_result(rule).into(), share, why]);
    }
    if score.deduction > 0.0 {
        let deduction = format!("-{}", points(max * score.deduction));
        rows.push(vec!["presentation".into(), String::new(), deduction]);
    }
    rows.push(vec!["total".into(), String::new(), format!("{} of {max}", score.out_of(max))]);
    let mark = if standing.is_decided() { "automatic mark" } else { "mark" };
    titled_table(&format!("How the {mark} adds up"), rows)
}

/// The playlist, and the board if it is one game.
fn game(case: &Case) -> Vec<String> {
    let playlist = lines(&case.input).take(PLAYLIST_CHARS).map(printable).join(" ");
    let mut paragraphs = vec![indented([shorten(playlist, PLAYLIST_CHARS)])];
    if let Some(moves) = case.moves.as_deref().filter(|moves| !moves.is_empty()) {
        paragraphs.push(indented(render::final_board(Tally::of(moves).referee.board())));
    }
    paragraphs
}

/// Paragraphs on one run: the expected and printed output, any error, and how to repeat it.
fn what_happened(Example { case, seen }: &Example, program: &str, terms: &Terms) -> Vec<String> {
    let mut paragraphs = Vec::new();
    if !matches!(seen.ending, Ending::NotStarted(_)) {
        let (shows_spaces, mut notes) = (seen.flaws().contains(&Flaw::Spacing), Vec::new());
        if terms.comparer.is_exact(&case.expected, &seen.output) {
            notes.push("What it printed is right.".to_owned());
        } else {
            paragraphs.extend(side_by_side(&case.expected, &seen.output, shows_spaces));
        }
        notes.extend(shows_spaces.then(|| "Each space is shown as ·.".to_owned()));
        notes.extend(difference(seen));
        notes.extend(ending(seen, terms));
        paragraphs.extend((!notes.is_empty()).then(|| notes.join("\n")));
    }
    if !seen.stderr_end.is_empty() {
        let errors = indented(readable(&seen.stderr_end).lines().tail(LINES_SHOWN));
        paragraphs.push(format!("The end of its error output:\n{errors}"));
    }
    paragraphs.push(how_to_see(program, case));
    paragraphs
}

fn difference(seen: &Observation) -> Option<String> {
    let Some(Comparison::Wrong { place, expected, got }) = &seen.comparison else { return None };
    Some(match (expected.as_ref().map(excerpt), got.as_ref().map(excerpt)) {
        (Some(right), Some(got)) => format!("Message {place} should be `{right}`, not `{got}`."),
        (Some(right), None) => format!("Message {place} should be `{right}`, but is missing."),
        (None, got) => format!("Message {place}, `{}`, should not be there.", got?),
    })
}

fn ending(seen: &Observation, terms: &Terms) -> Option<String> {
    Some(match &seen.ending {
        Ending::Success | Ending::NotStarted(_) => return None,
        Ending::Status(code) => format!("The program ended with exit status {code}, and not 0."),
        Ending::Killed(how) => format!("The program crashed ({how})."),
        Ending::Timeout => format!(
            "The program was still running after {} s. It must stop by itself after `*`.",
            terms.timeout.as_secs_f64()
        ),
        Ending::Flood => {
            "The program printed more than 1 MiB. Look for a loop that does not stop.".to_owned()
        }
    })
}

/// Two columns, from near the first line that differs. `None` if they would look the same.
fn side_by_side(expected: &[u8], output: &[u8], shows_spaces: bool) -> Option<String> {
    let alike = lines(expected).zip(lines(output)).take_while(|(a, b)| a == b).count();
    let skipped = if alike < LINES_SHOWN { 0 } else { alike - 2 };
    let cell = |line: &[u8]| match line {
        [] => "(empty line)".to_owned(),
        _ if shows_spaces => visible(line).replace(' ', "·"),
        _ => visible(line),
    };
    let column = |text: &[u8]| match text {
        [] => vec!["(nothing)".to_owned()],
        _ => first_lines(lines(text).skip(skipped).map(cell)),
    };
    let (left, right) = (column(expected), column(output));
    if left == right {
        return None;
    }
    let mut rows = vec![("Expected".to_owned(), "Printed".to_owned())];
    if skipped > 0 {
        let gap = format!("({})", counted(skipped, "line"));
        rows.push((gap.clone(), gap));
    }
    rows.extend(left.into_iter().zip_longest(right).map(EitherOrBoth::or_default));
    let rows = rows.into_iter().map(|(left, right)| vec![left, format!("| {right}")]);
    Some(indented(render::table(&rows.collect_vec())))
}

/// How to repeat the run. Typing the input works on every system, and in an editor's console.
fn how_to_see(program: &str, case: &Case) -> String {
    let input = match case.file.as_deref().and_then(|file| file.file_name()) {
        Some(file) if case.input.len() > PLAYLIST_CHARS => {
            format!("on the teacher's file {}.", text::name(file))
        }
        _ => format!("and type these lines:\n{}", indented(lines(&case.input).map(printable))),
    };
    format!("To see it yourself, run `{}` {input}", printable(program))
}

/// Unlike `str::lines`, this keeps a CR, which may be the very difference to show.
fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split_inclusive(|&byte| byte == b'\n').map(|line| line.strip_suffix(b"\n").unwrap_or(line))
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
