use std::{fs, os::unix::fs::PermissionsExt};

use predicates::{prelude::*, str::contains};

use crate::{
    check::STUDENT,
    support::{BINARY, Folder, finish, json_lines, stdout},
};

fn text_report(folder: &Folder, command: &[&str]) -> String {
    stdout(&folder.run(&[&["check", "--timeout", "60", "--"], command].concat(), "").code(1))
}

/// Executable submissions: one right, one wrong, and two that the system cannot start.
fn class() -> (Folder, [&'static str; 4]) {
    let script = |bug| format!("#!/bin/sh\nexec '{}' {bug}\n", *STUDENT);
    let names = ["=1+1;@a,\"b\"", "no permission", "\x1b[2J<b>", "not a program"];
    let contents = [script("right"), script("right"), script("no-diagonals"), "\x7fELF".to_owned()];
    let folder = names
        .iter()
        .zip(contents)
        .fold(Folder::new(), |folder, (name, text)| folder.with(name, text));
    for name in [names[0], names[2], names[3]] {
        fs::set_permissions(folder.path(name), PermissionsExt::from_mode(0o755)).unwrap();
    }
    (folder, names)
}

fn class_report(format: &str) -> assert_cmd::assert::Assert {
    let (folder, names) = class();
    let args =
        [&["check", "--timeout", "60", "--format", format, "--each"], &names[..], &["--", "{}"]]
            .concat();
    folder.run(&args, "").code(1).stderr("").stdout(contains("\x1b").not())
}

#[test]
fn the_command_in_a_report_reproduces_the_failure() {
    let folder = Folder::new().with("it's $wrong", format!("'{}' fails-silently", *STUDENT));
    let report = text_report(&folder, &["sh", "it's $wrong"]);
    assert!(
        report.contains("Message 1 should be `Failed movement of O`, not `Waiting for play ...`.")
    );
    let command = report.lines().find(|line| line.contains("printf")).unwrap();
    finish(folder.command("sh", &["-c", command]), "").success().stdout("Waiting for play ...\n");
}

#[test]
fn a_format_failure_is_named_and_its_invisible_characters_shown() {
    let report =
        text_report(&Folder::new(), &["sh", "-c", r#""$0" | sed 's/^T/t/; s/X$/X \t/'"#, BINARY]);
    assert!(report.contains("other spacing") && report.contains(r"·of·X·\t"), "{report}");
    assert!(
        text_report(&Folder::new(), &[&STUDENT, "zero-for-o"])
            .contains("the digit 0 for the letter O")
    );
}

#[test]
fn a_crash_shows_the_end_of_standard_error_as_text() {
    let report = text_report(
        &Folder::new(),
        &["sh", "-c", r"seq 9000 >&2; printf '\033[2Jlast' >&2; exit 3"],
    );
    assert!(
        report.contains("status: 3") && report.contains("  9000\n  \\x1b[2Jlast\n"),
        "{report}"
    );
}

#[test]
fn a_report_says_when_the_budget_ran_out() {
    let playlist = crate::model::playlist(&[0, 1, 2, 3, 4, 5, 6, 7, 8].repeat(10));
    let folder = Folder::new()
        .with("own/a.in", &playlist)
        .with("own/a.out", "The winner is: X\nRestart the game\n");
    let args = ["check", "--cases", "own", "--", "sh", "-c", "! cmp -s - own/a.in"];
    folder
        .run(&args, "")
        .code(1)
        .stdout(contains("(crash)").and(contains("The budget of 500 runs ran out")));
}

#[test]
fn a_broken_submission_never_stops_the_class() {
    let rows = json_lines(&class_report("json"));
    let marks: Vec<_> = rows
        .iter()
        .map(|row| (row["program"].as_str().unwrap(), row["mark"].as_f64().unwrap()))
        .collect();
    assert_eq!(marks, class().1.into_iter().zip([100.0, 0.0, 83.3, 0.0]).collect::<Vec<_>>());
    class_report("text")
        .stdout(contains("diagonals: failed by 3 of 4 programs").and(contains("tie: failed by 2")));
}

#[test]
fn csv_holds_no_formula() {
    class_report("csv").stdout(
        "program,mark,straight-lines,diagonals,tie,waiting,failed-move,restart\n\
         \"'=1+1;'@a,\"\"b\"\"\",100,pass,pass,pass,pass,pass,pass\n\
         no permission,0,fail,fail,fail,fail,fail,fail\n\
         \\x1b[2J<b>,83.3,pass,fail,pass,pass,pass,pass\n\
         not a program,0,fail,fail,fail,fail,fail,fail\n",
    );
}

#[test]
fn gradescope_gets_the_mark_and_every_output_as_text() {
    let args = ["check", "--format", "gradescope", "--", &STUDENT, "no-diagonals"];
    let results = json_lines(&Folder::new().run(&args, "").code(1)).remove(0);
    let tests = results["tests"].as_array().unwrap();
    let sum = |key| tests.iter().map(|test| test[key].as_f64().unwrap()).sum::<f64>().round();
    assert_eq!(
        [results["score"].as_f64().unwrap(), sum("score"), sum("max_score")],
        [83.3, 83.0, 100.0]
    );
    assert_eq!(
        [&tests[1]["name"], &tests[1]["status"], &tests[0]["status"]],
        ["diagonals", "failed", "passed"]
    );
    for shown in tests.iter().chain([&results]) {
        assert!(
            shown["output_format"] == "text" && !shown["output"].as_str().unwrap().contains('\x1b')
        );
    }
}
