//! One run, told so that a student needs no help to read it.

use super::indented;
use crate::{
    grade::{
        download::encoding::utf8_or_windows_1252,
        mark::{Terms, findings::Example},
        observe::{
            Observation,
            compare::{Comparison, Flaw},
        },
        run::Ending,
        suite::Case,
    },
    render,
    rules::Tally,
    text::{self, counted, excerpt, printable, shorten, visible},
};

const LINES_SHOWN: usize = 15;
const LINE_CHARS: usize = 160;
const PLAYLIST_CHARS: usize = 1500;

/// The playlist, and the board if it is one game.
pub fn game(Example { case, .. }: &Example) -> Vec<String> {
    let words: Vec<String> = lines(&case.input).take(PLAYLIST_CHARS).map(printable).collect();
    let board = case.moves.as_deref().map(|moves| Tally::of(moves).referee.board());
    let board = board.filter(|board| board.taken().count() > 0).map(render::final_board);
    [vec![shorten(words.join(" "), PLAYLIST_CHARS)]]
        .into_iter()
        .chain(board)
        .map(indented)
        .collect()
}

/// What was expected beside what was printed, any error, and how to see them in `program`.
pub fn output(Example { case, seen }: &Example, program: &str, terms: &Terms) -> Vec<String> {
    let mut sections = Vec::new();
    if !matches!(seen.ending, Ending::NotStarted(_)) {
        let is_exact = terms.comparer.is_exact(&case.expected, &seen.output);
        let shows_spaces = seen.flaws().contains(&Flaw::Spacing);
        let columns = (!is_exact).then(|| side_by_side(&case.expected, &seen.output, shows_spaces));
        sections.extend(columns.flatten());
        let notes = [
            is_exact.then(|| "What it printed is right.".to_owned()),
            shows_spaces.then(|| "Each space is shown as ·.".to_owned()),
            difference(seen),
            ending(seen, terms),
        ];
        sections.push(notes.into_iter().flatten().collect::<Vec<_>>().join("\n"));
    }
    if !seen.stderr_end.is_empty() {
        let all: Vec<&[u8]> = lines(&seen.stderr_end).collect();
        let last = all[all.len().saturating_sub(LINES_SHOWN)..].join(&b'\n');
        sections.push(format!("The end of its error output:\n{}", quoted(&last)));
    }
    sections.push(how_to_see(program, case));
    sections.retain(|section| !section.is_empty());
    sections
}

/// A tool's message, or a person's, indented.
pub fn quoted(message: &[u8]) -> String {
    indented(with_tabs(&utf8_or_windows_1252(message)))
}

/// The printable lines of `text`. Its tabs stay, since they line up code and what an error points at.
pub fn with_tabs(text: &str) -> Vec<String> {
    let shown = |line: &str| line.split('\t').map(printable).collect::<Vec<_>>().join("\t");
    text.lines().map(shown).collect()
}

fn difference(seen: &Observation) -> Option<String> {
    let Some(Comparison::Wrong { place, expected, got }) = &seen.comparison else { return None };
    Some(match [expected, got].map(|message| message.as_ref().map(excerpt)) {
        [Some(expected), Some(got)] => {
            format!("Message {place} should be `{expected}`, not `{got}`.")
        }
        [Some(expected), None] => {
            format!("Message {place} should be `{expected}`, but is missing.")
        }
        [None, got] => {
            format!("Message {place}, `{}`, should not be there.", got.unwrap_or_default())
        }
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

fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split_inclusive(|&byte| byte == b'\n').map(|line| line.strip_suffix(b"\n").unwrap_or(line))
}

/// It starts near the first line that differs. `None` if the columns would look the same.
fn side_by_side(expected: &[u8], output: &[u8], shows_spaces: bool) -> Option<String> {
    let alike = lines(expected).zip(lines(output)).take_while(|(a, b)| a == b).count();
    let skipped = if alike < LINES_SHOWN { 0 } else { alike - 2 };
    let column = |text| {
        let mut column =
            Vec::from_iter((skipped > 0).then(|| format!("({})", counted(skipped, "line"))));
        column.extend(lines(text).skip(skipped).take(LINES_SHOWN).map(|line| {
            match shorten(visible(line), LINE_CHARS) {
                line if line.is_empty() => "(empty line)".to_owned(),
                line if shows_spaces => line.replace(' ', "·"),
                line => line,
            }
        }));
        match lines(text).count() {
            0 => column.push("(nothing)".to_owned()),
            count if count > skipped + LINES_SHOWN => column.push("(and more)".to_owned()),
            _ => {}
        }
        column
    };
    let (left, right) = (column(expected), column(output));
    let cell = |column: &[String], row: usize| column.get(row).cloned().unwrap_or_default();
    let mut rows = vec![vec!["Expected".to_owned(), "| Printed".to_owned()]];
    let height = left.len().max(right.len());
    rows.extend((0..height).map(|row| vec![cell(&left, row), format!("| {}", cell(&right, row))]));
    (left != right).then(|| indented(render::table(&rows)))
}

/// Typing works on every system, and in an editor's own console.
fn how_to_see(program: &str, case: &Case) -> String {
    let start = format!("To see it yourself, run `{}`", printable(program));
    match case.file.as_deref().and_then(|file| file.file_name()) {
        Some(file) if case.input.len() > PLAYLIST_CHARS => {
            format!("{start} on the teacher's file {}.", text::name(file))
        }
        _ => format!(
            "{start} and type these lines:\n{}",
            indented(lines(&case.input).map(printable))
        ),
    }
}
