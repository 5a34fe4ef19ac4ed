//! The copy of a submission that its program runs in.

use std::fs;
use std::path::Path;

use itertools::Itertools;

use super::source::{Files, Source, distance, file_name, is_code};
use crate::grader::download::Unpacked;
use crate::grader::run::CopiedFile;

/// Limits on the data files that are copied for a run although no source names them.
const DATA_FILE_LIMIT: usize = 100;
const DATA_BYTES_LIMIT: u64 = 8 << 20;

/// What a run of `entry` lacks and the program may open: a file that the code names and that was
/// left out, or a data file that is past the limits.
pub fn missing_files(files: &Files, entry: &Source, unpacked: &Unpacked) -> Vec<String> {
    let copied = data_files(files, entry);
    // A build folder often has a second copy of a file.
    let has_no_copy = |name: &&str| !copied.iter().any(|path| file_name(path) == *name);
    let omitted = files.quoted_names().filter(|name| unpacked.omitted_names.contains(*name));
    let not_copied = files.others.iter().filter(|file| !copied.contains(&&*file.path));
    let mut missing = omitted.filter(has_no_copy).map(String::from).collect_vec();
    missing.extend(unpacked.folder_of_lone_file.iter().flat_map(|it| named_in(it, files)));
    missing.extend(not_copied.map(|file| file.name.clone()));
    missing.into_iter().unique().collect()
}

/// The data in `folder` that the code names, as `data/words.txt` or as `"data", "words.txt"`.
fn named_in(folder: &Path, files: &Files) -> Vec<String> {
    let joined =
        files.quoted_texts().tuple_windows().map(|(first, next)| format!("{first}/{next}"));
    let paths = files.quoted_texts().map(String::from).chain(joined);
    let is_relative_data =
        |path: &String| regex!(r"^(\.\.?/)*\.?\w").is_match(path) && !is_code(path);
    let exists = |path: &String| {
        let found = folder.join(path);
        found.is_file() || path.ends_with('/') && found.is_dir()
    };
    paths.filter(is_relative_data).filter(exists).collect()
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
