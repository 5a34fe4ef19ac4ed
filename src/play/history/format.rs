//! A history as text: one Python dictionary a line.

use std::{collections::HashMap, fmt};

use super::{
    History, Record, Score,
    literal::{Cursor, LiteralError, quoted},
    pairs,
};
use crate::text::excerpt;

const PLAYED: &str = "games_played";
const WON: &str = "games_won";
const SCORES: &str = "previous_Scores";

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("{line}:{error}")]
pub struct FormatError {
    line: usize,
    error: LiteralError,
}

impl fmt::Display for History {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.records.iter().try_for_each(|record @ Record { name, played, won, .. }| {
            let (name, scores) = (quoted(name), pairs(&record.scores));
            writeln!(
                f,
                "{{{name}: {{'{PLAYED}': {played}, '{WON}': {won}, '{SCORES}': [{scores}]}}}}"
            )
        })
    }
}

pub fn parse(text: &str) -> Result<History, FormatError> {
    let mut history = History::default();
    let mut first_seen = HashMap::new();
    for (line, text) in (1..).zip(text.lines()) {
        let start = Cursor::new(text);
        if start.at_end() {
            continue;
        }
        let record = record(start).map_err(|error| FormatError { line, error })?;
        if let Some(earlier) = first_seen.insert(record.name.clone(), line) {
            let problem = format!("`{}` is also on line {earlier}", excerpt(&record.name));
            return Err(FormatError { line, error: start.error(problem) });
        }
        history.records.push(record);
    }
    Ok(history)
}

fn record(mut cursor: Cursor) -> Result<Record, LiteralError> {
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

fn results(cursor: &mut Cursor, name: String) -> Result<Record, LiteralError> {
    let start = *cursor;
    let (mut played, mut won, mut scores) = (None, None, None);
    cursor.items('{', '}', |cursor| {
        let at_key = *cursor;
        let key = cursor.string()?;
        cursor.expect(':')?;
        let repeated =
            match [PLAYED, WON, SCORES].into_iter().find(|known| key.eq_ignore_ascii_case(known)) {
                Some(PLAYED) => played.replace(cursor.number()?).is_some(),
                Some(WON) => won.replace(cursor.number()?).is_some(),
                Some(_) => scores.replace(cursor.sequence(score)?).is_some(),
                None => {
                    let key = excerpt(&key);
                    return Err(at_key.error(format!(
                        "unknown key `{key}`: expected {PLAYED}, {WON} or {SCORES}"
                    )));
                }
            };
        if repeated { Err(at_key.error(format!("the key `{key}` is given twice"))) } else { Ok(()) }
    })?;
    let missing = |key| start.error(format!("the key `{key}` is missing"));
    Ok(Record {
        name,
        played: played.ok_or_else(|| missing(PLAYED))?,
        won: won.ok_or_else(|| missing(WON))?,
        scores: scores.ok_or_else(|| missing(SCORES))?,
    })
}

fn score(cursor: &mut Cursor) -> Result<Score, LiteralError> {
    let start = *cursor;
    match cursor.sequence(Cursor::number)?[..] {
        [player, computer] => Ok(Score { player, computer }),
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
            assert_eq!(parse(&format!("{{{literal}: {RESULTS}}}")).unwrap().records[0].name, name);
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
            let [played, won, player, computer] = numbers;
            let scores = vec![Score { player, computer }; (won % 3) as usize];
            let history = History { records: vec![Record { name, played, won, scores }] };
            prop_assert_eq!(parse(&history.to_string()), Ok(history));
        }

        #[test]
        fn any_bytes_are_refused_or_kept_whole(bytes in damaged(
            "{'é\\x41\\u00e9\\101': {\"games_won\": 2, 'games_played': 3, 'previous_scores': [(4, 5), [5, 2],]}}\r\n",
        )) {
            match parse(&String::from_utf8_lossy(&bytes)) {
                Ok(history) => prop_assert_eq!(parse(&history.to_string()), Ok(history)),
                Err(error) => prop_assert!(!error.to_string().contains(char::is_control)),
            }
        }
    }
}
