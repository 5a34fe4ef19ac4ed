//! The files of a submission that are copied to where its program runs.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use itertools::Itertools;

use super::source::{Files, OtherFile, Source, distance, file_name};
use crate::grader::run::DataFile;

/// Limits on the data files that are copied for a run although no source names them.
const DATA_FILE_LIMIT: usize = 100;
const DATA_BYTES_LIMIT: u64 = 8 << 20;

/// What a run of `entry` lacks and the program may open: a data file that is past the limits, or
/// one of the `omitted` names if the code has it in a quoted path.
pub fn missing_files(files: &Files, entry: &Source, omitted: &BTreeSet<String>) -> Vec<String> {
    let copies = data_files(files, entry);
    let is_copied = |file: &&OtherFile| copies.iter().any(|copy| copy.original == file.path);
    let not_copied = files.others.iter().filter(|file| !is_copied(file)).map(|file| &file.name);
    let quoted = regex!(r#""[^"\n]*"|'[^'\n]*'"#);
    let texts = files.code().flat_map(|(_, code)| quoted.find_iter(code));
    let names = texts.flat_map(|text| text.as_str().split(['"', '\'', '/', '\\']));
    let named = names.filter_map(|name| omitted.get(name));
    not_copied.chain(named).unique().cloned().collect()
}

/// The files to copy into the folder where `entry` runs: all that the code names, and others
/// within limits. An editor may start a program in its own folder or in the project's, so each file
/// keeps its path from the nearest folder that holds both it and `entry`.
pub fn data_files(files: &Files, entry: &Source) -> Vec<DataFile> {
    let is_named = |path: &&Path| files.code().any(|(_, code)| code.contains(file_name(path)));
    // A script may run or read another by its name.
    let sources = files.sources.iter().map(|source| &*source.path).filter(is_named);
    let paths = files.others.iter().map(|file| &*file.path).chain(sources);
    let (named, rest): (Vec<_>, Vec<_>) =
        paths.sorted_by_key(|path| distance(&entry.path, path)).partition(is_named);
    let rest = within_the_limits(rest);
    let mut copies: Vec<DataFile> = Vec::new();
    for path in named.into_iter().chain(rest) {
        let mut folders = entry.path.ancestors().skip(1);
        let Some(name) = folders.find_map(|it| path.strip_prefix(it).ok()) else { continue };
        let clashes = |it: &DataFile| it.name.starts_with(name) || name.starts_with(&it.name);
        if !copies.iter().any(clashes) {
            copies.push(DataFile { original: path.to_owned(), name: name.to_owned() });
        }
    }
    copies
}

fn within_the_limits(paths: Vec<&Path>) -> Vec<&Path> {
    let (mut taken, mut bytes_left) = (Vec::new(), DATA_BYTES_LIMIT);
    for path in paths {
        let size = fs::metadata(path).map_or(0, |file| file.len());
        if size <= bytes_left && taken.len() < DATA_FILE_LIMIT {
            bytes_left -= size;
            taken.push(path);
        }
    }
    taken
}
