//! One failure, told so that a student needs no help to read it.

use super::{indented, playlist_line};
use crate::{
    grade::{
        Case, Grade,
        attempt::{Finding, Verdict},
        compare::{Comparison, Flaws},
        mark::Failure,
        run::{Ending, shell_word},
        shrink::{RUN_BUDGET, Shrinking},
    },
    playlist::Game,
    render::{self, STRONG, styled},
    text::{counted, excerpt, printable, shorten, visible},
};

const LINES_SHOWN: usize = 15;
const LINE_CHARS: usize = 160;
const PLAYLIST_CHARS: usize = 1500;

pub fn sections(grade: &Grade, failure: &Failure) -> Vec<String> {
    let Failure { case, attempt, .. } = failure;
    let heading =
        styled(STRONG, format_args!("It fails on this playlist ({}):", attempt.verdict().name()));
    let mut sections = vec![heading, indented([playlist_line(case, PLAYLIST_CHARS)])];
    let board = case.moves.as_deref().map(|moves| Game::of(moves).referee.board());
    sections.extend(board.map(|board| indented(render::final_board(board))));

    let rule = match attempt.verdict() {
        Verdict::Format => "The output is the messages alone, exactly as given, one a line.",
        _ => case.rule.sentence(),
    };
    sections.push(format!("The rule: {rule}\n{}", what_happened(grade, &attempt.finding)));
    let shows_spaces = matches!(
        attempt.finding,
        Finding::Compared(Comparison::Format(Flaws { spacing: true, .. }))
    );
    sections.push(side_by_side(&case.expected, &attempt.output, shows_spaces));
    if matches!(attempt.finding, Finding::Failed(_)) && !attempt.stderr_end.trim_ascii().is_empty()
    {
        let lines: Vec<&[u8]> = lines(attempt.stderr_end.trim_ascii_end()).collect();
        let last = lines[lines.len().saturating_sub(LINES_SHOWN)..].iter();
        let shown = last.map(|line| printable(line.trim_ascii_end()).replace("\\t", "    "));
        sections.push(format!("The end of its error output:\n{}", indented(shown)));
    }
    sections.push(format!("To see it yourself:\n  {}", command(grade, case)));
    sections.push(provenance(failure));
    sections
}

fn what_happened(grade: &Grade, finding: &Finding) -> String {
    match finding {
        Finding::Compared(Comparison::Exact) => "The output is right.".to_owned(),
        Finding::Compared(Comparison::Format(flaws)) => {
            let kinds = [
                (flaws.chatter, "a prompt or other extra text"),
                (flaws.case, "other upper or lower case"),
                (flaws.spacing, "other spacing or line breaks (each space is shown as ·)"),
                (flaws.zero_for_o, "the digit 0 for the letter O"),
            ];
            let kinds: Vec<&str> =
                kinds.into_iter().filter_map(|(has, kind)| has.then_some(kind)).collect();
            format!("The messages are right, but the output has {}.", kinds.join(", and "))
        }
        Finding::Compared(Comparison::Wrong { place, expected, got }) => {
            match [expected, got].map(|message| message.as_ref().map(excerpt)) {
                [Some(expected), Some(got)] => {
                    format!("Message {place} should be `{expected}`, not `{got}`.")
                }
                [Some(expected), None] => {
                    format!("Message {place} should be `{expected}`, but is missing.")
                }
                [None, got] => {
                    format!("Message {place}, `{}`, should not be there.", got.unwrap_or_default())
                }
            }
        }
        Finding::Failed(Ending::Exited(status)) => {
            format!("The program crashed ({status}). It must end with exit status 0.")
        }
        Finding::Failed(Ending::NotStarted(error)) => {
            format!("The program could not be started: {error}.")
        }
        Finding::Failed(Ending::Timeout) => format!(
            "The program was still running after {} s. It must stop by itself after `*`.",
            grade.timeout.as_secs_f64()
        ),
        Finding::Failed(Ending::Flood) => {
            "The program printed more than 1 MiB. Look for a loop that never ends.".to_owned()
        }
    }
}

fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split_inclusive(|&byte| byte == b'\n').map(|line| line.strip_suffix(b"\n").unwrap_or(line))
}

fn side_by_side(expected: &[u8], output: &[u8], shows_spaces: bool) -> String {
    let column = |title: &str, text| {
        let mut column = vec![title.to_owned()];
        column.extend(lines(text).take(LINES_SHOWN).map(|line| {
            match shorten(visible(line), LINE_CHARS) {
                line if line.is_empty() => "(empty line)".to_owned(),
                line if shows_spaces => line.replace(' ', "·"),
                line => line,
            }
        }));
        match lines(text).count() {
            0 => column.push("(nothing)".to_owned()),
            count if count > LINES_SHOWN => column.push("(and more)".to_owned()),
            _ => {}
        }
        column
    };
    let (left, right) = (column("Expected", expected), column("Printed", output));
    let cell = |column: &[String], row: usize| column.get(row).cloned().unwrap_or_default();
    let rows = (0..left.len().max(right.len()))
        .map(|row| vec![cell(&left, row), format!("| {}", cell(&right, row))]);
    indented(render::table(&rows.collect::<Vec<_>>()))
}

fn command(grade: &Grade, case: &Case) -> String {
    let program = grade.program.for_shell();
    match &case.file {
        Some(file) if case.input.is_empty() || case.input.len() > PLAYLIST_CHARS => {
            format!("{program} < {}", shell_word(file.as_os_str().as_encoded_bytes()))
        }
        _ => {
            let words: Vec<String> = lines(&case.input).map(shell_word).collect();
            format!("printf '%s\\n' {} | {program}", words.join(" "))
        }
    }
}

fn provenance(failure: &Failure) -> String {
    let name = printable(&failure.origin.name);
    match failure.shrinking {
        Shrinking::Complete { runs: 0 } => format!("From case {name}."),
        Shrinking::Complete { runs } => format!(
            "From case {name}.\nNo move or pair of moves can be dropped ({}, of a budget of {RUN_BUDGET}).",
            counted(runs, "run")
        ),
        Shrinking::OutOfBudget => {
            format!(
                "From case {name}.\nThe budget of {RUN_BUDGET} runs ran out, so a shorter playlist may fail too."
            )
        }
        Shrinking::NotTried => format!("This is case {name}, not shrunk."),
    }
}
