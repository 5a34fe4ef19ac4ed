//! A teacher's own cases.

use std::{fs::File, path::Path};

use super::{
    one_game,
    pairing::{Pair, pairs_under},
};
use crate::{
    formatter::Messages,
    grade::{Case, Comparer, GradeError, case::judges_output, rule::Rule},
    input::{TextError, read_lines},
    text::{self, excerpt},
};

const FILE_LIMIT_MIB: usize = 1;

/// Every case in or under `folder`, in order of name.
pub fn from_folder(
    folder: &Path,
    messages: &Messages,
    comparer: &Comparer,
    warn: &mut dyn FnMut(&Path, String),
) -> Result<Vec<Case>, GradeError> {
    let mut cases = Vec::new();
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
        let objection = match judges_output(&input, messages) {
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
        if let Some(objection) = objection {
            warn(answer, objection);
        }
        if !input.contains(&b'*') {
            warn(&file, "no `*` ends the playlist, so a right program may fail on it".to_owned());
        }
        cases.push(Case {
            name,
            rule: Rule::Custom,
            is_example: false,
            input,
            expected,
            moves,
            file: Some(file),
        });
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
