//! A submission's files by what they are for, with its sources made readable by any compiler.

use std::path::{Path, PathBuf};
use std::{fs, io};

use itertools::Itertools;

use super::languages::{Family, HEADER_EXTENSIONS, LANGUAGES, Language, OTHER_EXTENSIONS};
use super::{outline, python};
use crate::formatter::{Message, Messages};
use crate::grade::download::stem_and_extension;
use crate::grade::encoding::{is_partly_utf8, text_of};

/// Limits on the data files that are copied for a run although no source names them.
const DATA_FILE_BYTES: u64 = 256 << 10;
const DATA_FILE_LIMIT: usize = 20;
/// Files that quote the exercise's messages without being a program.
const PROSE_EXTENSIONS: [&str; 2] = ["md", "rst"];

pub struct Source {
    /// Its path in the submission, as it was handed in.
    pub name: String,
    /// The file that the compiler gets.
    pub path: PathBuf,
    pub language: &'static Language,
    pub text: String,
    /// It is a notebook with several cells or a `%%` cell, which may not work as one program.
    pub is_several_cells: bool,
}

/// A header, or a file that is no code. The text is empty for large or binary data.
pub struct OtherFile {
    pub name: String,
    pub path: PathBuf,
    pub text: String,
}

#[derive(Default)]
pub struct Files {
    pub root: PathBuf,
    pub sources: Vec<Source>,
    pub headers: Vec<OtherFile>,
    pub others: Vec<OtherFile>,
    /// The sources and headers that are only partly UTF-8. They are read in one encoding, and so
    /// some of their accents are garbled.
    mixed_encodings: Vec<String>,
}

/// Whether a file of this name is in a language that can be built.
pub fn is_code(name: &str) -> bool {
    language_and_name(name).is_some() || is_header(name)
}

/// Whether `text` has a message in quotes, on what looks like a line of code.
pub fn quotes_a_message(text: &str, messages: &Messages) -> bool {
    let quotes = |line: &str, message| {
        let words = messages.text(message).trim_end_matches(['X', 'O', ' ', '.', ':']);
        let mut starts = line.match_indices(words).map(|(at, _)| &line[..at]);
        starts.any(|code| code.ends_with(['"', '\'', '`']) && code.contains(['(', '<', '=']))
    };
    text.lines().any(|line| Message::ALL.into_iter().any(|message| quotes(line, message)))
}

impl Files {
    /// `names` are paths in `root`, with `/` on every system.
    pub fn read(root: &Path, names: &[String]) -> io::Result<Files> {
        let mut files = Files { root: root.to_owned(), ..Files::default() };
        for name in names.iter().cloned() {
            let path = root.join(PathBuf::from_iter(name.split('/')));
            let bytes = if is_code(&name) || is_small(&path) { fs::read(&path)? } else { vec![] };
            if is_code(&name) && is_partly_utf8(&bytes) {
                files.mixed_encodings.push(name.clone());
            }
            if let Some((language, file_name)) = language_and_name(file_name(&path)) {
                files.sources.push(Source::prepare(name, &path, &bytes, language, file_name)?);
            } else if is_header(&name) {
                let text = code_of(&bytes);
                fs::write(&path, for_a_c_compiler(&bytes, &text))?;
                files.headers.push(OtherFile { name, path, text });
            } else {
                let text = text_of(&bytes);
                let text = if text.contains('\0') { String::new() } else { text };
                files.others.push(OtherFile { name, path, text });
            }
        }
        Ok(files)
    }

    /// The path and the text of each source and header.
    pub fn code(&self) -> impl Iterator<Item = (&Path, &str)> + Clone {
        let sources = self.sources.iter().map(|source| (&*source.path, &*source.text));
        sources.chain(self.headers.iter().map(|header| (&*header.path, &*header.text)))
    }

    /// A file in two encodings that a program in `language` could be built from.
    pub fn in_mixed_encodings(&self, language: &Language) -> Option<&str> {
        self.mixed_encodings.iter().map(String::as_str).find(|name| match language_and_name(name) {
            Some((own, _)) => own.name == language.name,
            None => language.family == Family::C,
        })
    }

    /// The files that may be a program, but in no language that is built: those with another
    /// language's extension, and those whose code quotes one of `messages`.
    pub fn unknown_programs(&self, messages: &Messages) -> Vec<&OtherFile> {
        let may_be_one = |file: &&OtherFile| {
            let (_, extension) = stem_and_extension(file_name(&file.path));
            OTHER_EXTENSIONS.contains(&&*extension)
                || !PROSE_EXTENSIONS.contains(&&*extension)
                    && quotes_a_message(&file.text, messages)
        };
        self.others.iter().filter(may_be_one).collect()
    }

    /// The files to copy into the folder where `entry` runs, with their paths there. An editor may
    /// start a program in its own folder or in the project's, so each goes where it was in the
    /// nearest folder that holds both.
    pub fn data_for(&self, entry: &Source) -> Vec<(PathBuf, PathBuf)> {
        let paths = self.others.iter().map(|file| &*file.path);
        let (named, rest): (Vec<_>, Vec<_>) = paths
            .sorted_by_key(|path| distance(&entry.path, path))
            .partition(|path| self.code().any(|(_, code)| code.contains(file_name(path))));
        let rest = rest.into_iter().filter(|path| is_small(path)).take(DATA_FILE_LIMIT);
        let mut copies: Vec<(PathBuf, PathBuf)> = Vec::new();
        for path in named.into_iter().chain(rest) {
            let there = entry.path.ancestors().find_map(|folder| path.strip_prefix(folder).ok());
            if let Some(there) = there
                && !copies
                    .iter()
                    .any(|(_, used)| used.starts_with(there) || there.starts_with(used))
            {
                copies.push((path.to_owned(), there.to_owned()));
            }
        }
        copies
    }
}

impl Source {
    /// Saves a source's `bytes` as plain code that its tools can read: in place, or as a copy if
    /// they need the name `wanted`.
    fn prepare(
        name: String,
        path: &Path,
        bytes: &[u8],
        language: &'static Language,
        mut wanted: String,
    ) -> io::Result<Source> {
        let (mut text, mut is_several_cells) = (code_of(bytes), false);
        if language.name == "Python" {
            if let Some(cells) = python::code_cells(&text) {
                // A cell that starts with `%%` may be in another language.
                is_several_cells =
                    cells.len() > 1 || cells.iter().any(|cell| cell.starts_with("%%"));
                text = cells.join("\n") + "\n";
            }
            text = python::without_stated_encoding(&python::without_magics(&text));
        } else if language.family == Family::Java {
            // Platforms and browsers rename files, as in `Main (1).java`, and javac refuses those.
            let stem = stem_and_extension(&wanted).0;
            let class = outline::java(&text, stem).public_class;
            wanted = format!("{}.java", class.as_deref().unwrap_or(stem));
        }
        let mut target = path.with_file_name(&wanted);
        if target != path && target.exists() {
            target = path.with_file_name(format!("{}_", file_name(path))).join(&wanted);
            target.parent().map_or(Ok(()), fs::create_dir_all)?;
        }
        let is_c = language.family == Family::C;
        let code = if is_c { for_a_c_compiler(bytes, &text) } else { text.as_bytes() };
        if target != path || code != bytes {
            fs::write(&target, code)?;
        }
        Ok(Source { name, path: target, language, text, is_several_cells })
    }

    pub fn stem(&self) -> &str {
        stem_and_extension(file_name(&self.path)).0
    }
}

/// The language of a file, and a name by which its tools know it. Notepad adds `.txt`.
fn language_and_name(file: &str) -> Option<(&'static Language, String)> {
    let (stem, extension) = stem_and_extension(file);
    match &*extension {
        "txt" => language_and_name(stem),
        "ipynb" => language_and_name(&format!("{stem}.py")),
        other => Some((LANGUAGES.iter().find(|it| it.extensions.contains(&other))?, file.into())),
    }
}

/// Compilers end a line at CR too. What reads the code here looks only for LF.
fn code_of(bytes: &[u8]) -> String {
    text_of(bytes).replace("\r\n", "\n").replace('\r', "\n")
}

fn is_header(name: &str) -> bool {
    HEADER_EXTENSIONS.contains(&&*stem_and_extension(name).1)
}

/// The `text` in UTF-8, which accented names need. A file that has none and quotes one byte, such
/// as `'·'`, keeps its own `bytes`, since in UTF-8 that would no longer fit in a `char`.
fn for_a_c_compiler<'a>(bytes: &'a [u8], text: &'a str) -> &'a [u8] {
    let is_quoted_byte = |it: &[u8]| matches!(it, [b'\'' | b'"', 0x80..=0xff, b'\'' | b'"']);
    match bytes.windows(3).any(is_quoted_byte) && outline::tokens(text).concat().is_ascii() {
        true => bytes,
        false => text.as_bytes(),
    }
}

fn is_small(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|file| file.len() <= DATA_FILE_BYTES)
}

pub fn file_name(path: &Path) -> &str {
    path.file_name().and_then(|name| name.to_str()).unwrap_or_default()
}

/// How many folders up from `from`, and then how many down, `to` is.
pub fn distance(from: &Path, to: &Path) -> (usize, usize) {
    let shared = from.iter().zip(to).take_while(|(a, b)| a == b).count();
    (from.iter().count() - shared, to.iter().count() - shared)
}
