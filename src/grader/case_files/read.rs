//! A teacher's own cases, from their folder.

use std::fs::File;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use walkdir::{DirEntry, WalkDir};

use super::pairs::{Pair, Warn, pairs};
use crate::encoding::text_of;
use crate::grader::GradeError;
use crate::grader::interface::Case;
use crate::input::read_lines;
use crate::text;

const FILE_LIMIT_MIB: usize = 1;
const HIDDEN_FOLDERS: [&str; 2] = ["hidden", "secret"];
const NO_CASES: &str = "no cases: expected NAME.in with NAME.out or NAME.ans, or inputNAME.txt \
    with outputNAME.txt, or only inputs and --reference";

/// A case, and the file that has its answer. Without that file, it expects nothing yet.
pub struct CaseFiles {
    pub case: Case,
    pub answer: Option<PathBuf>,
}

/// Every case in or under `folder`, in order of name. The `others` are known to be no cases.
pub fn read(
    folder: &Path,
    others: &[PathBuf],
    needs_answers: bool,
    warn: &mut Warn,
) -> Result<Vec<CaseFiles>, GradeError> {
    let others = others.iter().filter_map(|other| other.canonicalize().ok()).collect_vec();
    let is_another = |file: &PathBuf| {
        others.iter().any(|it| {
            it.file_name() == file.file_name() && file.canonicalize().is_ok_and(|real| real == *it)
        })
    };
    let mut files = files_under(folder, warn)?;
    files.retain(|file| !is_another(file));
    let is_all_hidden = folder.canonicalize().is_ok_and(|real| is_a_hidden_folder(&real));
    let mut cases = Vec::new();
    for Pair { input, answers } in pairs(folder, &files, needs_answers, warn)? {
        let relative = input.strip_prefix(folder).unwrap_or(&input).with_extension("");
        let case = Case {
            name: relative.iter().map(|part| part.to_string_lossy()).join("/"),
            is_hidden: is_all_hidden || relative.ancestors().skip(1).any(is_a_hidden_folder),
            input: text_of(&contents(&input)?).into_bytes(),
            expected: agreed_answer(&answers)?,
            file: Some(input),
            exit_status: 0,
        };
        cases.push(CaseFiles { case, answer: answers.into_iter().next() });
    }
    if let Some(name) = cases.iter().map(|found| &found.case.name).duplicates().next() {
        let problem = format!("two inputs are called `{}`: rename one", text::printable(name));
        return Err(GradeError::file(folder, problem));
    }
    if cases.is_empty() { Err(GradeError::file(folder, NO_CASES)) } else { Ok(cases) }
}

fn is_a_hidden_folder(folder: &Path) -> bool {
    HIDDEN_FOLDERS
        .iter()
        .any(|name| folder.file_name().unwrap_or_default().eq_ignore_ascii_case(name))
}

fn agreed_answer(files: &[PathBuf]) -> Result<Vec<u8>, GradeError> {
    let [first, others @ ..] = files else { return Ok(Vec::new()) };
    let mut answer = contents(first)?;
    let lines = |text: &[u8]| text_of(text).trim_end().lines().map(str::trim_end).join("\n");
    for other in others {
        if lines(&contents(other)?) != lines(&answer) {
            let problem =
                format!("differs from {}: remove the one that is stale", text::name(other));
            return Err(GradeError::file(first, problem));
        }
    }
    if answer.last().is_some_and(|&last| last != b'\n') {
        answer.push(b'\n');
    }
    Ok(answer)
}

fn contents(path: &Path) -> Result<Vec<u8>, GradeError> {
    let file = File::open(path).map_err(|error| GradeError::file(path, error))?;
    read_lines(file, FILE_LIMIT_MIB).map_err(|error| GradeError::file(path, error))
}

/// The links in or under `folder`, through which cases may be read.
pub fn links_in(folder: &Path) -> impl Iterator<Item = PathBuf> {
    walk(folder).flatten().filter(DirEntry::path_is_symlink).map(DirEntry::into_path)
}

/// Dot files are passed over: macOS leaves a `._NAME.in` beside each file that it copies.
fn walk(folder: &Path) -> impl Iterator<Item = Result<DirEntry, walkdir::Error>> + use<> {
    let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
    let is_a_dot_file = |entry: &DirEntry| entry.file_name().as_encoded_bytes().starts_with(b".");
    walk.filter_entry(move |entry| entry.depth() == 0 || !is_a_dot_file(entry))
}

fn files_under(folder: &Path, warn: &mut Warn) -> Result<Vec<PathBuf>, GradeError> {
    let mut files = Vec::new();
    for entry in walk(folder) {
        match entry {
            Ok(entry) => files.extend((!entry.file_type().is_dir()).then(|| entry.into_path())),
            Err(error) => {
                let path = error.path().unwrap_or(folder).to_owned();
                match error.into_io_error() {
                    None => warn(&path, "skipped: it links to a folder that holds it".to_owned()),
                    // A broken link is an error only if it turns out to be a case's file.
                    Some(_) if path.is_symlink() && path != folder => files.push(path),
                    Some(error) => return Err(GradeError::file(&path, error)),
                }
            }
        }
    }
    Ok(files)
}
