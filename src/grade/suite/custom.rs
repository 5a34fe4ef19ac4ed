//! A teacher's own cases: each input is paired with its answer, and checked against the judge.

use std::fs::File;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use walkdir::{DirEntry, WalkDir};

use super::{Case, Rule, judges_output};
use crate::formatter::Messages;
use crate::grade::GradeError;
use crate::grade::compare::Comparer;
use crate::input::read_lines;
use crate::judge::{Options, games};
use crate::parser::{Moves, parse_line};
use crate::rules::Cell;
use crate::text::{self, counted, excerpt};

const FILE_LIMIT_MIB: usize = 1;
const NO_CASES: &str =
    "no cases: expected NAME.in with NAME.out or NAME.ans, or inputNAME.txt with outputNAME.txt";
const MAY_FAIL: &str = "so a right program may fail on it";

/// Takes a warning about a file.
type Warn<'a> = dyn FnMut(&Path, String) + 'a;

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
                warn(&file, format!("no `*` ends the playlist, {MAY_FAIL}"));
            } else if judged.is_ok() && !is_in_the_exercises_form(&input) {
                warn(&file, format!("it is not one `r.c` or `*` a line, {MAY_FAIL}"));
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

/// The judge reads many forms of playlist, but students were asked to read only this one.
fn is_in_the_exercises_form(playlist: &[u8]) -> bool {
    games(playlist.trim_ascii_end(), Options::default().strict(true)).all(|game| game.is_ok())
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

struct Pair {
    name: String,
    input: PathBuf,
    /// Never empty. There are several where, say, `NAME.out` and `NAME.ans` both exist.
    answers: Vec<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Input,
    Answer,
}

/// The pairs in or under `folder`, in order of path.
fn pairs_under(folder: &Path, warn: &mut Warn) -> Result<Vec<Pair>, GradeError> {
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
