//! Reads text in any line ending, within limits of size: streams by line, and small files whole.

mod decoder;
mod lines;

use std::io::{self, Read};
use std::path::Path;

use decoder::Decoder;
pub use decoder::strip_boms;
pub use lines::{LineError, Lines};

use crate::text;

/// Why a file of text cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum TextError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("the file is larger than the limit of {0} MiB")]
    TooLarge(usize),
    #[error("line {0} is not UTF-8: save the file as UTF-8")]
    NotUtf8(usize),
    #[error("{line}:{column}: {problem}")]
    Invalid { line: usize, column: usize, problem: String },
}

impl TextError {
    /// An error at `offset`. It quotes the line, to show up a no-break space or a curly quote.
    pub fn at(file: &str, offset: usize, problem: &str) -> TextError {
        let before = file.get(..offset).unwrap_or(file);
        let line = before.split('\n').count();
        let column = before.chars().rev().take_while(|&c| c != '\n').count() + 1;
        let quoted = text::excerpt(file.lines().nth(line - 1).unwrap_or_default());
        let problem = format!("{}, in `{quoted}`", text::shorten(text::printable(problem), 200));
        TextError::Invalid { line, column, problem }
    }

    /// The error after the name of its file, as in `FILE:LINE:COLUMN: problem`.
    pub fn in_file(&self, path: &Path) -> String {
        let gap = if matches!(self, TextError::Invalid { .. }) { "" } else { " " };
        format!("{}:{gap}{self}", text::name(path))
    }
}

/// All of `source`, up to `limit_mib`, with no byte-order marks and with LF for each line end.
pub fn read_lines(source: impl Read, limit_mib: usize) -> Result<Vec<u8>, TextError> {
    let limit = limit_mib << 20;
    // With room from the start, a small file takes one read.
    let mut bytes = Vec::with_capacity(4 << 10);
    Decoder::new(source, true).take(limit as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > limit {
        return Err(TextError::TooLarge(limit_mib));
    }
    for offset in 0..bytes.len() {
        if bytes[offset] == b'\r' && bytes.get(offset + 1) != Some(&b'\n') {
            bytes[offset] = b'\n';
        }
    }
    let mut lines = end_lines_with_lf(&bytes);
    if !bytes.ends_with(b"\n") {
        lines.pop();
    }
    Ok(lines)
}

/// Like [`read_lines`], for a file that must be Unicode throughout.
pub fn read_text(source: impl Read, limit_mib: usize) -> Result<String, TextError> {
    String::from_utf8(read_lines(source, limit_mib)?).map_err(|error| {
        let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
        TextError::NotUtf8(valid.split(|&byte| byte == b'\n').count())
    })
}

/// A program's output, like [`read_lines`] with an LF at its end. A lone CR ends no line there.
pub fn decode_lines(output: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    // Reading from memory cannot fail.
    let _ = Decoder::new(output, true).read_to_end(&mut bytes);
    end_lines_with_lf(&bytes)
}

fn end_lines_with_lf(bytes: &[u8]) -> Vec<u8> {
    let mut clean = Vec::with_capacity(bytes.len() + 1);
    for line in strip_boms(bytes).split_inclusive(|&byte| byte == b'\n') {
        let line = line.strip_suffix(b"\r\n").or(line.strip_suffix(b"\n")).unwrap_or(line);
        clean.extend_from_slice(strip_boms(line));
        clean.push(b'\n');
    }
    clean
}
