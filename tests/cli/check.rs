//! Verdicts and marks, on the family of wrong programs in tests/programs/student.rs.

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

/// Each mistake, under the rules it costs.
const MISTAKES: &[(&str, &str)] = &[
    (
        "diagonals",
        "centre-checks-one-diagonal diagonal-steps-by-two diagonals-wrap no-diagonals \
         no-down-diagonal-for-o no-up-diagonal",
    ),
    (
        "failed-move",
        "array-of-a-hundred corner-is-never-taken drops-repeated-lines \
         failed-move-is-uncounted-twice failed-move-loses-the-turn failed-move-overwrites \
         failed-moves-fill-the-board fails-silently groups-failures-by-player \
         names-the-cells-owner names-the-opponent own-mark-is-free reads-nine-moves \
         reports-a-run-once restart-counts-failed-moves retries-once verdict-before-failures",
    ),
    (
        "restart",
        "fails-after-the-end nine-moves-are-a-tie no-restart no-restart-after-a-ninth-move-win \
         no-restart-after-a-tie no-restart-after-o-wins no-restart-after-o-wins-a-diagonal \
         no-restart-once-a-move-failed plays-on-after-a-win restart-after-every-win \
         restart-before-the-verdict restart-for-each-move restart-needs-two-moves \
         restart-only-on-free-cells restart-only-on-taken-cells",
    ),
    (
        "straight-lines",
        "empty-line-ends-the-search exactly-one-line mistyped-line no-columns no-last-row \
         no-middle-column-for-o no-rows rows-wrap",
    ),
    ("tie", "no-tie tie-at-eight tie-before-diagonals tie-before-lines"),
    ("waiting", "crashes-with-no-moves no-waiting tie-when-nobody-can-win"),
    (
        "diagonals straight-lines",
        "checks-from-move-six drops-the-last-move names-the-next-player o-cannot-win",
    ),
];

/// The mistakes that have no general name, and what is told of each.
const UNNAMED: [(&str, &str); 5] = [
    ("corner-is-never-taken", "O plays 3.3, which is taken, but your program does not report it."),
    (
        "diagonal-steps-by-two",
        "X has no line among 2.2, 3.1, 3.3, but your program says that X wins.",
    ),
    ("diagonals-wrap", "X has no line among 1.2, 2.3, 3.1, but your program says that X wins."),
    ("mistyped-line", "O has no line among 1.3, 2.3, 3.2, but your program says that O wins."),
    ("rows-wrap", "X has no line among 1.2, 1.3, 2.1, but your program says that X wins."),
];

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
    let report = graded(&["--random", "100"], "right");
    assert_eq!([&report["mark"], &report["shortest"]], [&json!(100.0), &Value::Null]);
    assert_eq!(
        [&report["passed"], &report["total"]],
        [report["cases"].as_array().unwrap().len(); 2]
    );
}

#[test]
fn every_mistake_of_the_family_is_caught_told_and_charged_once() {
    let mut unfair = Vec::new();
    for (rules, bugs) in MISTAKES {
        // A quick run takes every fourth mistake of each kind.
        for bug in bugs.split(' ').step_by(if crate::support::is_thorough() { 1 } else { 4 }) {
            let report = graded(&[], bug);
            let mark = 100.0 - 100.0 / 6.0 * rules.split(' ').count() as f64;
            let mistakes = report["mistakes"].as_array().unwrap();
            let is_told = mistakes.len() == 1
                && match UNNAMED.iter().find(|(unnamed, _)| *unnamed == bug) {
                    Some((_, text)) => mistakes[0]["id"].is_null() && mistakes[0]["text"] == *text,
                    None => mistakes[0]["id"].is_string(),
                };
            if lost(&report) != *rules || !is_told {
                unfair.push(format!("{bug}: {} {mistakes:?}", lost(&report)));
            } else {
                assert!((report["mark"].as_f64().unwrap() - mark).abs() < 0.06, "{bug}");
                assert_ne!(mistakes[0]["expected"], mistakes[0]["got"], "{bug}");
            }
        }
    }
    assert!(unfair.is_empty(), "{unfair:#?}");
}

#[test]
fn a_mistake_is_told_as_behaviour() {
    let told = [
        (
            "failed-move-loses-the-turn",
            "After a failed move, your program gives the turn to the other player.",
        ),
        ("no-down-diagonal-for-o", "Your program never sees a win for O on 1.1, 2.2, 3.3."),
        (
            "no-restart-after-a-tie",
            "Your program does not print the restart message for moves after the end when the game is a tie.",
        ),
    ];
    for (bug, text) in told {
        assert_eq!(graded(&[], bug)["mistakes"][0]["text"], text);
    }
}

#[test]
fn more_cases_and_other_jobs_change_no_finding() {
    for bug in ["tie-at-eight", "rows-wrap", "restart-after-every-win"] {
        let (first, more) = (graded(&[], bug), graded(&["--random", "200"], bug));
        assert_eq!(
            [&first["mark"], &first["mistakes"][0]["text"]],
            [&more["mark"], &more["mistakes"][0]["text"]]
        );
        assert_eq!(first, graded(&["--jobs", "1"], bug));
    }
}

#[cfg(unix)]
#[test]
fn a_constant_earns_one_rule_at_most() {
    let everything =
        "Failed movement of X\nThe winner is: X\nTie\nWaiting for play ...\nRestart the game";
    for (text, mark) in [
        ("Waiting for play ...", 16.7),
        ("Tie", 16.7),
        ("The winner is: X", 0.0),
        (everything, 0.0),
    ] {
        let report = report(&Folder::new(), &["--lenient"], &["echo", text]);
        assert_eq!(
            (&report["mark"], report["mistakes"].as_array().unwrap().len()),
            (&json!(mark), 1)
        );
    }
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
    assert_eq!(failing(&graded(&[], "prompts"), "verdict"), "format");
    assert_eq!(graded(&[], "prompts")["mark"], 0.0);
    assert_eq!(graded(&["--lenient"], "prompts")["mark"], 100.0);
    assert_eq!(graded(&["--lenient"], "prompts-and-no-tie")["mark"], 83.3);
    assert_eq!(graded(&["--lenient"], "prompts")["passed"], 120);
    assert_eq!(graded(&["--presentation", "15"], "zero-for-o")["mark"], 85.0);
    assert_eq!(lost(&graded(&[], "zero-for-o")), "diagonals straight-lines");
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
fn a_case_that_only_the_judge_could_read_gets_a_warning() {
    let playlists = [("arrows", "1.1 -> 2.2 -> *"), ("comma", "1,1\n*"), ("plain", "1.1\n*\n\n")];
    let folder = playlists.iter().fold(Folder::new(), |folder, (name, playlist)| {
        folder
            .with(format!("{name}.in"), playlist)
            .with(format!("{name}.out"), "Waiting for play ...")
    });
    let warnings = stderr(&folder.run(&["check", "--cases", ".", "--", BINARY], "").success());
    let warns_of = |name| warnings.contains(&format!("{name}.in: warning: it is not one `r.c`"));
    assert_eq!(playlists.map(|(name, _)| warns_of(name)), [true, true, false], "{warnings}");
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
        (&["--each", "a", "--", "no-such-command", "{}"], "cannot run no-such-command"),
        (&["--each", "a", "--", BINARY], "needs {}"),
        (&["--each", "a", "a", "--format", "gradescope", "--", "{}"], "one program"),
        (&["--cases", "empty", "--", BINARY], "no cases"),
        (&["--cases", "lone", "--", BINARY], "a.in: it has no .out or .ans"),
        (&["--cases", "lone", "--random", "3", "--", BINARY], "cannot be used with"),
        (&["--timeout", "nan", "--", BINARY], "seconds above 0"),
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
