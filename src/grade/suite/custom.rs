//! A teacher's own cases.

use std::{
    collections::HashMap,
    fs::{self, File},
    path::{Path, PathBuf},
};

use super::one_game;
use crate::{
    grade::{Case, Comparer, GradeError, case::judges_output, rule::Rule},
    input::{TextError, read_lines},
    playlist::Messages,
    text::excerpt,
};

const FILE_LIMIT_MIB: usize = 1;

/// Every `NAME.in` in or under `folder`, with its `NAME.out` or `NAME.ans`, in order of name.
pub fn from_folder(
    folder: &Path,
    messages: &Messages,
    comparer: &Comparer,
    warn: &mut dyn FnMut(&Path, String),
) -> Result<Vec<Case>, GradeError> {
    let mut files = Vec::new();
    list_files(folder, &mut files)?;
    files.sort();
    let with_extension = |wanted: &'static str| {
        let matching = files
            .iter()
            .filter(move |file| file.extension().is_some_and(|e| e.eq_ignore_ascii_case(wanted)));
        matching.map(|file| (file.with_extension(""), file))
    };
    let mut answers: HashMap<_, _> = with_extension("ans").collect();
    let mut cases = Vec::new();
    for (stem, out) in with_extension("out") {
        if let Some(ans) = answers.insert(stem, out).filter(|ans| !same_text(ans, out)) {
            warn(ans, "differs from the .out file, which is used instead".to_owned());
        }
    }
    for (stem, file) in with_extension("in") {
        let answer = answers
            .get(&stem)
            .ok_or_else(|| GradeError::file(file, "it has no .out or .ans file"))?;
        let (input, expected) = (without_trailing_spaces(&read(file)?), read(answer)?);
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
        let name = stem.strip_prefix(folder).unwrap_or(&stem).to_string_lossy().into_owned();
        cases.push(Case {
            name,
            rule: Rule::Custom,
            input,
            expected,
            moves,
            file: Some(file.clone()),
        });
    }
    if cases.is_empty() {
        return Err(GradeError::file(
            folder,
            "no cases: expected NAME.in files, each with NAME.out or NAME.ans",
        ));
    }
    Ok(cases)
}

/// Hidden files are passed over: macOS leaves a `._NAME.in` beside each file that it copies.
fn list_files(folder: &Path, files: &mut Vec<PathBuf>) -> Result<(), GradeError> {
    let unreadable = |error| GradeError::file(folder, error);
    for entry in fs::read_dir(folder).map_err(unreadable)? {
        let entry = entry.map_err(unreadable)?;
        if entry.file_name().as_encoded_bytes().starts_with(b".") {
            continue;
        }
        match entry.file_type().map_err(unreadable)?.is_dir() {
            true => list_files(&entry.path(), files)?,
            false => files.push(entry.path()),
        }
    }
    Ok(())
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

fn same_text(one: &Path, other: &Path) -> bool {
    read(one).ok() == read(other).ok()
}
