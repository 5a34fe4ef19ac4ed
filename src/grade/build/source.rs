//! A submission's source files, made readable by any compiler.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use encoding_rs::Encoding;

use super::{
    languages::{LANGUAGES, Start},
    outline,
};
use crate::grade::{download::Submission, encoding::utf8_or_windows_1252};

pub struct Source {
    pub path: PathBuf,
    /// An index into [`LANGUAGES`].
    pub language: usize,
    pub text: String,
}

impl Source {
    pub fn stem(&self) -> &str {
        self.path.file_stem().and_then(|stem| stem.to_str()).unwrap_or_default()
    }
}

/// A submission's files, by what they are for.
#[derive(Default)]
pub struct Files {
    pub sources: Vec<Source>,
    pub headers: Vec<PathBuf>,
    pub others: Vec<PathBuf>,
}

/// Sorts the files, and saves each source and header again as UTF-8.
pub fn read(submission: &Submission) -> io::Result<Files> {
    let mut files = Files::default();
    for path in submission.files.iter().cloned() {
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        match LANGUAGES.iter().position(|language| language.extensions.contains(&&*extension)) {
            Some(language) => {
                let mut source = Source { text: saved_as_utf8(&path)?, path, language };
                if matches!(LANGUAGES[language].start, Start::MainClass) {
                    name_after_public_class(&mut source)?;
                }
                files.sources.push(source);
            }
            None if LANGUAGES.iter().any(|language| language.headers.contains(&&*extension)) => {
                saved_as_utf8(&path)?;
                files.headers.push(path);
            }
            None => files.others.push(path),
        }
    }
    Ok(files)
}

fn saved_as_utf8(path: &Path) -> io::Result<String> {
    let bytes = fs::read(path)?;
    let text = match Encoding::for_bom(&bytes) {
        Some((encoding, mark)) => {
            encoding.decode_without_bom_handling(&bytes[mark..]).0.into_owned()
        }
        None => utf8_or_windows_1252(&bytes),
    };
    if text.as_bytes() != bytes {
        fs::write(path, without_coding_line(&text))?;
    }
    Ok(text)
}

/// A Python file may state its encoding, which is no longer true once it has been converted.
fn without_coding_line(text: &str) -> String {
    let lines = text.split_inclusive('\n').enumerate();
    let states_coding = |line: &str| line.starts_with('#') && line.contains("coding");
    lines.map(|(index, line)| if index < 2 && states_coding(line) { "\n" } else { line }).collect()
}

/// Platforms and browsers rename files, as in `Main (1).java`, and javac then refuses them.
fn name_after_public_class(source: &mut Source) -> io::Result<()> {
    let class = outline::java(&source.text, source.stem()).public_class;
    let name = format!("{}.java", class.as_deref().unwrap_or(source.stem()));
    let wanted = source.path.with_file_name(name);
    if !wanted.exists() {
        fs::rename(&source.path, &wanted)?;
        source.path = wanted;
    }
    Ok(())
}
