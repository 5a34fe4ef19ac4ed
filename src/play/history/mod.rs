//! Every player's results, loaded and saved so that none is ever lost.

mod format;
mod literal;
mod record;
mod shared_file;
mod table;

use std::cmp::Reverse;
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::PathBuf;

pub use record::{Record, Score};
use shared_file::SharedFile;
pub use table::table;

use crate::input::{TextError, read_text};
use crate::replace::retry_while_busy;

const LIMIT_MIB: usize = 16;
/// One result adds no more than this, with the longest name in escapes.
const RESULT_BYTES: usize = 1200;

/// The file of results. Each error is a whole message, with the file's name.
pub struct History(pub PathBuf);

impl History {
    /// Every player, most wins first.
    pub fn ranking(&self) -> Result<Vec<Record>, String> {
        let mut records = self.read().map_err(|error| error.in_file(&self.0))?;
        records.sort_by_cached_key(|record| (Reverse(record.games_won), record.name.clone()));
        Ok(records)
    }

    /// Rehearses a save without replacing the file, so that nobody plays a round that will be lost.
    pub fn check_can_record(&self) -> Result<(), String> {
        let rehearse = || {
            let text = within_limit(format::write(&self.read()?) + &" ".repeat(RESULT_BYTES))?;
            let draft = SharedFile::open(&self.0).and_then(|file| file.draft(&text));
            draft.map_err(|error| io::Error::other(format!("it cannot be saved: {error}")))?;
            Ok(())
        };
        rehearse().map_err(|error: TextError| error.in_file(&self.0))
    }

    /// Adds one result to whatever the file holds by now. Calls `on_wait` if it is locked.
    pub fn record(&self, name: &str, score: Score, on_wait: impl Fn()) -> Result<(), String> {
        let save = || {
            let file = SharedFile::open(&self.0)?;
            file.lock(on_wait)?;
            let mut records = self.read()?;
            add(&mut records, name, score);
            Ok(file.replace(&within_limit(format::write(&records))?)?)
        };
        save().map_err(|error: TextError| {
            let ((player, computer), error) = (score, error.in_file(&self.0));
            format!("the result was not saved (you {player}, computer {computer}): {error}")
        })
    }

    fn read(&self) -> Result<Vec<Record>, TextError> {
        match fs::metadata(&self.0) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(Vec::new()),
            // A save would replace the device or pipe itself.
            Ok(metadata) if !metadata.is_file() => {
                Err(io::Error::other("a history must be an ordinary file").into())
            }
            _ => format::parse(&read_text(retry_while_busy(|| File::open(&self.0))?, LIMIT_MIB)?),
        }
    }
}

/// Refuses to save a text that would be too large to read again.
fn within_limit(text: String) -> Result<String, TextError> {
    if text.len() > LIMIT_MIB << 20 { Err(TextError::TooLarge(LIMIT_MIB)) } else { Ok(text) }
}

fn add(records: &mut Vec<Record>, name: &str, (player, computer): Score) {
    let index = records.iter().position(|record| record.name == name).unwrap_or(records.len());
    if index == records.len() {
        records.push(Record { name: name.to_owned(), ..Record::default() });
    }
    let record = &mut records[index];
    record.games_played = record.games_played.saturating_add(1);
    record.games_won = record.games_won.saturating_add((player > computer).into());
    record.previous_scores.push((player, computer));
}
