//! Hashes of contents, in hexadecimal, to tell whether those have changed.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use sha2::{Digest, Sha256};

/// In hexadecimal digits. Half of a SHA-256 is still too long to forge a match.
pub const LENGTH: usize = 32;

pub fn is_valid(text: &str) -> bool {
    text.len() == LENGTH && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}

pub fn of(content: impl AsRef<[u8]>) -> String {
    Hasher(Sha256::new_with_prefix(content)).finish()
}

pub fn of_file(path: &Path) -> io::Result<String> {
    let mut hasher = Hasher::default();
    io::copy(&mut File::open(path)?, &mut hasher)?;
    Ok(hasher.finish())
}

/// Gives the fingerprint of what is written to it.
#[derive(Default)]
pub struct Hasher(Sha256);

impl Hasher {
    pub fn finish(self) -> String {
        let start = self.0.finalize().first_chunk().copied().unwrap_or_default();
        format!("{:0LENGTH$x}", u128::from_be_bytes(start))
    }
}

impl Write for Hasher {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.update(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
