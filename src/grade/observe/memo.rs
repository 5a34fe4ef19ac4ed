//! One program's runs, by input. It is what the cache stores.

use std::{
    collections::HashMap,
    io::{self, BufReader, Read, Seek, SeekFrom},
};

use tempfile::SpooledTempFile;

use crate::grade::{results::fingerprint, run::Run};

/// Beyond this much output, the runs move to a temporary file.
const MEMORY_BYTES: usize = 512 << 10;
/// A program that has printed more than this in all is not worth a place in the cache.
const SAVED_BYTES: u64 = 16 << 20;

pub struct Memo {
    runs: SpooledTempFile,
    /// Where each run starts, by [`key`].
    places: HashMap<String, u64>,
    has_new_runs: bool,
}

impl Default for Memo {
    fn default() -> Memo {
        let runs = SpooledTempFile::new(MEMORY_BYTES);
        Memo { runs, places: HashMap::new(), has_new_runs: false }
    }
}

impl Memo {
    /// `repeat` counts the earlier runs on the same input.
    pub fn has(&self, input: &[u8], repeat: usize) -> bool {
        self.places.contains_key(&key(input, repeat))
    }

    pub fn get(&mut self, input: &[u8], repeat: usize) -> io::Result<Option<Run>> {
        let Some(&place) = self.places.get(&key(input, repeat)) else { return Ok(None) };
        self.runs.seek(SeekFrom::Start(place))?;
        Run::read(&mut BufReader::with_capacity(256, &mut self.runs)).map(Some)
    }

    pub fn insert(&mut self, input: &[u8], repeat: usize, run: &Run) -> io::Result<()> {
        let place = self.runs.seek(SeekFrom::End(0))?;
        run.write(&mut self.runs)?;
        self.places.insert(key(input, repeat), place);
        self.has_new_runs = true;
        Ok(())
    }

    /// The places on one line, and then the runs. `None` if there is nothing new, or too much.
    pub fn unsaved_bytes(&mut self) -> Option<Vec<u8>> {
        if !self.has_new_runs || self.runs.seek(SeekFrom::End(0)).ok()? > SAVED_BYTES {
            return None;
        }
        let mut bytes = crate::json::line(&self.places);
        self.runs.rewind().and_then(|()| self.runs.read_to_end(&mut bytes)).ok()?;
        Some(bytes)
    }

    pub fn from_bytes(bytes: &[u8]) -> Option<Memo> {
        let (places, mut runs) = bytes.split_at(memchr::memchr(b'\n', bytes)? + 1);
        let mut memo = Memo { places: serde_json::from_slice(places).ok()?, ..Memo::default() };
        io::copy(&mut runs, &mut memo.runs).ok()?;
        Some(memo)
    }
}

fn key(input: &[u8], repeat: usize) -> String {
    format!("{}-{repeat}", fingerprint::of(input))
}
