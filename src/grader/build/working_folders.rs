//! The folders that a program may be meant to start in.
//!
//! A relative path such as `data/words.txt` works from only one of them, and a submission does not
//! say which: a terminal is often in the source's folder, and an editor in the project's.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::languages::Family;
use super::source::{Files, Source, file_name, is_code};

/// CLion starts a program here, so its users write `../words.txt`.
const CMAKE_BUILD_FOLDER: &str = "cmake-build-debug";

/// The folder of `entry`, and then each other that could change what it does. They are paths from
/// the top of the submission.
pub fn working_folders(files: &Files, entry: &Source) -> Vec<PathBuf> {
    let own = files.relative(entry.folder());
    let mut folders = vec![own.to_owned()];
    folders.extend(project_folders(files, own).map_into());
    if entry.language.family == Family::C {
        folders.extend(build_folders(files, own));
    }
    folders.into_iter().unique().collect()
}

/// The folders above `own` from which a relative path could reach something else.
fn project_folders<'a>(files: &'a Files, own: &'a Path) -> impl Iterator<Item = &'a Path> {
    let data = files.others.iter().map(|file| files.relative(&file.path));
    let nearest_to_data: HashSet<&Path> =
        data.filter_map(|path| own.ancestors().find(|above| path.starts_with(above))).collect();

    let quoted: HashSet<&str> = files.quoted_names().filter(|name| !is_code(name)).collect();
    let all = files.code().map(|(path, _)| path).chain(files.others.iter().map(|it| &*it.path));
    let all = all.map(|it| files.relative(it)).chain(files.empty_folders.iter().map(|it| &**it));
    let named = all.flat_map(Path::ancestors).filter(|path| quoted.contains(file_name(path)));
    let with_a_named_entry: HashSet<&Path> = named.filter_map(Path::parent).collect();

    // It may write a file by a relative path, and read it by one that starts from its source.
    let uses_its_own_path = files.mentions().any(|mentions| mentions.uses_its_own_path);
    own.ancestors().skip(1).filter(move |folder| {
        uses_its_own_path || nearest_to_data.contains(folder) || with_a_named_entry.contains(folder)
    })
}

/// Editors start a compiled program in the folder that they build it in. That may be one that holds
/// a file which the code opens by its bare name, or a subfolder if the code has `../`.
fn build_folders(files: &Files, own: &Path) -> Vec<PathBuf> {
    let texts: HashSet<&str> = files.quoted_texts().filter(|text| !is_code(text)).collect();
    let opened = files.others.iter().filter(|file| texts.contains(file_name(&file.path)));
    let mut folders = opened.filter_map(|file| files.relative(&file.path).parent()).collect_vec();
    // A stale copy elsewhere does not matter if the file is beside the source.
    if folders.contains(&own) {
        folders.clear();
    }
    let goes_up = texts.iter().any(|text| regex!(r"^\.\.[/\\]").is_match(text));
    folders.into_iter().map_into().chain(goes_up.then(|| own.join(CMAKE_BUILD_FOLDER))).collect()
}

/// Whether there is data, and it all lies beside `entry` and is opened by bare names. Such a program
/// is meant to start in its own folder.
pub fn is_all_in_one_folder(files: &Files, entry: &Source) -> bool {
    let own_name = file_name(entry.folder());
    !files.others.is_empty()
        && files.others.iter().all(|file| file.path.parent() == Some(entry.folder()))
        && !files.quoted_names().any(|name| name == own_name)
}
