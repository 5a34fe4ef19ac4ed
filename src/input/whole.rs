//! Small files, read whole.

use std::io::{self, Read};

use super::{decoder::Decoder, strip_boms};

#[derive(Debug, thiserror::Error)]
pub enum TextError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("the file is larger than the limit of {0} MiB")]
    TooLarge(usize),
    #[error("line {0} is not UTF-8: save the file as UTF-8")]
    NotUtf8(usize),
}

/// All of `source`, up to `limit_mib`, with no byte-order marks and with LF after every line.
pub fn read_lines(source: impl Read, limit_mib: usize) -> Result<Vec<u8>, TextError> {
    let limit = limit_mib << 20;
    let mut bytes = Vec::new();
    Decoder::new(source).take(limit as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > limit {
        return Err(TextError::TooLarge(limit_mib));
    }
    for line_end in 0..bytes.len() {
        if bytes[line_end] == b'\r' && bytes.get(line_end + 1) != Some(&b'\n') {
            bytes[line_end] = b'\n';
        }
    }
    Ok(end_lines_with_lf(&bytes))
}

/// Like [`read_lines`], for a file that must be Unicode throughout.
pub fn read_text(source: impl Read, limit_mib: usize) -> Result<String, TextError> {
    String::from_utf8(read_lines(source, limit_mib)?).map_err(|error| {
        let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
        TextError::NotUtf8(valid.split(|&byte| byte == b'\n').count())
    })
}

/// A program's output, like [`read_lines`] except that a lone CR stays, as it ends no line there.
pub fn decode_lines(output: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    // Reading from memory cannot fail.
    let _ = Decoder::new(output).read_to_end(&mut bytes);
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
