//! What a program may open by hand, and cannot under triqui.

use std::path::Path;

use itertools::Itertools;

use super::copies::data_files;
use super::project::Limits;
use super::source::{Files, Source, file_name, is_code};
use super::system_paths::readable_with;
use crate::grader::download::Unpacked;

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
    // A bare word such as `sum` may only happen to be the name of the compiled program.
    let paths = paths.filter(|path| path.contains(['.', '/']));
    let exists = |path: &String| {
        let found = folder.join(path);
        found.is_file() || path.ends_with('/') && found.is_dir()
    };
    paths.filter(is_relative_data).filter(exists).collect()
}

/// The absolute paths in the code, such as `/tmp/scores.txt`, that a run by hand might use and a
/// confined run cannot. A program may catch that error and print a wrong answer.
pub fn unreachable_paths(files: &Files, limits: &Limits) -> Vec<String> {
    if !limits.confined {
        return Vec::new();
    }
    // A run has its own streams, such as `/dev/stdin`.
    let reachable = [&readable_with(&[])[..], &limits.also_readable, &["/dev".into()]].concat();
    let is_unreachable = |text: &&str| {
        let top_folder = regex!(r"^/\w+").find(text);
        top_folder.is_some_and(|top| Path::new(top.as_str()).is_dir())
            && !reachable.iter().any(|folder| Path::new(text).starts_with(folder))
    };
    files.quoted_texts().filter(is_unreachable).unique().map_into().collect()
}
