//! Spelling slips, other wordings, and a teacher's own answers.

use predicates::str::contains;
use serde_json::{Value, json};

use crate::{
    check::{lost, report},
    support::{BINARY, Folder, fixture, stderr},
};

/// A folder with three cases in `own`, which between them need five messages.
fn with_games() -> Folder {
    Folder::new()
        .with("own/a.in", "1.1\n1.1\n*\n")
        .with("own/a.out", "Failed movement of O\nWaiting for play ...\n")
        .with("own/b.in", "1.1\n2.1\n1.2\n2.2\n1.3\n3.3\n*\n")
        .with("own/b.out", "The winner is: X\nRestart the game\n")
        .with("own/c.in", "2.1\n1.1\n2.2\n1.2\n3.3\n1.3\n*\n")
        .with("own/c.out", "The winner is: O\n")
}

/// The report on the judge, with its output edited by `sed`.
fn edited(folder: &Folder, options: &[&str], edit: &str) -> Value {
    report(folder, options, &["sh", "-c", r#""$0" | sed "$1""#, BINARY, edit])
}

#[test]
fn a_slip_costs_presentation_and_is_shown() {
    let edit = "s/for play /for a play/; s/the game/game/";
    let report = edited(&Folder::new(), &["--presentation", "10"], edit);
    let notes = [
        "A message is misspelt: it should be `Restart the game`, not `Restart game`.",
        "A message is misspelt: it should be `Waiting for play ...`, not `Waiting for a play...`.",
    ];
    assert_eq!([&report["mark"], &report["presentation"]], [&json!(90.0), &json!(notes)]);
}

#[test]
fn a_slip_fails_a_command_and_never_excuses_a_wrong_player() {
    let (folder, own) = (with_games(), ["--cases", "own", "--lenient"]);
    assert_eq!(edited(&folder, &own, "s/winner/winer/")["mark"], 100.0);
    assert_eq!(edited(&folder, &own[..2], "s/winner/winer/")["mark"], 33.3);
    let always_x = edited(&folder, &own, "s/winner is: ./winer is: X/");
    let told = "O completes 1.1, 1.2, 1.3, but your program says that X wins.";
    assert_eq!([&always_x["mark"], &always_x["mistakes"][0]["text"]], [&json!(66.7), &json!(told)]);
}

#[test]
fn each_accepted_wording_passes_beside_the_usual_ones() {
    let folder = with_games().with("short.toml", "x_wins = 'X wins'");
    let spanish = fixture("messages-es.toml");
    let spanish = spanish.to_str().unwrap();
    let options = ["--cases", "own", "--accept", spanish, "--accept", "short.toml"];
    assert_eq!(report(&folder, &options, &[BINARY, "--messages", spanish])["mark"], 100.0);
    assert_eq!(report(&folder, &options, &[BINARY, "--wording", "example"])["mark"], 100.0);
    assert_eq!(edited(&folder, &options, "s/The winner is: X/X wins/")["mark"], 100.0);
    assert_eq!(edited(&folder, &options, "s/The winner is: ./X wins/")["mark"], 66.7);
    assert_eq!(edited(&folder, &options[..4], "s/The winner is: X/X wins/")["mark"], 66.7);
}

#[test]
fn an_accepted_text_may_mean_only_one_message() {
    let files = [
        ("x_wins = 'The winner is: O'", "a.toml: `The winner is: O` would mean two different"),
        ("x_failed = 'No'\no_failed = 'No'", "a.toml: `No` would mean two different"),
        ("draw = 'Draw'", "a.toml:1:1: "),
    ];
    for (file, error) in files {
        let args = ["check", "--accept", "a.toml", "--", BINARY];
        Folder::new().with("a.toml", file).run(&args, "").code(2).stderr(contains(error));
    }
}

#[test]
fn answers_that_are_numbers_cannot_all_be_printed() {
    let grids = ["000 000 000", "111 220 000", "110 222 100"];
    let folder = (0..3).fold(Folder::new(), |folder, n| {
        folder.with(format!("own/{n}.in"), grids[n]).with(format!("own/{n}.out"), format!("{n}\n"))
    });
    let options = ["--cases", "own", "--presentation", "10"];
    assert_eq!(report(&folder, &options, &["printf", r"0\n1\n2\n"])["mark"], 0.0);
    assert_eq!(report(&folder, &options, &["printf", r"Grid?\n1\n"])["mark"], 23.3);
    assert_eq!(
        stderr(&folder.run(&["check", "--cases", "own", "--", "true"], "")),
        "triqui: own: warning: no playlist in 3 cases, such as `0`: \
         the judge cannot check the answers\n"
    );
}

#[test]
fn a_rule_that_is_never_seen_to_work_has_a_mistake_of_its_own() {
    // Reading two moves is too few for any win, for a tie, and for a move after the end.
    let script = r#"{ grep -F . | head -n 2; echo '*'; } | "$0""#;
    let report = report(&Folder::new(), &[], &["sh", "-c", script, BINARY]);
    let mut told: Vec<&str> = report["mistakes"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| it["rule"].as_str().unwrap())
        .collect();
    told.sort();
    assert_eq!(told.join(" "), lost(&report));
    assert_eq!(lost(&report), "diagonals failed-move restart straight-lines tie");
}
