//! Turns a whole file, or a program's output, into text.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

/// A country's domain, as a hint. With none, the detector reads `Hélène` as Central European.
const COUNTRY: &[u8] = b"es";

pub fn text_of(bytes: &[u8]) -> String {
    text_and_encoding(bytes).0
}

/// Like [`text_of`], but lines in UTF-8 stay so. A source may have been saved by two editors.
pub fn text_of_mixed(bytes: &[u8]) -> String {
    if Encoding::for_bom(bytes).is_some_and(|(encoding, _)| encoding != encoding_rs::UTF_8) {
        return text_of(bytes);
    }
    let lines = crate::input::strip_boms(bytes).split_inclusive(|&byte| byte == b'\n');
    let others = lines.clone().filter(|line| str::from_utf8(line).is_err());
    let (_, encoding) = text_and_encoding(&Vec::from_iter(others.flatten().copied()));
    lines
        .map(|line| str::from_utf8(line).map_or_else(|_| encoding.decode(line).0, Into::into))
        .collect()
}

/// Decodes `bytes` in a guessed encoding, or in the one that a byte-order mark names.
pub fn text_and_encoding(bytes: &[u8]) -> (String, &'static Encoding) {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let (text, encoding, _) = detector.guess(Some(COUNTRY), Utf8Detection::Allow).decode(bytes);
    (text.into_owned(), encoding)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_short_name_is_enough_to_tell_windows_1252() {
        for name in "Ñ José Íñigo MUÑOZ Sá Guimarães Hélène Loïc Benoît Lebœuf Weiß Jörg".split(' ')
        {
            assert_eq!(text_of(&encoding_rs::WINDOWS_1252.encode(name).0), name);
        }
    }
}
