use std::{fs, os::unix::fs::PermissionsExt};

use predicates::{prelude::*, str::contains};

use crate::{
    check::{STUDENT, report},
    support::{BINARY, Folder, finish, json_lines, stdout},
};

fn text_report(folder: &Folder, command: &[&str]) -> String {
    stdout(&folder.run(&[&["check", "--timeout", "60", "--"], command].concat(), "").code(1))
}

/// Three games, which show a fault of presentation as well as the whole suite does.
fn with_few_games() -> Folder {
    let games = [
        ("*\n", "Waiting for play ...\n"),
        ("1.1\n2.1\n1.2\n2.2\n1.3\n*\n", "The winner is: X\n"),
        ("1.1\n1.1\n*\n", "Failed movement of O\nWaiting for play ...\n"),
    ];
    games.iter().enumerate().fold(Folder::new(), |folder, (name, (moves, messages))| {
        folder.with(format!("own/{name}.in"), moves).with(format!("own/{name}.out"), messages)
    })
}

/// The report on a shell script, in which `$0` is the judge.
fn report_on_few_games(script: &str) -> String {
    let args = ["check", "--cases", "own", "--timeout", "60", "--", "sh", "-c", script, BINARY];
    stdout(&with_few_games().run(&args, "").code(1))
}

/// Executable submissions: one right, one wrong, and three that the system cannot start.
fn class() -> (Folder, [&'static str; 5]) {
    let script = |bug| format!("#!/bin/sh\nexec '{}' {bug}\n", *STUDENT);
    let names = ["=1+1;@a,\"b\"", "no permission", "\x1b[2J<b>", "not a program", "loop"];
    let contents = [script("right"), script("right"), script("no-diagonals"), "\x7fELF".to_owned()];
    let folder = names
        .iter()
        .zip(contents)
        .fold(Folder::new(), |folder, (name, text)| folder.with(name, text));
    for name in [names[0], names[2], names[3]] {
        fs::set_permissions(folder.path(name), PermissionsExt::from_mode(0o755)).unwrap();
    }
    std::os::unix::fs::symlink(names[4], folder.path(names[4])).unwrap();
    (folder, names)
}

fn class_report(format: &str) -> assert_cmd::assert::Assert {
    let (folder, names) = class();
    let options = ["check", "--timeout", "60", "--allow-read", &STUDENT, "--format", format];
    let args = [&options[..], &["--each"], &names, &["--", "{}"]].concat();
    folder.run(&args, "").code(1).stderr("").stdout(contains("\x1b").not())
}

#[test]
fn typing_what_a_report_says_reproduces_the_failure() {
    let folder = Folder::new().with("it's $wrong", format!("'{}' fails-silently", *STUDENT));
    let report = text_report(&folder, &["sh", "it's $wrong"]);
    assert!(
        report.contains("Message 1 should be `Failed movement of O`, not `Waiting for play ...`.")
    );
    let steps = report.split_once("To see it yourself, run `").unwrap().1;
    let (command, lines) = steps.split_once("` and type these lines:\n").unwrap();
    let lines = lines.split_once("\n\n").unwrap().0.replace(' ', "");
    finish(folder.command("sh", &["-c", command]), lines)
        .success()
        .stdout("Waiting for play ...\n");
}

#[test]
fn feedback_on_prompts_says_what_to_remove() {
    let script = r#"echo 'Full board: Tie'; printf 'Move: Move: '; "$0"; echo Bye"#;
    let args = ["check", "--presentation", "10", "--", "sh", "-c", script, BINARY];
    let report = stdout(&Folder::new().run(&args, "").code(1));
    assert!(report.starts_with("Mark: 90 out of 100\n"), "{report}");
    assert!(report.contains("is a prompt:\n  Full board: Tie\n  Move:\n  Bye\n\n"), "{report}");
}

#[test]
fn two_columns_are_shown_only_where_they_differ() {
    let report = report_on_few_games(r#""$0"; exit 7"#);
    assert!(
        report.contains("What it printed is right.") && !report.contains("Printed"),
        "{report}"
    );
    let report = text_report(&Folder::new(), &["sh", "-c", r#""$0" | sed 20d"#, BINARY]);
    assert!(report.contains(" lines)  ") && report.contains("Waiting for play ..."), "{report}");
}

#[test]
fn a_reason_names_the_signal_and_not_a_harmless_complaint() {
    let script = "echo 'sh: cls: not found' >&2; kill -SEGV $$";
    let reason = report(&Folder::new(), &[], &["sh", "-c", script])["reason"].to_string();
    assert!(reason.contains("SIGSEGV") && !reason.contains("cls"), "{reason}");
}

#[test]
fn a_format_failure_is_named_and_its_invisible_characters_shown() {
    let report = report_on_few_games(r#""$0" | sed 's/^T/t/; s/X$/X \t/'"#);
    assert!(report.contains("spaces or line breaks") && report.contains(r"·is:·X·\t"), "{report}");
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
    assert!(report.contains("status 3") && report.contains("  9000\n  \\x1b[2Jlast\n"), "{report}");
}

#[test]
fn a_program_that_always_fails_gets_its_error_with_its_tabs_and_no_board() {
    let report =
        text_report(&Folder::new(), &["sh", "-c", r"printf 'Oops\n\tat Main\n' >&2; exit 1"]);
    assert!(
        report.contains("on every playlist") && report.contains("  Oops\n  \tat Main\n"),
        "{report}"
    );
    assert!(!report.contains("1  2  3") && !report.contains("Mistake 2"), "{report}");
}

#[test]
fn a_teachers_case_that_fails_only_as_it_is_spelt_is_shown_as_it_is() {
    let folder =
        Folder::new().with("own/a.in", "1,1\n2,2\n*\n").with("own/a.out", "Waiting for play ...\n");
    let args = ["check", "--format", "json", "--cases", "own", "--", BINARY, "--strict"];
    assert_eq!(
        json_lines(&folder.run(&args, "").code(1))[0]["shortest"]["playlist"],
        "1,1\n2,2\n*\n"
    );
}

#[test]
fn a_stray_status_and_a_late_error_are_presentation() {
    for (ending, note) in
        [("exit 7", "exit status"), ("echo EOFError >&2; exit 1", "after its last message")]
    {
        let script = format!("\"$0\"; {ending}");
        let options = ["--cases", "own", "--presentation", "10"];
        let report = report(&with_few_games(), &options, &["sh", "-c", &script, BINARY]);
        assert!(
            report["mark"] == 90.0 && report["presentation"][0].as_str().unwrap().contains(note)
        );
    }
}

#[test]
fn a_broken_submission_never_stops_the_class() {
    let rows = json_lines(&class_report("json"));
    let marks: Vec<_> = rows
        .iter()
        .map(|row| (row["program"].as_str().unwrap(), row["mark"].as_f64().unwrap()))
        .collect();
    assert_eq!(marks, class().1.into_iter().zip([100.0, 0.0, 83.3, 0.0, 0.0]).collect::<Vec<_>>());
    assert!(rows[1]["reason"].as_str().unwrap().contains("Permission denied"));
    class_report("text").stdout(
        contains("1  The program never sees a win on a diagonal.")
            .and(contains("Permission denied")),
    );
}

#[test]
fn csv_holds_no_formula() {
    class_report("csv").stdout(predicates::str::starts_with(
        "program,mark,straight-lines,diagonals,tie,waiting,failed-move,restart,presentation,\
         mistakes,proposed_mark\n\
         \"'=1+1;'@a,\"\"b\"\"\",100,pass,pass,pass,pass,pass,pass,,,\n\
         no permission,0,fail,fail,fail,fail,fail,fail,,\
         The program cannot be started (Permission denied (os error 13)).,\n\
         \\x1b[2J<b>,83.3,pass,fail,pass,pass,pass,pass,,The program never sees a win on a diagonal.,\n",
    ));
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

#[test]
fn a_misspelt_message_is_quoted() {
    let report = report_on_few_games(r#""$0" | sed s/Waiting/Wating/"#);
    assert!(
        report.contains("should be `Waiting for play ...`, not `Wating for play ...`"),
        "{report}"
    );
}
