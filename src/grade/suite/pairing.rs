//! Finds a teacher's files, and pairs each input with its answer.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
};

use walkdir::WalkDir;

use crate::grade::GradeError;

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
pub fn pairs_under(
    folder: &Path,
    warn: &mut dyn FnMut(&Path, String),
) -> Result<Vec<Pair>, GradeError> {
    let files = files_under(folder, warn)?;
    let relative = |file: &Path| file.strip_prefix(folder).unwrap_or(file).to_owned();
    let classed: Vec<_> =
        files.iter().filter_map(|file| Some((file, role_and_key(&relative(file))?))).collect();
    let with_role = |wanted| classed.iter().filter(move |(_, (role, _))| *role == wanted);
    let mut answers: HashMap<&str, Vec<&PathBuf>> = HashMap::new();
    with_role(Role::Answer).for_each(|(file, (_, key))| answers.entry(key).or_default().push(file));

    let is_dot_in = |file: &Path| {
        file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("in"))
    };
    let has_dot_ins = files.iter().any(|file| is_dot_in(file));
    let mut pairs = Vec::new();
    for &(input, (_, ref key)) in with_role(Role::Input) {
        let alike = answers.get(&**key).map_or(&[][..], Vec::as_slice);
        // Where names differ only in letter case, each input takes its own exact namesake.
        let is_namesake = |answer: &PathBuf| answer.with_extension("") == input.with_extension("");
        let has_namesake = alike.iter().any(|answer| is_namesake(answer));
        let own = alike.iter().filter(|answer| !has_namesake || is_namesake(answer));
        let name = relative(input).with_extension("").to_string_lossy().into_owned();
        match own.map(|&answer| answer.clone()).collect::<Vec<_>>() {
            answers if !answers.is_empty() => {
                pairs.push(Pair { name, input: input.clone(), answers })
            }
            _ if is_dot_in(input) => {
                return Err(GradeError::file(input, "it has no .out or .ans file"));
            }
            // Beside `.in` files, a lone `input.txt` is more likely a leftover than a case.
            _ if has_dot_ins => warn(input, "skipped: it has no output file".to_owned()),
            _ => return Err(GradeError::file(input, "it has no output file of the same name")),
        }
    }
    with_role(Role::Input).for_each(|(_, (_, key))| drop(answers.remove(&**key)));
    for (file, _) in with_role(Role::Answer).filter(|(_, (_, key))| answers.contains_key(&**key)) {
        warn(file, "skipped: it has no input file".to_owned());
    }
    Ok(pairs)
}

/// Hidden files are passed over: macOS leaves a `._NAME.in` beside each file that it copies.
fn files_under(
    folder: &Path,
    warn: &mut dyn FnMut(&Path, String),
) -> Result<Vec<PathBuf>, GradeError> {
    let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
    let mut files = Vec::new();
    for entry in walk.filter_entry(|entry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    }) {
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

/// What a file is, and its path in lower case without the parts that tell so.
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
