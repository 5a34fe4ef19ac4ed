//! A teacher's own cases: each input is paired with its answer.

use std::fs::File;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use walkdir::{DirEntry, WalkDir};

use crate::grader::GradeError;
use crate::grader::interface::Case;
use crate::input::read_lines;
use crate::text;

const FILE_LIMIT_MIB: usize = 1;
const NO_CASES: &str =
    "no cases: expected NAME.in with NAME.out or NAME.ans, or inputNAME.txt with outputNAME.txt";
const OR_A_REFERENCE: &str = ": add one, or give your solution with --reference";

/// Takes a warning about a file.
type Warn<'a> = dyn FnMut(&Path, String) + 'a;

/// A case, and the file that has its answer. Without that file, it expects nothing yet.
pub struct CaseFiles {
    pub case: Case,
    pub answer: Option<PathBuf>,
}

/// Every case in or under `folder`, in order of name.
pub fn read(
    folder: &Path,
    needs_answers: bool,
    warn: &mut Warn,
) -> Result<Vec<CaseFiles>, GradeError> {
    let mut cases = Vec::new();
    for Pair { name, input: file, answers } in pairs_under(folder, needs_answers, warn)? {
        let input = without_trailing_spaces(&contents(&file)?);
        let case = Case { name, input, expected: agreed_answer(&answers)?, file: Some(file) };
        cases.push(CaseFiles { case, answer: answers.into_iter().next() });
    }
    if cases.is_empty() { Err(GradeError::file(folder, NO_CASES)) } else { Ok(cases) }
}

fn agreed_answer(files: &[PathBuf]) -> Result<Vec<u8>, GradeError> {
    let [first, others @ ..] = files else { return Ok(Vec::new()) };
    let answer = contents(first)?;
    let tidy = |text: &[u8]| without_trailing_spaces(text.trim_ascii_end());
    for other in others {
        if tidy(&contents(other)?) != tidy(&answer) {
            let problem =
                format!("differs from {}: remove the one that is stale", text::name(other));
            return Err(GradeError::file(first, problem));
        }
    }
    Ok(answer)
}

fn contents(path: &Path) -> Result<Vec<u8>, GradeError> {
    let file = File::open(path).map_err(|error| GradeError::file(path, error))?;
    read_lines(file, FILE_LIMIT_MIB).map_err(|error| GradeError::file(path, error))
}

/// No student should fail for padding that the teacher cannot see.
fn without_trailing_spaces(text: &[u8]) -> Vec<u8> {
    let lines = text.split_inclusive(|&byte| byte == b'\n');
    lines.flat_map(|line| [line.trim_ascii_end(), b"\n"].concat()).collect()
}

struct Pair {
    name: String,
    input: PathBuf,
    /// There are several where, say, `NAME.out` and `NAME.ans` both exist.
    answers: Vec<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    Input,
    Answer,
}

/// The pairs in or under `folder`, in order of path.
fn pairs_under(
    folder: &Path,
    needs_answers: bool,
    warn: &mut Warn,
) -> Result<Vec<Pair>, GradeError> {
    let files = files_under(folder, warn)?;
    let relative = |file: &Path| file.strip_prefix(folder).unwrap_or(file).to_owned();
    // In a folder of inputs alone, the names need not say what they are.
    let are_all_inputs =
        !needs_answers && files.iter().all(|file| side_and_key(&relative(file), None).is_none());
    let keyed = |wanted: Side| {
        files.iter().filter_map(move |file| {
            let (side, key) = side_and_key(&relative(file), are_all_inputs.then_some(Side::Input))?;
            (side == wanted).then(|| (key, file.clone()))
        })
    };
    let answers_by_key = keyed(Side::Answer).into_group_map();
    let is_dot_in = |file: &PathBuf| file.extension().is_some_and(|e| e.eq_ignore_ascii_case("in"));
    let mut pairs = Vec::new();
    for (key, input) in keyed(Side::Input) {
        let mut answers = answers_by_key.get(&key).cloned().unwrap_or_default();
        // Where names differ only in letter case, each input takes its own exact namesake.
        let is_namesake = |answer: &PathBuf| answer.with_extension("") == input.with_extension("");
        if answers.iter().any(is_namesake) {
            answers.retain(is_namesake);
        }
        if !answers.is_empty() || !needs_answers {
            let name = relative(&input).with_extension("").to_string_lossy().into_owned();
            pairs.push(Pair { name, input, answers });
        } else if is_dot_in(&input) {
            return Err(GradeError::file(
                &input,
                format!("it has no .out or .ans file{OR_A_REFERENCE}"),
            ));
        } else if files.iter().any(is_dot_in) {
            // Beside `.in` files, a lone `input.txt` is more likely a leftover than a case.
            warn(&input, "skipped: it has no output file".to_owned());
        } else {
            let problem = format!("it has no output file of the same name{OR_A_REFERENCE}");
            return Err(GradeError::file(&input, problem));
        }
    }
    let inputs_by_key = keyed(Side::Input).into_group_map();
    for (_, answer) in keyed(Side::Answer).filter(|(key, _)| !inputs_by_key.contains_key(key)) {
        warn(&answer, "skipped: it has no input file".to_owned());
    }
    Ok(pairs)
}

/// Hidden files are passed over: macOS leaves a `._NAME.in` beside each file that it copies.
fn files_under(folder: &Path, warn: &mut Warn) -> Result<Vec<PathBuf>, GradeError> {
    let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
    let is_hidden = |entry: &DirEntry| entry.file_name().as_encoded_bytes().starts_with(b".");
    let mut files = Vec::new();
    for entry in walk.filter_entry(|entry| entry.depth() == 0 || !is_hidden(entry)) {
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

/// Whether a file is an input or an answer, and a key that the two files of a case share: the path
/// in lower case, without the words that give the side. A text file with no such word is `unnamed`.
fn side_and_key(path: &Path, unnamed: Option<Side>) -> Option<(Side, String)> {
    let side_of = |word: &str| match word {
        "in" | "input" | "inputs" => Some(Side::Input),
        "out" | "output" | "outputs" | "ans" => Some(Side::Answer),
        _ => None,
    };
    let mut parts: Vec<String> =
        path.iter().map(|part| part.to_string_lossy().to_lowercase()).collect();
    let name = parts.pop()?;
    let by_folder = parts.iter().rev().find_map(|folder| side_of(folder));
    parts.retain(|folder| side_of(folder).is_none());
    let (stem, extension) = name.rsplit_once('.').unwrap_or((&name, ""));
    let by_prefix = ["input", "output"]
        .into_iter()
        .find_map(|word| Some((side_of(word)?, stem.strip_prefix(word)?)));
    let is_text = ["txt", ""].contains(&extension);
    let as_text = by_prefix.map(|(side, _)| side).or(by_folder).or(unnamed);
    let side = side_of(extension).or(as_text.filter(|_| is_text))?;
    parts.push(by_prefix.map_or(stem, |(_, rest)| rest).to_owned());
    Some((side, parts.join("/")))
}
