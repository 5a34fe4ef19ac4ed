//! Takes this machine's paths out of what a submission prints, since students will read it.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use super::finished::Run;
use super::sandbox::{COPY_FOLDER, Sandbox};
use super::scratch::is_a_temporary_folder_of_triqui;

const SEPARATOR: u8 = MAIN_SEPARATOR as u8;

/// These are the same on any machine, so an output may show them.
const SYSTEM_FOLDERS: [&str; 9] =
    ["/bin", "/sbin", "/lib", "/lib32", "/lib64", "/usr", "/etc", "/dev", "/sys"];

/// What becomes of a path under a known folder.
#[derive(Clone, Copy)]
enum Replacement {
    Relative,
    FileName,
    /// A compiler's temporary files have random names, which would make each report differ.
    Nameless,
}

/// There are two versions of standard output. The one that is compared loses only the paths of
/// triqui's temporary folders, which a run by hand would not print. The one that is shown also
/// loses the teacher's folders, unless they are in `input`.
pub fn scrub(run: Run, input: &[u8], sandbox: &Sandbox, scratch: &Path) -> Run {
    if !run.stdout.contains(&SEPARATOR) && !run.stderr.contains(&SEPARATOR) {
        return run;
    }
    let temporary =
        if sandbox.build_folder.is_some() { Replacement::Nameless } else { Replacement::Relative };
    let own = sandbox.submission_paths.iter();
    let own = own.map(|path| {
        (&**path, if path.is_dir() { Replacement::Relative } else { Replacement::FileName })
    });
    let shared = sandbox.system_paths.iter().map(|folder| (&**folder, Replacement::FileName));
    // Collecting the parts gives each the system's own separator.
    let top = PathBuf::from_iter(scratch.join(COPY_FOLDER).components());
    let working_folder = PathBuf::from_iter(top.join(&sandbox.working_folder).components());
    let copy = [&*working_folder, &top, scratch].map(|folder| (folder, temporary));
    let folders = Vec::from_iter(own.chain(copy).chain(shared));
    let without = |text: &[u8], should_strip: &dyn Fn(&Path) -> bool| {
        let hidden = folders.iter().filter(|(folder, _)| should_strip(folder));
        rewritten(
            text,
            &Vec::from_iter(hidden.map(|&(folder, replacement)| (bytes_of(folder), replacement))),
        )
    };
    let is_the_teachers = |folder: &Path| {
        !SYSTEM_FOLDERS.iter().any(|system| folder.starts_with(system))
            && memchr::memmem::find(input, bytes_of(folder)).is_none()
    };
    let stdout =
        without(&run.stdout, &|folder| folder.ancestors().any(is_a_temporary_folder_of_triqui));
    let redacted = Some(without(&stdout, &is_the_teachers)).filter(|redacted| *redacted != stdout);
    Run { ending: run.ending, stdout, redacted, stderr: without(&run.stderr, &|_| true) }
}

fn bytes_of(path: &Path) -> &[u8] {
    path.as_os_str().as_encoded_bytes()
}

/// Where several of `folders` match, the first wins.
fn rewritten(text: &[u8], folders: &[(&[u8], Replacement)]) -> Vec<u8> {
    let is_in_name = |byte: &u8| byte.is_ascii_alphanumeric() || b"._-+@~".contains(byte);
    let (mut result, mut rest) = (Vec::with_capacity(text.len()), text);
    while let Some((&byte, after_byte)) = rest.split_first() {
        // A path starts a word, with a separator or with a drive such as `C:`.
        let may_start = (byte == SEPARATOR || after_byte.starts_with(b":"))
            && !result.last().is_some_and(is_in_name);
        let is_here = |(folder, _): &&(&[u8], _)| {
            rest.starts_with(folder) && !rest.get(folder.len()).is_some_and(is_in_name)
        };
        let Some((folder, replacement)) = may_start.then(|| folders.iter().find(is_here)).flatten()
        else {
            result.push(byte);
            rest = after_byte;
            continue;
        };
        let below =
            rest[folder.len()..].iter().take_while(|&it| is_in_name(it) || *it == SEPARATOR);
        let (path, after_path) = rest.split_at(folder.len() + below.count());
        result.extend(match replacement {
            Replacement::Relative => path.get(folder.len() + 1..).unwrap_or(b"."),
            Replacement::FileName => path.rsplit(|&byte| byte == SEPARATOR).next().unwrap_or(path),
            Replacement::Nameless => b"(temporary file)",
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
        let folders: [(&[u8], Replacement); 3] = [
            (b"/tmp/a b/src", Replacement::Relative),
            (b"/tmp/scratch", Replacement::Nameless),
            (b"/lib", Replacement::FileName),
        ];
        let text =
            "\"/tmp/a b/src/p/m.py\" /tmp/a b/src /tmp/scratch/ccX.o: /lib/x/y.py /library a/lib";
        assert_eq!(
            String::from_utf8(rewritten(text.as_bytes(), &folders)).unwrap(),
            "\"p/m.py\" . (temporary file): y.py /library a/lib"
        );
    }
}
