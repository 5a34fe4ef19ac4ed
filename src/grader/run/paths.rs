//! Takes this machine's paths out of what a submission prints, since students will read it.

use std::path::{MAIN_SEPARATOR, Path};

use super::sandbox::Sandbox;

const SEPARATOR: u8 = MAIN_SEPARATOR as u8;

/// What becomes of a path under a known folder.
#[derive(Clone, Copy)]
enum Shown {
    Relative,
    FileName,
    /// A compiler's temporary files have random names, which would make each report differ.
    Nameless,
}

pub fn scrub(text: &[u8], sandbox: &Sandbox, scratch: &Path) -> Vec<u8> {
    if !text.contains(&SEPARATOR) {
        return text.to_vec();
    }
    let temporary = if sandbox.build_folder.is_some() { Shown::Nameless } else { Shown::Relative };
    let own = sandbox.own.iter();
    let own =
        own.map(|path| (&**path, if path.is_dir() { Shown::Relative } else { Shown::FileName }));
    let shared = sandbox.shared.iter().map(|folder| (&**folder, Shown::FileName));
    let folders = own.chain([(scratch, temporary)]).chain(shared);
    let folders: Vec<_> =
        folders.map(|(folder, shown)| (folder.as_os_str().as_encoded_bytes(), shown)).collect();
    rewritten(text, &folders)
}

/// Where several of `folders` match, the first wins.
fn rewritten(text: &[u8], folders: &[(&[u8], Shown)]) -> Vec<u8> {
    let is_in_name = |byte: &u8| byte.is_ascii_alphanumeric() || b"._-+@~".contains(byte);
    let (mut result, mut rest) = (Vec::with_capacity(text.len()), text);
    while let Some((&byte, after_byte)) = rest.split_first() {
        // A path starts a word, with a separator or with a drive such as `C:`.
        let may_start = (byte == SEPARATOR || after_byte.starts_with(b":"))
            && !result.last().is_some_and(is_in_name);
        let is_here = |(folder, _): &&(&[u8], _)| {
            rest.starts_with(folder) && !rest.get(folder.len()).is_some_and(is_in_name)
        };
        let Some((folder, shown)) = may_start.then(|| folders.iter().find(is_here)).flatten()
        else {
            result.push(byte);
            rest = after_byte;
            continue;
        };
        let below =
            rest[folder.len()..].iter().take_while(|&it| is_in_name(it) || *it == SEPARATOR);
        let (path, after_path) = rest.split_at(folder.len() + below.count());
        result.extend(match shown {
            Shown::Relative => path.get(folder.len() + 1..).unwrap_or(b"."),
            Shown::FileName => path.rsplit(|&byte| byte == SEPARATOR).next().unwrap_or(path),
            Shown::Nameless => b"(temporary file)",
        });
        rest = after_path;
    }
    result
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn known_folders_vanish_and_other_text_stays() {
        let folders: [(&[u8], Shown); 3] = [
            (b"/tmp/a b/src", Shown::Relative),
            (b"/tmp/scratch", Shown::Nameless),
            (b"/lib", Shown::FileName),
        ];
        let text =
            "\"/tmp/a b/src/p/m.py\" /tmp/a b/src /tmp/scratch/ccX.o: /lib/x/y.py /library a/lib";
        assert_eq!(
            String::from_utf8(rewritten(text.as_bytes(), &folders)).unwrap(),
            "\"p/m.py\" . (temporary file): y.py /library a/lib"
        );
    }
}
