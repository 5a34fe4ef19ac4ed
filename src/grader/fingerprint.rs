//! Hashes of contents, in hexadecimal, to tell whether those have changed.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::Path;

use itertools::Itertools;
use sha2::{Digest, Sha256};

/// In hexadecimal digits. Half of a SHA-256 is still too long to forge a match.
pub const LENGTH: usize = 32;

pub fn is_valid(text: &str) -> bool {
    text.len() == LENGTH && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}

pub fn of(content: impl AsRef<[u8]>) -> String {
    in_hex(Sha256::new_with_prefix(content))
}

pub fn of_file(path: &Path) -> io::Result<String> {
    let (mut file, mut hash) = (BufReader::new(File::open(path)?), Sha256::new());
    while let chunk @ [_, ..] = file.fill_buf()? {
        hash.update(chunk);
        let length = chunk.len();
        file.consume(length);
    }
    Ok(in_hex(hash))
}

fn in_hex(hash: Sha256) -> String {
    format!("{:02x}", hash.finalize().iter().take(LENGTH / 2).format(""))
}
