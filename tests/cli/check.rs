//! Verdicts and marks, on the family of wrong programs in tests/programs/student.rs.

use std::{collections::BTreeSet, process::Command, sync::LazyLock};

use predicates::str::contains;
use serde_json::{Value, json};

use crate::support::{BINARY, Folder, json_lines, stderr, stdout, triqui, utf16};

/// Cargo builds examples only for an unfiltered `cargo test`, so it is asked here.
pub static STUDENT: LazyLock<String> = LazyLock::new(|| {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--quiet", "--example", "student", "--message-format", "json"]);
    let built = cargo.current_dir(env!("CARGO_MANIFEST_DIR")).output().unwrap();
    let mut artifacts = serde_json::Deserializer::from_slice(&built.stdout).into_iter::<Value>();
    artifacts
        .find_map(|artifact| Some(artifact.unwrap()["executable"].as_str()?.to_owned()))
        .unwrap()
});

/// Each mistake, under the rules it costs.
const MISTAKES: &[(&str, &str)] = &[
    (
        "diagonals",
        "centre-checks-one-diagonal no-diagonals no-down-diagonal-for-o no-up-diagonal \
         tie-before-diagonals",
    ),
    (
        "failed-move",
        "array-of-a-hundred corner-is-never-taken failed-move-is-uncounted-twice \
         failed-move-loses-the-turn failed-move-overwrites failed-moves-fill-the-board \
         groups-failures-by-player names-the-cells-owner reports-a-run-once \
         restart-counts-failed-moves retries-once",
    ),
    (
        "restart",
        "fails-after-the-end nine-moves-are-a-tie no-restart \
         no-restart-after-a-ninth-move-win no-restart-after-a-tie no-restart-after-o-wins \
         no-restart-once-a-move-failed plays-on-after-a-win restart-before-the-verdict \
         restart-for-each-move restart-needs-two-moves restart-only-on-free-cells \
         restart-only-on-taken-cells",
    ),
    ("straight-lines", "empty-line-ends-the-search no-columns no-last-row no-middle-column-for-o"),
    ("waiting", "crashes-with-no-moves"),
    ("diagonals straight-lines", "exactly-one-line"),
    (
        "failed-move restart",
        "drops-repeated-lines fails-silently names-the-opponent own-mark-is-free \
         reads-nine-moves verdict-before-failures",
    ),
    ("failed-move waiting", "no-waiting"),
    ("diagonals failed-move straight-lines", "restart-after-every-win"),
    ("diagonals restart straight-lines", "tie-before-lines"),
    ("failed-move restart straight-lines", "no-rows"),
    ("failed-move restart tie", "no-tie"),
    ("failed-move tie waiting", "tie-when-nobody-can-win"),
    (
        "diagonals failed-move restart straight-lines",
        "checks-from-move-six names-the-next-player o-cannot-win zero-for-o",
    ),
    ("diagonals failed-move restart tie", "diagonals-wrap"),
    ("diagonals failed-move straight-lines tie", "rows-wrap"),
    ("failed-move straight-lines tie waiting", "mistyped-line"),
    ("diagonals failed-move restart straight-lines tie", "drops-the-last-move"),
    ("diagonals failed-move restart tie waiting", "diagonal-steps-by-two"),
    ("diagonals failed-move restart straight-lines tie waiting", "constant tie-at-eight"),
];

/// The report of `triqui check` with a generous timeout, whose exit code must follow its mark.
pub fn report(folder: &Folder, options: &[&str], command: &[&str]) -> Value {
    let ran = folder.run(
        &[&["check", "--format", "json", "--timeout", "60"], options, &["--"], command].concat(),
        "",
    );
    let report = json_lines(&ran).remove(0);
    ran.code(i32::from(report["mark"] != 100.0));
    report
}

fn graded(options: &[&str], bug: &str) -> Value {
    report(&Folder::new(), options, &[&STUDENT, bug])
}

/// The values of `key` among the cases that are not `ok`.
pub fn failing(report: &Value, key: &str) -> String {
    let cases = report["cases"].as_array().unwrap().iter().filter(|case| case["verdict"] != "ok");
    let values: BTreeSet<&str> = cases.map(|case| case[key].as_str().unwrap()).collect();
    values.into_iter().collect::<Vec<_>>().join(" ")
}

#[test]
fn a_right_program_passes() {
    let report = graded(&["--random", "100"], "right");
    assert_eq!([&report["mark"], &report["shortest"]], [&json!(100.0), &Value::Null]);
    assert_eq!(
        [&report["passed"], &report["total"]],
        [report["cases"].as_array().unwrap().len(); 2]
    );
}

#[test]
fn core_catches_every_mistake_at_a_known_cost() {
    for (rules, bugs) in MISTAKES {
        for bug in bugs.split(' ') {
            let report = graded(&[], bug);
            assert_eq!(failing(&report, "rule"), *rules, "{bug}");
            let mark = 100.0 - 100.0 / 6.0 * rules.split(' ').count() as f64;
            assert!((report["mark"].as_f64().unwrap() - mark).abs() < 0.06, "{bug}");
        }
    }
}

#[test]
fn random_cases_catch_a_mistake_that_needs_one_line_and_a_later_move() {
    let report = graded(&["--random", "200"], "no-restart-after-o-wins-a-diagonal");
    assert_eq!(failing(&report, "rule"), "restart");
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
    assert_eq!(failing(&graded(&[], "prompts"), "verdict"), "format");
    assert_eq!(graded(&[], "prompts")["mark"], 0.0);
    assert_eq!(graded(&["--lenient"], "prompts")["mark"], 100.0);
    assert_eq!(graded(&["--lenient"], "prompts-and-no-tie")["mark"], 50.0);
    // The logic fault is the one to show, though `*` alone fails for its form.
    assert_eq!(graded(&[], "prompts-and-no-tie")["shortest"]["expected"], "Tie\n");
}

#[test]
fn a_teachers_own_cases_count_one_by_one_however_they_were_saved() {
    let folder = Folder::new()
        .with("own/a.IN", utf16("1.1 \r\n* "))
        .with("own/a.OUT", utf16("Waiting for play ... \r\n\r\n"))
        .with("own/._a.in", "\0")
        .with("own/deep/b.in", "1.1\n1.1\n2.2\n3.3\n*\n")
        .with("own/deep/b.ans", "Failed O move\nWaiting for play ...")
        .with("own/c.in", "1.1\n1.2\n*\n")
        .with("own/c.out", "Tie\n");
    let warnings = stderr(&folder.run(&["check", "--cases", "own", "--", BINARY], "").code(1));
    assert!(
        warnings.lines().count() == 1
            && warnings.contains("c.out: warning: disagrees with the judge")
    );

    let right = report(&folder, &["--cases", "own"], &[&STUDENT]);
    assert_eq!([failing(&right, "name"), failing(&right, "rule")], ["c", "custom"]);
    assert_eq!(
        [&right["mark"], &right["shortest"]["playlist"]],
        [&json!(66.7), &json!("1.1\n1.2\n*\n")]
    );
    let silent = report(&folder, &["--cases", "own"], &[&STUDENT, "fails-silently"]);
    assert_eq!(silent["shortest"]["playlist"], "1.1\n1.1\n*\n");
}

#[test]
fn a_check_that_cannot_run_exits_2() {
    let folder = Folder::new().with("empty/notes.txt", "").with("lone/a.in", "*\n").with("a", "");
    let faults: [(&[&str], &str); 9] = [
        (&["--", "no-such-command"], "cannot run no-such-command"),
        (&["--each", "a", "--", "no-such-command", "{}"], "cannot run no-such-command"),
        (&["--each", "a", "--", BINARY], "needs {}"),
        (&["--each", "a", "a", "--format", "gradescope", "--", "{}"], "one program"),
        (&["--cases", "empty", "--", BINARY], "no cases"),
        (&["--cases", "lone", "--", BINARY], "a.in: it has no .out or .ans"),
        (&["--cases", "lone", "--random", "3", "--", BINARY], "cannot be used with"),
        (&["--timeout", "nan", "--", BINARY], "seconds above 0"),
        (&["--jobs", "0", "--", BINARY], "--jobs"),
    ];
    for (args, error) in faults {
        folder.run(&[&["check"], args].concat(), "").code(2).stdout("").stderr(contains(error));
    }
}
