//! Every player's results. The file's format is in docs/play.md.

mod file;
mod format;
mod literal;

use std::cmp::Reverse;

pub use file::{HistoryError, HistoryFile};

use super::Name;
use crate::{
    render::{self, GOOD, STRONG, styled},
    text::printable,
};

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

impl Record {
    /// The scores as Python writes pairs.
    fn scores_text(&self) -> String {
        let pair = |score: &Score| format!("({}, {})", score.player, score.computer);
        self.scores.iter().map(pair).collect::<Vec<_>>().join(", ")
    }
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

    /// The all-time table, most wins first, with the `current` player's row marked.
    pub fn table(&self, current: Option<&Name>) -> String {
        let mut records: Vec<&Record> = self.records.iter().collect();
        records.sort_by_key(|record| (Reverse(record.won), &record.name));
        let titles = ["Player", "Games played", "Games won", "Previous scores"];
        let mut rows = vec![titles.map(String::from).to_vec()];
        rows.extend(records.iter().map(|record| {
            let Record { name, played, won, .. } = record;
            vec![printable(name), played.to_string(), won.to_string(), record.scores_text()]
        }));
        let current =
            records.iter().position(|record| Some(&*record.name) == current.map(Name::as_str));
        let lines = render::table(&rows).into_iter().enumerate().map(|(row, line)| match row {
            0 => format!("  {}", styled(STRONG, line)),
            _ if Some(row - 1) == current => format!("> {}", styled(GOOD, line)),
            _ => format!("  {line}"),
        });
        lines.collect::<Vec<_>>().join("\n")
    }
}
