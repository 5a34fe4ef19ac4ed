//! Every player's results. The file's format is in docs/play.md.

mod file;
mod format;
mod literal;
mod replace;
mod table;

pub use file::{HistoryError, HistoryFile};

use super::Name;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Score {
    pub player: u64,
    pub computer: u64,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Record {
    name: String,
    played: u64,
    won: u64,
    scores: Vec<Score>,
}

/// `scores` as Python writes pairs.
fn pairs(scores: &[Score]) -> String {
    let pair = |score: &Score| format!("({}, {})", score.player, score.computer);
    scores.iter().map(pair).collect::<Vec<_>>().join(", ")
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct History {
    records: Vec<Record>,
}

impl History {
    fn add(&mut self, name: &Name, score: Score) {
        let known = self.records.iter().position(|record| record.name == name.as_str());
        let index = known.unwrap_or_else(|| {
            self.records.push(Record { name: name.as_str().to_owned(), ..Record::default() });
            self.records.len() - 1
        });
        let record = &mut self.records[index];
        record.played = record.played.saturating_add(1);
        record.won = record.won.saturating_add((score.player > score.computer).into());
        record.scores.push(score);
    }
}
