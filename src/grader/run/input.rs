//! A run's standard input. It is a file, as in `program < case.in`.

use std::fs::File;
use std::io::{self, Seek, Write};
use std::path::PathBuf;

use tempfile::TempDir;

use super::scratch::private_folder;

/// One supervisor's runs take turns with it. They open it only for reading.
pub struct InputFile {
    file: File,
    length: usize,
    pub folder: TempDir,
}

impl InputFile {
    pub fn new() -> io::Result<InputFile> {
        let folder = private_folder()?;
        Ok(InputFile { file: File::create_new(folder.path().join("input"))?, length: 0, folder })
    }

    pub fn path(&self) -> PathBuf {
        self.folder.path().join("input")
    }

    pub fn fill(&mut self, input: &[u8]) -> io::Result<()> {
        // Emptying it first would make some file systems write it to the disk each time.
        self.file.rewind()?;
        self.file.write_all(input)?;
        if input.len() < self.length {
            self.file.set_len(input.len() as u64)?;
        }
        self.length = input.len();
        Ok(())
    }
}
