//! Exercises other than the playlist: the teacher's own, and the grid.

use predicates::{prelude::*, str::contains};
use serde_json::Value;

use crate::support::{Folder, has_tool, json_lines};

const SUM: &str = "print(sum(map(int, input().split())))";
const GRID: &str = "g = input()\nlines = '012 345 678 036 147 258 048 246'.split()\n\
    won = [g[int(l[0])] for l in lines if len({g[int(c)] for c in l}) == 1]\nprint(*won[:1] or [0])";

fn sums() -> Folder {
    Folder::new().with("own/a.in", "3 4").with("own/b.in", "8 0").with("sum.py", SUM)
}

fn earned(folder: &Folder, args: &[&str]) -> Value {
    let result = &json_lines(&folder.run(&[&["check", "--format", "json"], args].concat(), ""))[0];
    result[if result["mark"].is_null() { "proposed_mark" } else { "mark" }].clone()
}

#[test]
fn a_reference_answers_each_input_that_has_no_answer() {
    if !has_tool("python3") {
        return;
    }
    let folder = sums().with("own/a.out", "7\r\n").with("bare/1.txt", "1 1").with("bare/2", "2 0");
    let folder = folder.with("first.py", "print(input().split()[0])");
    for cases in ["own", "bare"] {
        let args = ["--cases", cases, "--reference", "sum.py", "first.py"];
        assert_eq!(earned(&folder, &args), 50.0);
    }
    folder.run(&["check", "--cases", "own", "sum.py"], "").code(2).stderr(contains("--reference"));
}

#[test]
fn a_reference_that_cannot_be_trusted_is_an_error() {
    if !has_tool("python3") {
        return;
    }
    let references = [
        ("print(7", "it does not build"),
        (
            "a, b = map(int, input().split()); print(7 + 0 // b)",
            "case `b` it ends with exit status 1",
        ),
        (
            "print(8)",
            "a.out: r.py prints something else. The first word that differs should be `7`",
        ),
        ("import os; print(os.urandom(9))", "it gave two answers"),
        ("def add(a, b): return a + b", "it prints nothing"),
    ];
    for (source, problem) in references {
        let folder = sums().with("own/a.out", "7").with("r.py", source);
        let ran = folder.run(&["check", "--cases", "own", "--reference", "r.py", "sum.py"], "");
        ran.code(2).stdout("").stderr(contains(problem));
    }
}

#[test]
fn numbers_may_differ_by_the_tolerance() {
    if !has_tool("python3") {
        return;
    }
    let folder = sums().with("own/a.out", "7.005").with("own/b.out", "8.1");
    assert_eq!(earned(&folder, &["--cases", "own", "sum.py"]), 0.0);
    assert_eq!(earned(&folder, &["--cases", "own", "sum.py", "--tolerance", "0.001"]), 50.0);
}

#[test]
fn the_grid_exercise_catches_a_missed_line_and_a_winner_told_twice() {
    if !has_tool("python3") {
        return;
    }
    let folder = Folder::new()
        .with("right.py", GRID)
        .with("line.py", GRID.replace(" 246", ""))
        .with("twice.py", GRID.replace("[:1]", ""));
    folder.run(&["cases", "--exercise", "grid", "grids"], "").success();
    assert_eq!(earned(&folder, &["--cases", "grids", "right.py"]), 100.0);
    let ran = folder.run(&["check", "--exercise", "grid", "line.py"], "");
    ran.code(1).stdout(contains("anti-diagonal").and(contains("move").not()));
    folder
        .run(&["check", "--exercise", "grid", "twice.py"], "")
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
