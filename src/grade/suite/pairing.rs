//! Finds a teacher's files, and pairs each input with its answer.

use std::path::{Path, PathBuf};

use itertools::Itertools;
use walkdir::{DirEntry, WalkDir};

use crate::grade::GradeError;

/// Takes a warning about a file.
pub type Warn<'a> = dyn FnMut(&Path, String) + 'a;

pub struct Pair {
    pub name: String,
    pub input: PathBuf,
    /// Never empty. There are several where, say, `NAME.out` and `NAME.ans` both exist.
    pub answers: Vec<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Input,
    Answer,
}

/// The pairs in or under `folder`, in order of path.
pub fn pairs_under(folder: &Path, warn: &mut Warn) -> Result<Vec<Pair>, GradeError> {
    let files = files_under(folder, warn)?;
    let relative = |file: &Path| file.strip_prefix(folder).unwrap_or(file).to_owned();
    let keyed = |wanted: Role| {
        files.iter().filter_map(move |file| {
            let (role, key) = role_and_key(&relative(file))?;
            (role == wanted).then(|| (key, file.clone()))
        })
    };
    let answers_by_key = keyed(Role::Answer).into_group_map();
    let is_dot_in = |file: &PathBuf| file.extension().is_some_and(|e| e.eq_ignore_ascii_case("in"));
    let mut pairs = Vec::new();
    for (key, input) in keyed(Role::Input) {
        let mut answers = answers_by_key.get(&key).cloned().unwrap_or_default();
        // Where names differ only in letter case, each input takes its own exact namesake.
        let is_namesake = |answer: &PathBuf| answer.with_extension("") == input.with_extension("");
        if answers.iter().any(is_namesake) {
            answers.retain(is_namesake);
        }
        if !answers.is_empty() {
            let name = relative(&input).with_extension("").to_string_lossy().into_owned();
            pairs.push(Pair { name, input, answers });
        } else if is_dot_in(&input) {
            return Err(GradeError::file(&input, "it has no .out or .ans file"));
        } else if files.iter().any(is_dot_in) {
            // Beside `.in` files, a lone `input.txt` is more likely a leftover than a case.
            warn(&input, "skipped: it has no output file".to_owned());
        } else {
            return Err(GradeError::file(&input, "it has no output file of the same name"));
        }
    }
    let inputs_by_key = keyed(Role::Input).into_group_map();
    for (_, answer) in keyed(Role::Answer).filter(|(key, _)| !inputs_by_key.contains_key(key)) {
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
/// in lower case, without the words that give the role.
fn role_and_key(path: &Path) -> Option<(Role, String)> {
    let role_of = |word: &str| match word {
        "in" | "input" | "inputs" => Some(Role::Input),
        "out" | "output" | "outputs" | "ans" => Some(Role::Answer),
        _ => None,
    };
    let mut parts: Vec<String> =
        path.iter().map(|part| part.to_string_lossy().to_lowercase()).collect();
    let name = parts.pop()?;
    let by_folder = parts.iter().rev().find_map(|folder| role_of(folder));
    parts.retain(|folder| role_of(folder).is_none());
    let (stem, extension) = name.rsplit_once('.').unwrap_or((&name, ""));
    let by_prefix = ["input", "output"]
        .into_iter()
        .find_map(|word| Some((role_of(word)?, stem.strip_prefix(word)?)));
    let is_text = ["txt", ""].contains(&extension);
    let role =
        role_of(extension).or(by_prefix.map(|(role, _)| role).or(by_folder).filter(|_| is_text))?;
    parts.push(by_prefix.map_or(stem, |(_, rest)| rest).to_owned());
    Some((role, parts.join("/")))
}
