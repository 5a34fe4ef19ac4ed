//! The all-time table, for people and for scripts.

use std::cmp::Reverse;

use serde::Serialize;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::{History, Name, Record, literal::quoted, pairs};
use crate::{
    json,
    render::{self, GOOD, STRONG, styled},
    text::visible,
};

const TITLES: [&str; 4] = ["Player", "Games played", "Games won", "Previous scores"];
/// Every row is padded to the widest name, and a stored name can be of any length.
const NAME_COLUMNS: usize = 200;
/// On a terminal narrower than this, the titles are short.
const NARROW: usize = 70;
const SHORT_TITLES: [&str; 4] = ["Player", "Played", "Won", "Scores"];
/// On a terminal, names leave this much for the scores.
const SCORE_COLUMNS: usize = 24;
/// The mark of the current player's row, and the gaps between the columns.
const MARGINS: usize = 8;

#[derive(Serialize)]
struct JsonRow<'a> {
    name: &'a str,
    games_played: u64,
    games_won: u64,
    previous_scores: Vec<[u64; 2]>,
}

impl History {
    fn ranking(&self) -> Vec<&Record> {
        let mut records: Vec<&Record> = self.records.iter().collect();
        records.sort_by_key(|record| (Reverse(record.won), &record.name));
        records
    }

    /// Most wins first, with the `current` player's row marked. It is cut to fit `width`, if given.
    pub fn table(&self, current: Option<&Name>, width: Option<usize>) -> String {
        let records = self.ranking();
        let titles = if width.is_some_and(|width| width < NARROW) { SHORT_TITLES } else { TITLES };
        let name_columns = width.map_or(NAME_COLUMNS, |width| {
            let others = MARGINS + titles[1].len() + titles[2].len() + SCORE_COLUMNS;
            width.saturating_sub(others).clamp(width.min(NARROW) / 4, NAME_COLUMNS)
        });
        let mut rows = vec![titles.map(String::from).to_vec()];
        rows.extend(records.iter().map(|Record { name, played, won, .. }| {
            vec![cut(shown_name(name), name_columns), played.to_string(), won.to_string()]
        }));
        let widest = |column: usize| rows.iter().map(|row| row[column].width()).max().unwrap_or(0);
        let room =
            width.map(|width| width.saturating_sub(MARGINS + (0..3).map(widest).sum::<usize>()));
        for (row, record) in rows[1..].iter_mut().zip(&records) {
            row.push(
                room.map_or_else(|| pairs(&record.scores), |room| latest_scores(record, room)),
            );
        }
        let current =
            records.iter().position(|record| Some(&*record.name) == current.map(Name::as_str));
        let lines = render::table(&rows).into_iter().enumerate().map(|(row, line)| {
            let line = cut(line, width.map_or(usize::MAX, |width| width.saturating_sub(2)));
            match row {
                0 => format!("  {}", styled(STRONG, line)),
                _ if Some(row - 1) == current => format!("> {}", styled(GOOD, line)),
                _ => format!("  {line}"),
            }
        });
        lines.collect::<Vec<_>>().join("\n")
    }

    /// An object a line for each player, in the table's order.
    pub fn json(&self) -> Vec<u8> {
        let rows = self.ranking().into_iter().map(|record| JsonRow {
            name: &record.name,
            games_played: record.played,
            games_won: record.won,
            previous_scores: record
                .scores
                .iter()
                .map(|score| [score.player, score.computer])
                .collect(),
        });
        rows.flat_map(|row| json::line(&row)).collect()
    }
}

/// A stored name with spaces around it gets quotes, or it would pass for another player's.
fn shown_name(name: &str) -> String {
    let is_plain = !name.is_empty() && name == name.trim() && !name.starts_with(['\'', '"']);
    if is_plain { visible(name) } else { visible(quoted(name)) }
}

fn cut(text: String, columns: usize) -> String {
    if text.width() <= columns {
        return text;
    }
    let mut used = 0;
    let kept = text.chars().take_while(|c| {
        used += c.width().unwrap_or(0).max(1);
        used < columns
    });
    kept.chain(['…']).collect()
}

/// As many of the latest scores as fit in `room`, after a count of the rest.
fn latest_scores(Record { scores, .. }: &Record, room: usize) -> String {
    let with_latest = |count: usize| match scores.split_at(scores.len() - count) {
        ([], all) => pairs(all),
        (earlier, []) => format!("{} scores", earlier.len()),
        (earlier, latest) => format!("{} earlier, {}", earlier.len(), pairs(latest)),
    };
    let most = scores.len().min(room / "(0, 0)".len());
    (1..=most)
        .rev()
        .map(with_latest)
        .find(|text| text.len() <= room)
        .unwrap_or_else(|| with_latest(0))
}
