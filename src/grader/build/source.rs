//! Sorts a submission's files into sources, headers and others. A source that its compiler would
//! refuse for its name or its encoding is saved again.

use std::path::{Path, PathBuf};
use std::{fs, io};

use itertools::Itertools;

use super::languages::{Family, HEADER_EXTENSIONS, LANGUAGES, Language, OTHER_EXTENSIONS};
use super::mentions::Mentions;
use super::{outline, python};
use crate::encoding::{text_of, text_of_mixed};
use crate::grader::download::{Unpacked, stem_and_extension};
use crate::text::excerpt;

/// A larger file is not read to see whether it is a program.
const SMALL_FILE_BYTES: u64 = 256 << 10;
/// Files that may quote code without being a program.
const PROSE_EXTENSIONS: [&str; 2] = ["md", "rst"];
/// What a student typed or pasted into Moodle's text box.
const ONLINE_TEXT: &str = "onlinetext.html";

pub struct Source {
    /// Its path in the submission, as it was handed in.
    pub name: String,
    /// The file that the compiler gets.
    pub path: PathBuf,
    pub language: &'static Language,
    pub text: String,
    mentions: Mentions,
    /// The lines that had to be left out, such as a notebook's `!ls`, as a report names them.
    pub left_out: Vec<String>,
}

/// A header, or a file that is no code. The text is empty for large or binary data.
pub struct OtherFile {
    pub name: String,
    pub path: PathBuf,
    pub text: String,
    /// Only a header has any.
    mentions: Mentions,
}

/// When a source that is not in UTF-8 is converted to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Conversion {
    /// Only if its compiler is known to refuse the bytes that were saved.
    OnlyIfRefused,
    Always,
}

#[derive(Default)]
pub struct Files {
    pub root: PathBuf,
    pub sources: Vec<Source>,
    pub headers: Vec<OtherFile>,
    pub others: Vec<OtherFile>,
    /// From the top folder.
    pub empty_folders: Vec<PathBuf>,
    /// The names of the code files that were converted to UTF-8.
    pub converted: Vec<String>,
    /// The names of those that are in another encoding, and were left so.
    pub unconverted: Vec<String>,
}

/// Whether a file of this name is in a language that can be built.
pub fn is_code(name: &str) -> bool {
    language_and_name(name).is_some() || is_header(name)
}

/// Whether a file of this name is opened as text, as a source is and a notebook is not.
pub fn is_plain_text(name: &str) -> bool {
    let (_, extension) = stem_and_extension(name);
    let is_known = is_code(name) || OTHER_EXTENSIONS.contains(&&*extension) || extension == "txt";
    is_known && !["ipynb", "sb3"].contains(&&*extension)
}

impl Files {
    /// It may rewrite the sources where they are.
    pub fn read(unpacked: &Unpacked, conversion: Conversion) -> io::Result<Files> {
        let (root, empty_folders) = (unpacked.folder.path(), unpacked.empty_folders.clone());
        let mut files = Files { root: root.to_owned(), empty_folders, ..Files::default() };
        for name in unpacked.files.iter().cloned() {
            let path = root.join(PathBuf::from_iter(name.split('/')));
            let bytes = if is_code(&name) || is_small(&path) { fs::read(&path)? } else { vec![] };
            if let Some((language, file_name)) = language_and_name(file_name(&path)) {
                let code = files.code_to_build(&name, &bytes, Some(language), conversion);
                files.sources.push(Source::prepare(name, &path, &code, language, file_name)?);
            } else if is_header(&name) {
                let text = code_of(&bytes);
                fs::write(&path, files.code_to_build(&name, &bytes, None, conversion))?;
                let mentions = Mentions::in_code(&text);
                files.headers.push(OtherFile { name, path, text, mentions });
            } else {
                let text = text_of(&bytes);
                let text = if text.contains('\0') { String::new() } else { text };
                files.others.push(OtherFile { name, path, text, mentions: Mentions::default() });
            }
        }
        Ok(files)
    }

    /// The `bytes` of a source in `language`, or of a header, converted if they must be.
    fn code_to_build(
        &mut self,
        name: &str,
        bytes: &[u8],
        language: Option<&Language>,
        conversion: Conversion,
    ) -> Vec<u8> {
        let is_utf8 = str::from_utf8(bytes).is_ok();
        let must_convert = match language {
            _ if matches!(bytes, [0xff, 0xfe, ..] | [0xfe, 0xff, ..]) => true,
            Some(it) if it.is_python() => {
                !is_utf8 && !python::declares_another_encoding(&code_of(bytes))
            }
            Some(it) if it.family == Family::Java => {
                !is_utf8 || bytes.starts_with("\u{feff}".as_bytes())
            }
            _ => !is_utf8 && conversion == Conversion::Always,
        };
        if must_convert {
            self.converted.push(name.to_owned());
            return code_of(bytes).into_bytes();
        }
        if !is_utf8 && !language.is_some_and(Language::is_python) {
            self.unconverted.push(name.to_owned());
        }
        bytes.to_vec()
    }

    /// The path and the text of each source and header.
    pub fn code(&self) -> impl Iterator<Item = (&Path, &str)> + Clone {
        let sources = self.sources.iter().map(|source| (&*source.path, &*source.text));
        sources.chain(self.headers.iter().map(|header| (&*header.path, &*header.text)))
    }

    /// What each source and header mentions.
    pub fn mentions(&self) -> impl Iterator<Item = &Mentions> {
        let of_headers = self.headers.iter().map(|header| &header.mentions);
        self.sources.iter().map(|source| &source.mentions).chain(of_headers)
    }

    pub fn quoted_texts(&self) -> impl Iterator<Item = &str> {
        self.mentions().flat_map(|mentions| &mentions.quoted_texts).map(String::as_str)
    }

    /// The same texts, divided as if they were paths.
    pub fn quoted_names(&self) -> impl Iterator<Item = &str> {
        self.quoted_texts().flat_map(|text| text.split(['/', '\\'])).filter(|name| !name.is_empty())
    }

    /// `source` and the sources that it imports, directly or through others.
    pub fn imported_by<'a>(&'a self, source: &'a Source) -> Vec<&'a Source> {
        // A file with its own name is another version of it.
        let others = self.sources.iter().filter(|other| other.stem() != source.stem());
        let mut by_stem = others.into_group_map_by(|other| other.stem());
        let (mut unread, mut imported) = (vec![source], Vec::new());
        while let Some(next) = unread.pop() {
            let names = next.mentions.imported_names.iter();
            unread.extend(names.filter_map(|name| by_stem.remove(name.as_str())).flatten());
            imported.push(next);
        }
        imported
    }

    /// `path`, which is in the submission, from its top folder.
    pub fn relative<'a>(&self, path: &'a Path) -> &'a Path {
        path.strip_prefix(&self.root).unwrap_or(path)
    }

    /// The files that may be a program, but in no language that is built: those with another
    /// language's extension, those with code that prints, and Moodle's online text.
    pub fn unknown_programs(&self) -> impl Iterator<Item = &OtherFile> {
        let prints = regex!(r#"(?i)\b(print|put|write|cout|log|echo|escrib)\w*\s*(\(|<<|["'])"#);
        self.others.iter().filter(|file| {
            let (_, extension) = stem_and_extension(file_name(&file.path));
            OTHER_EXTENSIONS.contains(&&*extension)
                || file_name(&file.path) == ONLINE_TEXT
                || !PROSE_EXTENSIONS.contains(&&*extension) && prints.is_match(&file.text)
        })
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
        let (mut text, mut left_out) = (code_of(bytes), Vec::new());
        let mut code = bytes.to_vec();
        if language.is_python() {
            let cells = python::code_cells(&text).map(|cells| cells.join("\n") + "\n");
            let (plain, magics) = python::without_magics(cells.as_ref().unwrap_or(&text));
            left_out.extend(magics.iter().map(|it| format!("`{}` in {name}", excerpt(it))));
            if plain != text {
                code = plain.clone().into_bytes();
            }
            text = plain;
        } else if language.family == Family::Java {
            // Platforms and browsers rename files, as in `Main (1).java`, and javac refuses those.
            let stem = stem_and_extension(&wanted).0.replace(|c| !outline::is_in_word(c), "_");
            let is_a_name = stem.starts_with(char::is_alphabetic);
            let stem = if is_a_name { stem } else { format!("Main{stem}") };
            wanted = format!("{}.java", outline::java(&text, &stem).public_class.unwrap_or(stem));
        }
        let mut target = path.with_file_name(&wanted);
        if target != path && target.exists() {
            target = path.with_file_name(format!("{}_", file_name(path))).join(&wanted);
            target.parent().map_or(Ok(()), fs::create_dir_all)?;
        }
        fs::write(&target, code)?;
        let mentions = Mentions::in_code(&text);
        Ok(Source { name, path: target, language, text, mentions, left_out })
    }

    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }

    pub fn stem(&self) -> &str {
        stem_and_extension(file_name(&self.path)).0
    }

    /// Whether it imports `other` or calls into it by name, so that they are one program.
    pub fn uses(&self, other: &Source) -> bool {
        let calls = regex!(r"\bnew\s+(\w+)|\b(\w+)\.\w+\(").captures_iter(&self.text);
        let imported = self.mentions.imported_names.iter().map(String::as_str);
        let mut names = calls.flat_map(|found| found.extract::<1>().1).chain(imported);
        self.stem() != other.stem() && names.any(|name| name == other.stem())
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
    text_of_mixed(bytes).replace("\r\n", "\n").replace('\r', "\n")
}

fn is_header(name: &str) -> bool {
    HEADER_EXTENSIONS.contains(&&*stem_and_extension(name).1)
}

fn is_small(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|file| file.len() <= SMALL_FILE_BYTES)
}

pub fn file_name(path: &Path) -> &str {
    path.file_name().and_then(|name| name.to_str()).unwrap_or_default()
}

/// How many folders up from `from`, and then how many down, `to` is.
pub fn distance(from: &Path, to: &Path) -> (usize, usize) {
    let shared = from.iter().zip(to).take_while(|(a, b)| a == b).count();
    (from.iter().count() - shared, to.iter().count() - shared)
}
