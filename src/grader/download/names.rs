//! The names of files and of people, as downloads write them.

use itertools::Itertools;
use sanitize_filename::{Options, sanitize_with_options};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::text::{printable, steers_display};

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

/// `text` in lower case, without the accents of Latin letters. Other scripts' marks make other letters.
pub fn without_accents(text: &str) -> String {
    text.to_lowercase().nfd().filter(|c| !('\u{300}'..='\u{36f}').contains(c)).collect()
}

/// Whether a name in a download is this name in a gradebook. Platforms drop signs and accents, put
/// the surname first, or put a group's name and a `-` before it.
pub fn is_same_person(in_download: &str, in_gradebook: &str) -> bool {
    let is_kept = |c: char| c.is_alphanumeric() || is_combining_mark(c);
    let letters = |text: &str| without_accents(text).replace(|c| !is_kept(c), "");
    let words = in_gradebook.split([' ', ',']).map(letters).collect_vec();
    let orders = (0..words.len()).map(|first| words[first..].concat() + &words[..first].concat());
    let orders = orders.filter(|order| !order.is_empty()).collect_vec();
    let without_group = in_download.match_indices('-').map(|(at, _)| &in_download[at..]);
    without_group.chain([in_download]).any(|name| orders.contains(&letters(name)))
}

/// A group's name with only what Moodle keeps of it in a download, where `&` becomes `amp;`.
pub fn as_moodle_writes(group: &str) -> String {
    let kept = group.replace("amp;", "").replace(|c| "&<>\"`|':\\/".contains(c), "");
    kept.nfc().collect::<String>().replace(['_', '?', '*'], " ").split_whitespace().join(" ")
}

/// A name and an id, ready to show.
pub fn title(name: &str, id: Option<&str>) -> String {
    printable(id.map_or(name.to_owned(), |id| format!("{name} ({id})")))
}
