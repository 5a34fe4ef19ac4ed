//! The names of files and of people, as downloads write them.

use std::collections::BinaryHeap;

use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

use super::encoding::utf8_or_windows_1252;

/// The upper half of code page 850, in which Windows in western Europe and Latin America writes
/// the names in a zip. It has the letters of code page 437 in the same places.
const CODE_PAGE_850: &str = "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜø£Ø×ƒáíóúñÑªº¿®¬½¼¡«»░▒▓│┤ÁÂÀ©╣║╗╝¢¥┐\
                             └┴┬├─┼ãÃ╚╔╩╦╠═╬¤ðÐÊËÈıÍÎÏ┘┌█▄¦Ì▀ÓßÔÒõÕµþÞÚÛÙýÝ¯´\u{ad}±‗¾¶§÷¸°¨·¹³²■\u{a0}";

/// A name that is not UTF-8 is read in whichever legacy encoding makes it most like words.
pub fn decoded(name: &[u8]) -> String {
    if let Ok(name) = str::from_utf8(name) {
        return name.to_owned();
    }
    let dos = name.iter().map(|&byte| match byte.checked_sub(0x80) {
        Some(index) => {
            CODE_PAGE_850.chars().nth(index.into()).unwrap_or(char::REPLACEMENT_CHARACTER)
        }
        None => char::from(byte),
    });
    let (dos, windows) = (dos.collect::<String>(), utf8_or_windows_1252(name));
    if oddities(&windows) < oddities(&dos) { windows } else { dos }
}

/// Symbols, and capitals in the middle of a word.
fn oddities(name: &str) -> usize {
    let pairs = " ".chars().chain(name.chars()).zip(name.chars()).filter(|(_, c)| !c.is_ascii());
    pairs
        .filter(|(before, c)| !c.is_alphabetic() || (before.is_lowercase() && c.is_uppercase()))
        .count()
}

/// The parts of a path in an archive. An absolute path starts with an empty part.
pub fn parts(name: &[u8]) -> Vec<String> {
    let name = decoded(name);
    let parts = name.split(['/', '\\']).enumerate();
    let kept = parts.filter(|&(index, part)| part != "." && (index == 0 || !part.is_empty()));
    kept.map(|(_, part)| part.to_owned()).collect()
}

/// `name` with `_` for what some system refuses in a file's name, or in a search path.
pub fn portable(name: &str) -> String {
    let is_refused = |c: char| crate::text::steers_display(c) || "<>:;\"/\\|?*".contains(c);
    let mut name = name.replace(is_refused, "_");
    // Windows takes `aux.c` for a device, and drops a name's last dots and spaces.
    if cfg!(windows) && is_a_device_on_windows(&name) {
        name.insert(0, '_');
    }
    if cfg!(windows) && name.ends_with(['.', ' ']) {
        name.push('_');
    }
    name
}

fn is_a_device_on_windows(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or(name).trim_end().to_ascii_lowercase();
    let port = stem.strip_suffix(|c: char| c.is_ascii_digit());
    matches!(port, Some("com" | "lpt")) || ["con", "prn", "aux", "nul"].contains(&&*stem)
}

/// The name without its extension, and the extension in lower case.
pub fn stem_and_extension(name: &str) -> (&str, String) {
    let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
    (stem, extension.to_lowercase())
}

/// Whether a name in a download is this name in a gradebook. Platforms drop signs and accents, put
/// the surname first, or put a group's name before it.
pub fn is_same_person(in_download: &str, in_gradebook: &str) -> bool {
    let letters = |name: &str| -> Vec<char> {
        name.to_lowercase()
            .nfd()
            .filter(|&c| c.is_alphanumeric() && !is_combining_mark(c))
            .collect()
    };
    let sorted = |name: &str| BinaryHeap::from(letters(name)).into_sorted_vec();
    let mut parts =
        in_download.match_indices('-').map(|(at, _)| &in_download[at..]).chain([in_download]);
    parts.any(|name| sorted(name) == sorted(in_gradebook))
}

/// A group's name as Moodle writes it in a download.
pub fn as_moodle_writes(group: &str) -> String {
    let kept: String = group.nfc().filter(|&c| !"&<>\"`|':\\/".contains(c)).collect();
    kept.replace('_', " ").split_whitespace().collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn accents_survive_every_common_encoding() {
        assert_eq!(CODE_PAGE_850.chars().count(), 128);
        for name in [
            &b"\xb5vila Mu\xa4oz Jos\x82"[..],
            b"\xc1vila Mu\xf1oz Jos\xe9",
            "Ávila Muñoz José".as_bytes(),
        ] {
            assert_eq!(decoded(name), "Ávila Muñoz José");
        }
    }
}
