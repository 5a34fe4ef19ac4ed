//! Spelling slips and other wordings.

use predicates::str::contains;
use serde_json::{Value, json};

use crate::{
    check::report,
    support::{BINARY, Folder, fixture},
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
fn a_slip_fails_a_command_and_never_excuses_a_wrong_player() {
    let (folder, own) = (with_games(), ["--cases", "own", "--lenient"]);
    assert_eq!(edited(&folder, &own, "s/winner/winer/")["mark"], 100.0);
    assert_eq!(edited(&folder, &own[..2], "s/winner/winer/")["mark"], 33.3);
    let always_x = edited(&folder, &own, "s/winner is: ./winer is: X/");
    let told = "O completes 1.1, 1.2, 1.3, but the program says that X wins.";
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
