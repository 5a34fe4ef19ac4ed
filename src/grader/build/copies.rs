//! The copy of a submission that its program runs in.

use std::fs;
use std::path::Path;

use itertools::Itertools;

use super::source::{Files, Source, distance, file_name};
use crate::grader::run::CopiedFile;

/// Limits on the data files that are copied for a run although no source names them.
const DATA_FILE_LIMIT: usize = 100;
const DATA_BYTES_LIMIT: u64 = 8 << 20;

/// The code and the data files.
pub fn copies(files: &Files, entry: &Source) -> Vec<CopiedFile> {
    let paths = files.code().map(|(path, _)| path).chain(data_files(files, entry));
    paths.map(|it| CopiedFile { original: it.into(), name: files.relative(it).into() }).collect()
}

/// All that the code names, and within limits the others that are nearest to `entry`.
pub fn data_files<'a>(files: &'a Files, entry: &Source) -> Vec<&'a Path> {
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
