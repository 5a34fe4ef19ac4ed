//! `check -- COMMAND`, on a few of the wrong programs in tests/programs/family.rs.

use std::{collections::BTreeSet, env::consts::EXE_SUFFIX, path::Path, sync::LazyLock};

use predicates::str::contains;
use serde_json::{Value, json};

use crate::support::{BINARY, Folder, json_lines, stderr, stdout, triqui, utf16};

/// The family of wrong programs. Cargo builds it beside the binary, as an example.
pub static STUDENT: LazyLock<String> = LazyLock::new(|| {
    let path = Path::new(BINARY).with_file_name("examples").join(format!("student{EXE_SUFFIX}"));
    assert!(path.exists(), "run `cargo test` without --test, or first `cargo build --examples`");
    path.to_str().unwrap().to_owned()
});

/// The report of `triqui check` with a generous timeout, whose exit code must follow its mark.
pub fn report(folder: &Folder, options: &[&str], command: &[&str]) -> Value {
    let timeout: &[&str] = if options.contains(&"--timeout") { &[] } else { &["--timeout", "60"] };
    let ran = folder
        .run(&[&["check", "--format", "json"], timeout, options, &["--"], command].concat(), "");
    let report = json_lines(&ran).pop().unwrap_or_else(|| panic!("no report: {ran}"));
    ran.code(i32::from(report["mark"] != 100.0));
    report
}

fn graded(options: &[&str], bug: &str) -> Value {
    report(&Folder::new(), options, &[&STUDENT, bug])
}

/// The rules that a report fails, in alphabetical order.
#[cfg(unix)]
pub fn lost(report: &Value) -> String {
    let failed =
        report["rules"].as_object().unwrap().iter().filter(|(_, result)| *result == "fail");
    let sorted: std::collections::BTreeSet<&str> = failed.map(|(rule, _)| &**rule).collect();
    Vec::from_iter(sorted).join(" ")
}

/// The values of `key` among the cases that are not `ok`.
pub fn failing(report: &Value, key: &str) -> String {
    let cases = report["cases"].as_array().unwrap().iter().filter(|case| case["verdict"] != "ok");
    let values: BTreeSet<&str> = cases.map(|case| case[key].as_str().unwrap()).collect();
    values.into_iter().collect::<Vec<_>>().join(" ")
}

#[test]
fn a_right_program_passes() {
    let report = graded(&["--random", "10"], "right");
    assert_eq!([&report["mark"], &report["shortest"]], [&json!(100.0), &Value::Null]);
    assert_eq!(
        [&report["passed"], &report["total"]],
        [report["cases"].as_array().unwrap().len(); 2]
    );
}

#[test]
fn other_jobs_change_no_finding() {
    assert_eq!(graded(&[], "rows-wrap"), graded(&["--jobs", "1"], "rows-wrap"));
}

#[cfg(unix)]
#[test]
fn a_commands_low_mark_is_final() {
    let report = report(&Folder::new(), &[], &["echo", "Tie"]);
    assert_eq!([&report["mark"], &report["proposed_mark"]], [&json!(16.7), &Value::Null]);
}

#[test]
fn weights_and_the_maximum_set_the_scale() {
    let mark = |options: &[&str], bug| {
        let args = [&["check", "--format", "json"], options, &["--", &STUDENT, bug]].concat();
        let ran = triqui(&args, "").code(i32::from(bug != "right"));
        json_lines(&ran)[0]["mark"].as_f64().unwrap()
    };
    assert_eq!(mark(&["--weights", "tie=3,restart=1"], "no-tie"), 62.5);
    assert_eq!([mark(&["--max", "5"], "right"), mark(&["--max", "5"], "no-tie")], [5.0, 4.17]);
    assert_eq!(mark(&["--weights", "tie=0"], "no-tie"), 99.9);
    assert_eq!(mark(&["--max", "5", "--presentation", "20"], "prompts-and-no-tie"), 3.17);
}

#[test]
fn a_failure_is_shrunk_keeping_its_verdict() {
    let shortest = &graded(&[], "restart-for-each-move")["shortest"];
    let playlist = shortest["playlist"].as_str().unwrap();
    assert_eq!(playlist.lines().count(), 5 + 2 + 1);
    assert_eq!(shortest["expected"], stdout(&triqui(&[], playlist)));
    assert_eq!(shortest["got"], "The winner is: X\nRestart the game\nRestart the game\n");
}

#[test]
fn either_wording_passes_unless_one_is_chosen() {
    assert_eq!(failing(&graded(&[], "example-wording"), "verdict"), "");
    assert_eq!(
        failing(&graded(&["--wording", "statement"], "example-wording"), "verdict"),
        "wrong"
    );
    assert_eq!(failing(&graded(&["--wording", "example"], "right"), "verdict"), "wrong");
}

#[test]
fn lenient_forgives_form_and_nothing_else() {
    assert_eq!(graded(&[], "prompts")["mark"], 0.0);
    let lenient = graded(&["--lenient"], "prompts");
    assert_eq!([&lenient["mark"], &lenient["passed"]], [&json!(100.0), &json!(120)]);
    assert_eq!(graded(&["--presentation", "15"], "zero-for-o")["mark"], 85.0);
    // The logic fault is the one to show, though `*` alone fails for its form.
    assert_eq!(graded(&[], "prompts-and-no-tie")["shortest"]["expected"], "Tie\n");
}

#[test]
fn a_teachers_own_cases_count_one_by_one_however_they_were_saved() {
    let folder = Folder::new()
        .with("own/a.IN", utf16("1.1\r\n*"))
        .with("own/a.OUT", utf16("Waiting for play ... \r\n\r\n"))
        .with("own/._a.in", "\0")
        .with("own/deep/b.in", "1.1\n1.1\n2.2\n3.3\n*\n")
        .with("own/deep/b.ans", "Failed O move\nWaiting for play ...");
    assert_eq!(failing(&report(&folder, &["--cases", "own"], &[&STUDENT]), "name"), "");
    let silent = report(&folder, &["--cases", "own"], &[&STUDENT, "fails-silently"]);
    assert_eq!([failing(&silent, "name"), failing(&silent, "rule")], ["deep/b", "custom"]);
    assert_eq!(silent["mark"], 50.0);
    assert_eq!(silent["shortest"]["playlist"], "1.1\n1.1\n*\n");
}

#[test]
fn a_teachers_cases_may_be_named_in_any_usual_way() {
    let names = [
        ("own/A.IN", "own/a.ans"),
        ("own/Input01.txt", "own/OUTPUT01.TXT"),
        ("own/input_b.txt", "own/output_b.txt"),
        ("own/in/c.txt", "own/out/c.txt"),
        ("own/x/Input/input2.txt", "own/x/Output/output2.txt"),
        ("own/y/input/d.in", "own/y/output/d.out"),
        ("elsewhere/e.in", "elsewhere/e.out"),
    ];
    let folder = names.iter().fold(Folder::new(), |folder, (input, answer)| {
        folder.with(input, "*\n").with(answer, "Waiting for play ...\n")
    });
    #[cfg(unix)]
    std::os::unix::fs::symlink("../elsewhere", folder.path("own/linked")).unwrap();
    assert_eq!(
        report(&folder, &["--cases", "own"], &[BINARY])["passed"],
        6 + usize::from(cfg!(unix))
    );

    let stale = folder.with("own/a.out", "Tie\n");
    let error = stderr(&stale.run(&["check", "--cases", "own", "--", BINARY], "").code(2));
    assert!(error.contains("a.ans") && error.contains("a.out"), "{error}");
}

#[test]
fn a_check_that_cannot_run_exits_2() {
    let folder = Folder::new().with("empty/notes.txt", "").with("lone/a.in", "*\n").with("a", "");
    let faults: [(&[&str], &str); 13] = [
        (&["--", "no-such-command"], "cannot run no-such-command"),
        (
            &["--no-confine", "--each", "a", "--", "no-such-command", "{}"],
            "cannot run no-such-command",
        ),
        (&["--each", "a", "--", BINARY], "needs {}"),
        (&["--each", "a", "a", "--format", "gradescope", "--", "{}"], "one program"),
        (&["--cases", "empty", "--", BINARY], "no cases"),
        (&["--cases", "lone", "--", BINARY], "a.in: it has no .out or .ans"),
        (&["--cases", "lone", "--random", "3", "--", BINARY], "cannot be used with"),
        (&["--timeout", "nan", "--", BINARY], "expected a number from 0.001"),
        (&["--weights", "draw=2", "--", BINARY], "the rules are straight-lines,"),
        (&["--presentation", "101", "--", BINARY], "from 0 to 100"),
        (&["--memory", "2G", "--", BINARY], "cannot be used with"),
        (&["missing.py"], "missing.py: "),
        (&["--jobs", "0", "--", BINARY], "--jobs"),
    ];
    for (args, error) in faults {
        folder.run(&[&["check"], args].concat(), "").code(2).stdout("").stderr(contains(error));
    }
}
