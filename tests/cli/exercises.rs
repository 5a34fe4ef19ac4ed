//! Exercises other than the playlist: the teacher's own, and the grid.

use predicates::{prelude::*, str::contains};
use serde_json::Value;

use crate::support::{Folder, has_tool, json_lines};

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

#[test]
fn another_last_line_waits_though_every_case_expects_the_same() {
    let program = "a, b = map(int, input().split())\nprint(a + b)\nprint('Equal: yes')";
    let folder = sums().with("own/a.out", "7\nEqual: no").with("own/b.out", "8\nEqual: no");
    let folder = folder.with("a.py", program);
    for (cost, mark) in [("10", 90), ("0", 100)].into_iter().filter(|_| has_tool("python3")) {
        folder
            .run(&["check", "a.py", "--cases", "own", "--presentation", cost], "")
            .code(1)
            .stdout(contains(format!("Proposed mark: {mark} ")))
            .stdout(contains("it does not print `Equal: no`"));
    }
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
    let options: [&[&str]; 5] = [
        &["--exercise", "other"],
        &["--exercise", "grid", "--cases", "own"],
        &["--exercise", "grid", "--random", "5"],
        &["--exercise", "grid", "--weights", "tie=2"],
        &["--tolerance", "0.1"],
    ];
    for options in options {
        let ran = sums().run(&[&["check"], options, &["--", "true"]].concat(), "");
        ran.code(2).stdout("").stderr(contains("--"));
    }
}
