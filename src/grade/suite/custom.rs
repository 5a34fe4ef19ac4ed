//! Reads a teacher's own cases, and warns where the judge disagrees with them.

use std::fs::File;
use std::path::Path;

use super::pairing::{Pair, Warn, pairs_under};
use super::{Case, Rule, judges_output};
use crate::formatter::Messages;
use crate::grade::GradeError;
use crate::grade::compare::Comparer;
use crate::input::read_lines;
use crate::parser::{Moves, parse_line};
use crate::rules::Cell;
use crate::text::{self, counted, excerpt};

const FILE_LIMIT_MIB: usize = 1;
const NO_CASES: &str =
    "no cases: expected NAME.in with NAME.out or NAME.ans, or inputNAME.txt with outputNAME.txt";

/// Every case in or under `folder`, in order of name.
pub fn from_folder(
    folder: &Path,
    messages: &Messages,
    comparer: &Comparer,
    warn: &mut Warn,
) -> Result<Vec<Case>, GradeError> {
    let (mut cases, mut not_playlists) = (Vec::new(), Vec::new());
    for Pair { name, input: file, answers } in pairs_under(folder, warn)? {
        let (input, expected) = (without_trailing_spaces(&read(&file)?), read(&answers[0])?);
        for other in &answers[1..] {
            let text = read(other)?;
            if !comparer.is_exact(&text, &expected) && !comparer.is_exact(&expected, &text) {
                let other = text::name(other);
                let problem = format!("differs from {other}: remove the one that is stale");
                return Err(GradeError::file(&answers[0], problem));
            }
        }
        let (judged, has_star) = (judges_output(&input, messages), input.contains(&b'*'));
        let objection = match &judged {
            Ok(output) if comparer.is_exact(&expected, output) => None,
            Ok(output) => Some(format!("prints `{}`", excerpt(output.trim_ascii()))),
            Err(error) => Some(format!("refuses the playlist at {error}")),
        };
        // One oddity may be a typo. With two, the input is taken not to be a playlist.
        let oddities = [judged.is_err(), !has_star, !comparer.has_message(&expected)];
        if oddities.into_iter().filter(|&is_odd| is_odd).count() >= 2 {
            not_playlists.push(excerpt(&name));
        } else {
            if let Some(objection) = &objection {
                warn(&answers[0], format!("disagrees with the judge, which {objection}"));
            }
            if !has_star {
                warn(&file, "no `*` ends the playlist, so a right program may fail on it".into());
            }
        }
        let (moves, file) = (one_game(&input).filter(|_| objection.is_none()), Some(file));
        cases.push(Case { name, rule: Rule::Custom, is_core: false, input, expected, moves, file });
    }
    if let Some(first) = not_playlists.first() {
        let which = format!("{}, such as `{first}`", counted(not_playlists.len(), "case"));
        warn(folder, format!("no playlist in {which}: the judge cannot check the answers"));
    }
    if cases.is_empty() { Err(GradeError::file(folder, NO_CASES)) } else { Ok(cases) }
}

fn read(path: &Path) -> Result<Vec<u8>, GradeError> {
    let file = File::open(path).map_err(|error| GradeError::file(path, error))?;
    read_lines(file, FILE_LIMIT_MIB).map_err(|error| GradeError::file(path, error))
}

/// No student should fail for padding that the teacher cannot see.
fn without_trailing_spaces(text: &[u8]) -> Vec<u8> {
    let lines = text.split_inclusive(|&byte| byte == b'\n');
    lines.flat_map(|line| [line.trim_ascii_end(), b"\n"].concat()).collect()
}

/// The moves of `playlist`, if it is one game with no heading.
fn one_game(playlist: &[u8]) -> Option<Vec<Cell>> {
    let (mut cells, mut moves, mut ended) = (Vec::new(), Moves::default(), false);
    for line in playlist.split(|&byte| byte == b'\n') {
        parse_line(line, 3, &mut moves).ok()?;
        if ended && (moves.ends_game || !moves.squares.is_empty()) {
            return None;
        }
        ended |= moves.ends_game;
        cells.extend(moves.squares.iter().copied().filter_map(Cell::at));
    }
    Some(cells)
}
