//! The all-time table, for people.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::format::as_tuples;
use super::literal::quoted;
use super::{Record, Score};
use crate::render::{self, GOOD, STRONG, styled};
use crate::text::visible;

const TITLES: [&str; 4] = ["Player", "Games played", "Games won", "Previous scores"];
/// On a terminal narrower than this, the titles are short.
const NARROW: usize = 70;
const SHORT_TITLES: [&str; 4] = ["Player", "Played", "Won", "Scores"];
/// The widest that a name is shown, since every row is padded to the widest name.
const NAME_COLUMNS: usize = 200;
/// The mark of the current player's row, and the gaps between the columns.
const MARGINS: usize = 8;

/// The table, with the `current` player's row marked. It is cut to fit `width`, if given.
pub fn table(records: &[Record], current: Option<&str>, width: Option<usize>) -> String {
    let width = width.unwrap_or(usize::MAX);
    let titles = if width < NARROW { SHORT_TITLES } else { TITLES };
    let mut rows = vec![titles.map(String::from).to_vec()];
    for record in records {
        let name = cut(shown_name(&record.name), NAME_COLUMNS.min(width / 3));
        rows.push(vec![name, record.games_played.to_string(), record.games_won.to_string()]);
    }
    let widest = |column: usize| rows.iter().map(|row| row[column].width()).max().unwrap_or(0);
    let room = width.saturating_sub(MARGINS + widest(0) + widest(1) + widest(2));
    for (row, record) in rows[1..].iter_mut().zip(records) {
        row.push(latest_scores(&record.previous_scores, room));
    }
    let mut lines = render::table(&rows).into_iter().map(|line| cut(line, width.saturating_sub(2)));
    let mut table = format!("  {}", styled(STRONG, lines.next().unwrap_or_default()));
    for (line, record) in lines.zip(records) {
        table += &if current == Some(&record.name) {
            format!("\n> {}", styled(GOOD, line))
        } else {
            format!("\n  {line}")
        };
    }
    table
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
fn latest_scores(scores: &[Score], room: usize) -> String {
    let with_latest = |count: usize| match scores.split_at(scores.len() - count) {
        ([], all) => as_tuples(all),
        (earlier, []) => format!("{} scores", earlier.len()),
        (earlier, latest) => format!("{} earlier, {}", earlier.len(), as_tuples(latest)),
    };
    let most = scores.len().min(room / "(0, 0)".len());
    let fitting = (1..=most).rev().map(with_latest).find(|text| text.len() <= room);
    fitting.unwrap_or_else(|| with_latest(0))
}
