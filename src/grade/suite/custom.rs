//! A teacher's own cases.

use std::{fs::File, path::Path};

use super::{
    Case,
    case::judges_output,
    one_game,
    pairing::{Pair, pairs_under},
    rule::Rule,
};
use crate::{
    formatter::Messages,
    grade::{GradeError, observe::Comparer},
    input::{TextError, read_lines},
    text::{self, counted, excerpt},
};

const FILE_LIMIT_MIB: usize = 1;

/// Every case in or under `folder`, in order of name.
pub fn from_folder(
    folder: &Path,
    messages: &Messages,
    comparer: &Comparer,
    warn: &mut dyn FnMut(&Path, String),
) -> Result<Vec<Case>, GradeError> {
    let (mut cases, mut not_playlists) = (Vec::new(), Vec::new());
    for Pair { name, input: file, answers } in pairs_under(folder, warn)? {
        let answer = &answers[0];
        let (input, expected) = (without_trailing_spaces(&read(&file)?), read(answer)?);
        for other in &answers[1..] {
            if !comparer.is_exact(&read(other)?, &expected)
                && !comparer.is_exact(&expected, &read(other)?)
            {
                let problem =
                    format!("differs from {}: remove the one that is stale", text::name(other));
                return Err(GradeError::file(answer, problem));
            }
        }
        let (judged, has_star) = (judges_output(&input, messages), input.contains(&b'*'));
        // Any one of these can be a slip in a playlist, but two make it another kind of input.
        let signs = [
            judged.is_err(),
            !has_star,
            !comparer.has_message(&String::from_utf8_lossy(&expected)),
        ];
        let is_playlist = signs.into_iter().filter(|&sign| sign).count() < 2;
        let objection = match judged {
            Ok(output) if comparer.is_exact(&expected, &output) => None,
            Ok(output) => Some(format!(
                "disagrees with the judge, which prints `{}`",
                excerpt(output.trim_ascii())
            )),
            Err(error) => {
                Some(format!("disagrees with the judge, which refuses the playlist at {error}"))
            }
        };
        let moves = one_game(&input).filter(|_| objection.is_none());
        if !is_playlist {
            not_playlists.push(name.clone());
        } else if let Some(objection) = objection {
            warn(answer, objection);
        }
        if is_playlist && !has_star {
            warn(&file, "no `*` ends the playlist, so a right program may fail on it".to_owned());
        }
        cases.push(Case {
            name,
            rule: Rule::Custom,
            is_example: false,
            is_core: false,
            input,
            expected,
            moves,
            file: Some(file),
        });
    }
    if let Some(first) = not_playlists.first() {
        let (count, first) = (counted(not_playlists.len(), "case"), excerpt(first));
        warn(
            folder,
            format!(
                "no playlist in {count}, such as `{first}`: the judge cannot check the answers"
            ),
        );
    }
    if cases.is_empty() {
        return Err(GradeError::file(
            folder,
            "no cases: expected NAME.in with NAME.out or NAME.ans, or inputNAME.txt with outputNAME.txt",
        ));
    }
    Ok(cases)
}

fn read(path: &Path) -> Result<Vec<u8>, GradeError> {
    let lines =
        File::open(path).map_err(TextError::from).and_then(|file| read_lines(file, FILE_LIMIT_MIB));
    lines.map_err(|error| GradeError::file(path, error))
}

/// No student should fail for padding that the teacher cannot see.
fn without_trailing_spaces(text: &[u8]) -> Vec<u8> {
    let lines = text.split_inclusive(|&byte| byte == b'\n');
    lines.flat_map(|line| [line.trim_ascii_end(), b"\n"]).flatten().copied().collect()
}
