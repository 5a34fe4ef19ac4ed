//! The names of files and of people, as downloads write them.

use itertools::Itertools;
use sanitize_filename::{Options, sanitize_with_options};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::text::steers_display;

/// `name` with `_` for whatever is not safe in a file's name, in a search path or on a screen.
pub fn safe_file_name(name: &str) -> String {
    let options = Options { replacement: "_", truncate: false, ..Options::default() };
    // macOS stores an accent apart from its letter, and an `import` would not find such a name.
    let name = String::from_iter(name.nfc()).replace(|c| c == ';' || steers_display(c), "_");
    match &*sanitize_with_options(&name, options.clone()) {
        // A reserved name, such as `aux.c` on Windows, must not lose its extension.
        "_" => sanitize_with_options(format!("_{name}"), options).into_owned(),
        safe => safe.to_owned(),
    }
}

/// The name without its extension, and the extension in lower case.
pub fn stem_and_extension(name: &str) -> (&str, String) {
    let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
    (stem, extension.to_lowercase())
}

/// Whether a name in a download is this name in a gradebook. Platforms drop signs and accents, put
/// the surname first, or put a group's name and a `-` before it.
pub fn is_same_person(in_download: &str, in_gradebook: &str) -> bool {
    let letters = |name: &str| {
        let is_letter = |&c: &char| c.is_alphanumeric() && !is_combining_mark(c);
        name.to_lowercase().nfd().filter(is_letter).sorted().collect_vec()
    };
    let without_group = in_download.match_indices('-').map(|(at, _)| &in_download[at..]);
    without_group.chain([in_download]).any(|name| letters(name) == letters(in_gradebook))
}

/// A group's name as Moodle writes it in a download.
pub fn as_moodle_writes(group: &str) -> String {
    let kept: String = group.nfc().filter(|&c| !"&<>\"`|':\\/".contains(c)).collect();
    kept.replace('_', " ").split_whitespace().join(" ")
}
