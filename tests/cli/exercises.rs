//! Exercises other than the playlist: the teacher's own, and the grid.

use predicates::{prelude::*, str::contains};
use serde_json::Value;

use crate::support::{Folder, has_tool, json_lines, stderr, stdout};

const GRID: &str = r#"#include <stdio.h>
int main(void) {
    char g[10], winner = '0';
    scanf("%9s", g);
    for (const char *l = "012345678036147258048246"; *l; l += 3)
        if (g[l[0] - '0'] == g[l[1] - '0'] && g[l[1] - '0'] == g[l[2] - '0']) winner = g[*l - '0'];
    printf("%c\n", winner);
}"#;

/// A program that reads `a` and `b`, and prints this expression.
fn printing(expression: &str) -> String {
    let main = format!(r#"int a, b; scanf("%d %d", &a, &b); printf("%d\n", {expression});"#);
    format!("#include <stdio.h>\n#include <stdlib.h>\n#include <time.h>\nint main() {{ {main} }}")
}

fn sums() -> Folder {
    Folder::new().with("own/a.in", "3 4").with("own/b.in", "8 0").with("sum.c", printing("a + b"))
}

fn earned(folder: &Folder, args: &[&str]) -> Value {
    let result = &json_lines(&folder.run(&[&["check", "--format", "json"], args].concat(), ""))[0];
    result[if result["mark"].is_null() { "proposed_mark" } else { "mark" }].clone()
}

const SUM: &str = "a, b = map(int, input().split())\n";

/// Three cases, and a fourth that is hidden.
fn with_a_hidden_case() -> Folder {
    let folder = sums().with("own/a.out", "7").with("own/b.out", "8");
    let folder = folder.with("own/c.in", "1 1").with("own/c.out", "2");
    folder.with("own/Secret/big-424.in", "4242 1").with("own/Secret/big-424.out", "4243")
}

#[test]
fn with_no_comparison_a_class_is_asked_about_once() {
    if !has_tool("python3") {
        return;
    }
    let folder = with_a_hidden_case()
        .with("class/exact.py", format!("{SUM}print(a + b)"))
        .with("class/spaced.py", format!("{SUM}print('', a + b)"))
        .with("class/worded.py", format!("{SUM}print('Sum:', a + b)"));
    let grade = ["grade", "class", "--cases", "own", "--out", "out"];
    let summary = stdout(&folder.run(&grade, "").code(1));
    for text in [summary, folder.read("out/report.html")] {
        assert_eq!(text.matches("what counts as the answer: 2 students").count(), 1, "{text}");
        assert!(text.contains("--compare values") && text.contains("For example, worded"));
    }
    assert!(folder.read("out/feedback/worded.txt").starts_with("Proposed mark: 90 "));
    let summary = stdout(&folder.run(&[&grade[..], &["--compare", "values"]].concat(), "").code(0));
    assert!(summary.contains("was waiting, now 100 of 100"), "{summary}");
    assert!(!folder.read("out/feedback/worded.txt").contains("Presentation"));
}

#[test]
fn a_commands_marks_are_final_and_its_default_is_text() {
    let folder = sums().with("own/a.out", "7").with("own/b.out", "7");
    let mark = |options: &[&str], said| {
        earned(&folder, &[&["--cases", "own"], options, &["--", "echo", said]].concat())
    };
    assert_eq!(mark(&[], "7  "), 100.0);
    assert_eq!(mark(&[], "Sum: 7"), 0.0);
    assert_eq!(mark(&["--compare", "values"], "Sum: 7"), 100.0);
    assert_eq!(mark(&["--compare", "values", "--presentation", "5"], "Sum: 7"), 95.0);
    assert_eq!(mark(&["--compare", "values"], "3 + 4 = 7"), 0.0);
    let ran = folder.run(&["check", "--cases", "own", "--lenient", "--", "true"], "");
    ran.code(2).stderr(contains("--compare"));
}

#[test]
fn a_student_learns_nothing_of_a_hidden_case_but_that_it_failed() {
    if !has_tool("python3") {
        return;
    }
    let on_the_hidden_case = [
        ("wrong", "print(a)"),
        ("crash", "raise ValueError(a)"),
        ("status", "exit(a // 100 - 1)"),
        ("echo", "print(a, a + b)"),
        ("worded", "print(f'Sum {a}:', a + b)"),
        ("chance", "import random; print(a, random.random())"),
    ];
    let mut folder = with_a_hidden_case();
    for (name, statement) in on_the_hidden_case {
        let program = format!("{SUM}if a < 99: print(a + b)\nelse: {statement}");
        folder = folder.with(format!("class/{name}.py"), program);
    }
    folder.run(&["grade", "class", "--cases", "own", "--out", "out"], "").code(1);
    for (name, _) in on_the_hidden_case {
        let check =
            ["check", "--cases", "own", "--format", "gradescope", &format!("class/{name}.py")];
        let ran = folder.run(&check, "");
        let told = folder.read(format!("out/feedback/{name}.txt")) + &stdout(&ran) + &stderr(&ran);
        assert!(!told.contains("424") && !told.contains("41"), "{told}");
    }
    assert!(folder.read("out/feedback/wrong.txt").contains("The program fails 1 hidden case."));
    assert!(folder.read("out/report.html").contains("should be `4243`, not `4242`"));
}

#[test]
fn the_exercises_file_holds_its_settings_and_an_option_wins() {
    let settings = "compare = 'values'\nmax = 5\n[weights]\nsecret = 2\nc = 0";
    let folder = with_a_hidden_case().with("own/exercise.toml", settings);
    let mark = |options: &[&str]| {
        earned(&folder, &[&["--cases", "own"], options, &["--", "echo", "= 4243"]].concat())
    };
    assert_eq!(mark(&[]), 2.5);
    assert_eq!(mark(&["--max", "8", "--weights", "Secret=6"]), 6.0);
    assert_eq!(mark(&["--compare", "text"]), 0.0);
    let faults = [
        ("tolerence = 0.1", "exercise.toml:1:1: unknown field `tolerence`"),
        ("compare = 'loose'", "exercise.toml:1:11: "),
        ("timeout = -1", "`timeout`: expected a number from"),
        ("[weights]\nd = 2", "names `d`, but the cases are"),
        ("[exit_status]\nd = 2", "`d` under [exit_status] is no case"),
    ];
    for (settings, problem) in faults {
        let folder = with_a_hidden_case().with("own/exercise.toml", settings);
        folder
            .run(&["check", "--cases", "own", "--", "true"], "")
            .code(2)
            .stderr(contains(problem));
    }
}

#[test]
fn students_get_the_public_cases_and_the_same_mark_with_no_reference() {
    if !has_tool("python3") {
        return;
    }
    let settings =
        "reference = 'a.py'\ncompare = 'words'\npresentation = 5\n[weights]\nhidden = 2\na = 3";
    let program = format!("{SUM}print(a + b)\nexit(b)");
    let folder = sums().with("own/hidden/c.in", "4242 0").with("own/a.py", &program);
    let folder = folder.with("own/exercise.toml", settings).with("mine.py", program);
    folder
        .run(&["cases", "--cases", "own", "flat"], "")
        .success()
        .stderr(contains("left out 1 hidden"));
    assert_eq!(
        folder.read("flat/exercise.toml"),
        "compare = \"words\"\npresentation = 5.0\n\n[weights]\na = 3.0\n\n[exit_status]\na = 4\n"
    );
    assert_eq!(std::fs::read_dir(folder.path("flat")).unwrap().count(), 5);
    for cases in ["own", "flat"] {
        assert_eq!(earned(&folder, &["--cases", cases, "mine.py"]), 100.0);
    }
    for layout in ["vpl", "icpc"] {
        folder.run(&["cases", "--cases", "own", "--layout", layout, layout], "").success();
    }
    let vpl = "case=a\ninput=3 4\noutput=\"7\"\ncase=b\ninput=8 0\noutput=\"8\"\n";
    assert_eq!(folder.read("vpl/vpl_evaluate.cases"), vpl);
    assert_eq!(folder.read("icpc/data/sample/a.ans"), "7\n");
    assert_eq!(folder.read("icpc/data/secret/hidden-c.ans"), "4242\n");
}

#[test]
fn a_reference_answers_each_input_that_has_no_answer() {
    if !has_tool("gcc") {
        return;
    }
    let folder = sums().with("own/a.out", "7\r\n").with("bare/1.txt", "1 1").with("bare/2", "2 0");
    let folder = folder.with("first.c", printing("a"));
    for cases in ["own", "bare"] {
        let args = ["--cases", cases, "--reference", "sum.c", "first.c"];
        assert_eq!(earned(&folder, &args), 50.0);
    }
    let command = ["--cases", "bare", "--reference", "sum.c", "--no-confine", "--", "echo", "2"];
    assert_eq!(earned(&folder, &command), 100.0);
    folder.run(&["check", "--cases", "own", "sum.c"], "").code(2).stderr(contains("--reference"));
}

#[test]
fn a_reference_that_cannot_be_trusted_is_an_error() {
    if !has_tool("gcc") {
        return;
    }
    let references = [
        (printing("a +"), "it does not build"),
        (printing("b ? 7 : (exit(3), 0)"), "case `b` it ends with exit status 3"),
        (
            printing("8"),
            "a.out: r.c prints something else. The first word that differs should be `7`",
        ),
        (printing("(int) time(0)"), "it gave two answers"),
        (printing("(exit(0), 0)"), "it prints nothing"),
    ];
    for (source, problem) in references {
        let folder = sums().with("own/a.out", "7").with("r.c", source);
        let ran = folder.run(&["check", "--cases", "own", "--reference", "r.c", "sum.c"], "");
        ran.code(2).stdout("").stderr(contains(problem));
    }
}

#[test]
fn numbers_may_differ_by_the_tolerance() {
    if !has_tool("gcc") {
        return;
    }
    let folder = sums().with("own/a.out", "7.005").with("own/b.out", "8.1");
    assert_eq!(earned(&folder, &["--cases", "own", "sum.c"]), 0.0);
    assert_eq!(earned(&folder, &["--cases", "own", "sum.c", "--tolerance", "0.001"]), 50.0);
}

#[test]
fn the_grid_exercise_catches_a_missed_line_and_a_winner_told_twice() {
    if !has_tool("gcc") {
        return;
    }
    let folder = Folder::new().with("right.c", GRID).with("line.c", GRID.replace("246", "")).with(
        "twice.c",
        GRID.replace("winner = g", "winner != '0' && putchar(winner), winner = g"),
    );
    folder.run(&["cases", "--exercise", "grid", "grids"], "").success();
    assert_eq!(earned(&folder, &["--cases", "grids", "right.c"]), 100.0);
    let ran = folder.run(&["check", "--exercise", "grid", "line.c"], "");
    ran.code(1).stdout(contains("anti-diagonal").and(contains("move").not()));
    folder
        .run(&["check", "--exercise", "grid", "twice.c"], "")
        .code(1)
        .stdout(contains("wins-twice"));
}

#[test]
fn a_playlist_that_is_unlike_the_others_is_named() {
    let waits = "Waiting for play ...";
    let with = |input| {
        let good = Folder::new().with("own/a.in", "1.1\n*").with("own/a.out", waits);
        good.with("own/b.in", input).with("own/b.out", waits)
    };
    let check = |folder: &Folder, options: &[&str]| {
        folder.run(&[&["check", "--cases", "own"], options, &["--", "echo", waits]].concat(), "")
    };
    let slips = [
        ("1.1\n1.1\n*", "prints `Failed movement of O", "other"),
        ("1.4\n*", "refuses the playlist", "other"),
        ("1.1 2.2 *", "it is not one `r.c` a line", "playlist"),
    ];
    for (input, problem, exercise) in slips {
        check(&with(input), &[]).code(2).stderr(contains("b.in: ").and(contains(problem)));
        check(&with(input), &["--exercise", exercise]).code(0);
    }
}

#[test]
fn an_option_that_the_exercise_cannot_use_is_refused() {
    let options: [&[&str]; 6] = [
        &["--exercise", "other"],
        &["--exercise", "grid", "--cases", "own"],
        &["--exercise", "grid", "--random", "5"],
        &["--exercise", "grid", "--weights", "tie=2"],
        &["--tolerance", "0.1"],
        &["--compare", "values"],
    ];
    for options in options {
        let ran = sums().run(&[&["check"], options, &["--", "true"]].concat(), "");
        ran.code(2).stdout("").stderr(contains("--"));
    }
}
