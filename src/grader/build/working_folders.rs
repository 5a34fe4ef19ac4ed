//! The folders that a program may be meant to start in.
//!
//! A relative path such as `data/words.txt` works from only one of them, and a submission does not
//! say which: a terminal is often in the source's folder, and an editor in the project's.

use std::path::{Path, PathBuf};

use super::languages::Family;
use super::source::{Files, Source, is_code};

/// CLion starts a program here, so its users write `../words.txt`.
const CMAKE_BUILD_FOLDER: &str = "cmake-build-debug";

/// The folder of `entry`, and then each other that could change what it does. They are paths from
/// the top of the submission.
pub fn working_folders(files: &Files, entry: &Source) -> Vec<PathBuf> {
    let own = files.relative(entry.folder());
    let is_a_data_file = |text: &str| regex!(r"\w\.[a-z]{2,7}$").is_match(text) && !is_code(text);
    let names_a_file = files.quoted_texts().any(is_a_data_file);
    let is_nearest_to_some_data = |folder: &Path| {
        let mut data = files.others.iter().map(|file| files.relative(&file.path));
        data.any(|path| own.ancestors().find(|above| path.starts_with(above)) == Some(folder))
    };
    let above = own.ancestors().skip(1).filter(|it| names_a_file || is_nearest_to_some_data(it));
    let may_be_from_clion = entry.language.family == Family::C
        && files.quoted_texts().any(|text| regex!(r"^\.\.[/\\]").is_match(text) && !is_code(text));
    let below = may_be_from_clion.then(|| own.join(CMAKE_BUILD_FOLDER));
    [own].into_iter().chain(above).map(PathBuf::from).chain(below).collect()
}
