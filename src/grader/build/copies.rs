//! The copy of a submission that its program runs in.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use itertools::Itertools;

use super::source::{Files, OtherFile, Source, distance, file_name};
use crate::grader::run::CopiedFile;

/// Limits on the data files that are copied for a run although no source names them.
const DATA_FILE_LIMIT: usize = 100;
const DATA_BYTES_LIMIT: u64 = 8 << 20;

/// What a run of `entry` lacks and the program may open: a data file that is past the limits, or
/// one of the `omitted` names if the code has it in a quoted path.
pub fn missing_files(files: &Files, entry: &Source, omitted: &BTreeSet<String>) -> Vec<String> {
    let copied = data_files(files, entry);
    let is_copied = |file: &&OtherFile| copied.contains(&&*file.path);
    let not_copied = files.others.iter().filter(|file| !is_copied(file)).map(|file| &file.name);
    let names = files.quoted_texts().flat_map(|text| text.split(['/', '\\']));
    let named = names.filter_map(|name| omitted.get(name));
    not_copied.chain(named).unique().cloned().collect()
}

/// The code and the data files.
pub fn copies(files: &Files, entry: &Source) -> Vec<CopiedFile> {
    let paths = files.code().map(|(path, _)| path).chain(data_files(files, entry));
    paths.map(|it| CopiedFile { original: it.into(), name: files.relative(it).into() }).collect()
}

/// All that the code names, and within limits the others that are nearest to `entry`.
fn data_files<'a>(files: &'a Files, entry: &Source) -> Vec<&'a Path> {
    let is_named = |path: &&Path| files.code().any(|(_, code)| code.contains(file_name(path)));
    let paths = files.others.iter().map(|file| &*file.path);
    let (named, rest): (Vec<_>, Vec<_>) =
        paths.sorted_by_key(|path| distance(&entry.path, path)).partition(is_named);
    [named, within_the_limits(rest)].concat()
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
