//! A history as text: one Python dictionary a line. The format is in docs/play.md.

use std::collections::HashMap;

use itertools::Itertools;

use super::literal::{Cursor, quoted};
use super::{Record, Score};
use crate::input::TextError;
use crate::text::excerpt;

const PLAYED: &str = "games_played";
const WON: &str = "games_won";
const SCORES: &str = "previous_Scores";

pub fn write(records: &[Record]) -> String {
    let line = |Record { name, games_played: played, games_won: won, previous_scores }: &Record| {
        let (name, scores) = (quoted(name), as_tuples(previous_scores));
        format!("{{{name}: {{'{PLAYED}': {played}, '{WON}': {won}, '{SCORES}': [{scores}]}}}}\n")
    };
    records.iter().map(line).collect()
}

pub fn as_tuples(scores: &[Score]) -> String {
    scores.iter().map(|(player, computer)| format!("({player}, {computer})")).join(", ")
}

pub fn parse(text: &str) -> Result<Vec<Record>, TextError> {
    let (mut records, mut line_of_name) = (Vec::new(), HashMap::new());
    for (number, line) in (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty()) {
        let start = Cursor::new(number, line);
        let record = record(start)?;
        if let Some(earlier) = line_of_name.insert(record.name.clone(), number) {
            let name = excerpt(&record.name);
            return Err(start.error(&format!("`{name}` is also on line {earlier}")));
        }
        records.push(record);
    }
    Ok(records)
}

fn record(mut cursor: Cursor) -> Result<Record, TextError> {
    cursor.expect('{')?;
    let name = cursor.string()?;
    cursor.expect(':')?;
    let record = results(&mut cursor, name)?;
    cursor.take(',');
    if !(cursor.take('}') && cursor.at_end()) {
        return Err(cursor.expected("`}` and the end of the line, as each player has their own"));
    }
    Ok(record)
}

fn results(cursor: &mut Cursor, name: String) -> Result<Record, TextError> {
    let start = *cursor;
    let (mut played, mut won, mut scores) = (None, None, None);
    cursor.items('{', '}', |cursor| {
        let at_key = *cursor;
        let key = cursor.string()?;
        cursor.expect(':')?;
        let is_key = |known: &str| key.eq_ignore_ascii_case(known);
        if is_key(PLAYED) && played.is_none() {
            played = Some(cursor.number()?);
        } else if is_key(WON) && won.is_none() {
            won = Some(cursor.number()?);
        } else if is_key(SCORES) && scores.is_none() {
            scores = Some(cursor.sequence(score)?);
        } else {
            return Err(at_key.expected(&format!("{PLAYED}, {WON} and {SCORES}, once each")));
        }
        Ok(())
    })?;
    let missing = |key| start.error(&format!("the key `{key}` is missing"));
    Ok(Record {
        name,
        games_played: played.ok_or_else(|| missing(PLAYED))?,
        games_won: won.ok_or_else(|| missing(WON))?,
        previous_scores: scores.ok_or_else(|| missing(SCORES))?,
    })
}

fn score(cursor: &mut Cursor) -> Result<Score, TextError> {
    let start = *cursor;
    match cursor.sequence(Cursor::number)?[..] {
        [player, computer] => Ok((player, computer)),
        _ => Err(start.expected("a pair of scores")),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{damaged, seeded};

    const RESULTS: &str = "{'games_played': 1, 'games_won': 0, 'previous_Scores': [(0, 1)]}";

    #[test]
    fn names_are_read_as_python_reads_them() {
        let names = [
            (r#""O'Hara""#, "O'Hara"),
            (r#"'a\'\"\\b'"#, "a'\"\\b"),
            (r"u'\xe9\u00e9\U0001F600\101\t'", "éé😀A\t"),
            (r#""\ud83d\ude00""#, "😀"),
            (r"'a\é\d'", r"a\é\d"),
        ];
        for (literal, name) in names {
            assert_eq!(parse(&format!("{{{literal}: {RESULTS}}}")).unwrap()[0].name, name);
        }
        for literal in
            [r"'\xg0'", r"'\u12'", r"'\ud83d'", r"'\UFFFFFFFF'", r"'\N{DASH}'", "'a", "a"]
        {
            let error = parse(&format!("{{{literal}: {{}}}}")).unwrap_err().to_string();
            assert!(error.starts_with("1:2: "), "{error}");
        }
    }

    proptest! {
        #![proptest_config(seeded(1000))]

        #[test]
        fn any_record_round_trips(name in r#"(?s)(.|['"\\\n\u2028]){0,12}"#, numbers in any::<[u64; 4]>()) {
            let [games_played, games_won, player, computer] = numbers;
            let previous_scores = vec![(player, computer); (games_won % 3) as usize];
            let records = [Record { name, games_played, games_won, previous_scores }];
            prop_assert_eq!(parse(&write(&records)).unwrap(), records);
        }

        #[test]
        fn any_bytes_are_refused_or_kept_whole(bytes in damaged(
            "{'é\\x41\\u00e9\\101': {\"games_won\": 2, 'games_played': 3, 'previous_scores': [(4, 5), [5, 2],]}}\r\n",
        )) {
            match parse(&String::from_utf8_lossy(&bytes)) {
                Ok(records) => prop_assert_eq!(parse(&write(&records)).unwrap(), records),
                Err(error) => prop_assert!(!error.to_string().contains(char::is_control)),
            }
        }
    }
}
