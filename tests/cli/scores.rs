use predicates::str::contains;
use serde_json::json;

use crate::support::{Folder, json_lines, stdout};

const SCORES: &[&str] = &["scores", "--history", "h"];

/// A player's line, with scores from (1, 0) to (`games`, 0).
fn record(name: &str, games: usize) -> String {
    let scores: String = (1..=games).map(|score| format!("({score}, 0),")).collect();
    format!(
        "{{{name:?}: {{'games_played': {games}, 'games_won': {games}, 'previous_Scores': [{scores}]}}}}\n"
    )
}

#[test]
fn json_has_every_score_and_the_exact_name() {
    let folder = Folder::new().with("h", record("Ana ", 1) + &record("B", 2));
    assert_eq!(
        json_lines(&folder.run(&[SCORES, &["--format", "json"]].concat(), "")),
        [
            json!({"name": "B", "games_played": 2, "games_won": 2, "previous_scores": [[1, 0], [2, 0]]}),
            json!({"name": "Ana ", "games_played": 1, "games_won": 1, "previous_scores": [[1, 0]]}),
        ]
    );
}

#[test]
fn a_missing_history_gets_a_warning() {
    Folder::new().run(SCORES, "").success().stderr(contains("h: warning: no such file"));
}

#[test]
fn names_that_differ_look_different() {
    let history = ["Ana", "Ana ", "'Ana '"].map(|name| record(name, 0)).concat();
    let table = stdout(&Folder::new().with("h", history).run(SCORES, ""));
    let names: Vec<_> = table.lines().skip(1).map(|row| row[2..11].trim()).collect();
    assert_eq!(names, ["\"'Ana '\"", "Ana", "'Ana '"]);
}

#[test]
fn one_long_name_does_not_widen_every_row_to_its_length() {
    let history = record(&"a".repeat(100_000), 1) + &record("B", 1);
    let table = stdout(&Folder::new().with("h", history).run(SCORES, "").success());
    assert!(table.contains("a…  1") && table.len() < 1000, "{table}");
}

#[cfg(unix)]
#[test]
fn a_terminal_gets_the_latest_scores_and_a_count_of_the_rest() {
    let folder = Folder::new().with("h", record("A", 60) + &record(&"N".repeat(50), 2));
    let screen = folder.on_terminal(SCORES).exp_eof().unwrap();
    // This terminal hands over each byte as a character.
    let screen =
        anstream::adapter::strip_str(&screen.replace("\u{e2}\u{80}\u{a6}", ".")).to_string();
    assert!(
        screen.contains("59 earlier, (60, 0)") && screen.contains("  (1, 0), (2, 0)"),
        "{screen}"
    );
    assert!(screen.lines().all(|row| row.len() <= 80), "{screen}");
    folder.run(SCORES, "").stdout(contains("(1, 0), (2, 0), (3, 0)"));
}
