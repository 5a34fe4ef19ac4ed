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

/// The code and the data files, each at its own path.
///
/// `entry` runs in its own folder, but an editor may start it in one above. So a data file is also
/// put where it would be found from there, if that place is free.
pub fn copies(files: &Files, entry: &Source) -> Vec<CopiedFile> {
    let data = data_files(files, entry);
    let in_place =
        |path: &Path| CopiedFile { original: path.into(), name: files.relative(path).into() };
    let code = files.code().map(|(path, _)| path);
    let mut copies = code.chain(data.iter().copied()).map(in_place).collect_vec();
    for path in data {
        for name in paths_from_above(path, entry, files) {
            let name = files.relative(entry.folder()).join(name);
            let clashes =
                |it: &CopiedFile| it.name.starts_with(&name) || name.starts_with(&it.name);
            if !copies.iter().any(clashes) {
                copies.push(CopiedFile { original: path.into(), name });
            }
        }
    }
    copies
}

/// The path of `file` from the nearest folder that also holds `entry`, and from any higher folder
/// if the code has that path, as in `src/words.txt`.
fn paths_from_above<'a>(file: &'a Path, entry: &Source, files: &Files) -> Vec<&'a Path> {
    let folders = entry.folder().ancestors().take_while(|it| it.starts_with(&files.root));
    let mut paths = folders.filter_map(|folder| file.strip_prefix(folder).ok());
    let nearest = paths.next();
    let is_named = |path: &&Path| {
        let written = path.iter().map(|part| part.to_string_lossy()).join("/");
        files.code().any(|(_, code)| code.contains(&written))
    };
    nearest.into_iter().chain(paths.filter(is_named)).collect()
}

/// All that the code names, and others within limits. The nearest to `entry` come first.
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
