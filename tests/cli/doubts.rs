//! Failures that are not plainly the program's get no mark.

use std::{env, fs, os::unix::fs::PermissionsExt, thread};

use serde_json::Value;

use crate::{
    grade::{RIGHT, WAITS, with_one_case},
    grade_downloads::outcomes,
    submissions::Class,
    support::{BINARY, Folder, finish, has_tool, json_lines, stdout},
};

const MISSING: &str = "it needs something missing or different here: …";

/// The report on this C program. With `--cases own`, the suite is one unfinished game.
fn checked(source: &str, options: &[&str]) -> Value {
    let args = [&["check", "a.c", "--format", "json"], options].concat();
    json_lines(&with_one_case().with("a.c", source).run(&args, "")).remove(0)
}

#[track_caller]
fn assert_review(report: &Value, reason: &str) {
    let said = report["reason"].as_str().unwrap_or_default();
    assert!(report["mark"].is_null() && said.contains(reason), "{} {said}", report["mark"]);
}

#[test]
fn what_this_machine_lacks_is_named() {
    let programs = [
        ("python3", "a.py", "import not_installed", "not_installed"),
        ("python3", "p/__main__.py", "from . import game", "attempted relative import"),
        ("node", "a.js", "require('prompt-sync')", "prompt-sync"),
        ("gcc", "a.c", "int main() { return añadir(); }", "añadir"),
        ("gcc", "a.c", "#include <windows.h>\nint main() {}", "windows.h"),
        ("gcc", "a.c", "int main() { int a; scanf_s(\"%d\", &a); }", "scanf_s"),
        ("g++", "a.cpp", "int main() { return getch(); }", "getch"),
        (
            "javac",
            "A.java",
            "import org.x.Y;\nclass A { public static void main(String[] a) {} }",
            "org.x",
        ),
    ];
    let mut class = Class::new();
    for (_, file, source, name) in programs.into_iter().filter(|(tool, ..)| has_tool(tool)) {
        class = class.with(&[(file, source.as_bytes())], &format!("{MISSING}{name}"));
    }
    class.assert_outcomes();
}

#[test]
fn a_students_own_slip_still_fails_the_build() {
    let programs = [
        ("gcc", "a.c", "int main() { return 0 }"),
        ("gcc", "a.c", "int winner() {}\nint main() { return winer(); }"),
        ("g++", "a.cpp", "int main() { return board; }"),
        ("g++", "a.cpp", "int main() { return later(); }\nint later() { return 0; }"),
        (
            "javac",
            "A.java",
            "class A { public static void main(String[] a) { system.out.println(); } }",
        ),
    ];
    let mut class = Class::new();
    for (_, file, source) in programs.into_iter().filter(|(tool, ..)| has_tool(tool)) {
        class = class.with(&[(file, source.as_bytes())], "build-failed 0.0");
    }
    class.assert_outcomes();
}

#[test]
fn a_module_that_only_one_playlist_needs_is_missing_too() {
    if has_tool("python3") {
        let source = "if input() == '1.1': import not_installed\nprint('Waiting for play ...')";
        let folder =
            with_one_case().with("own/b.in", "*\n").with("own/b.out", "Waiting for play ...\n");
        let ran = folder
            .with("a.py", source)
            .run(&["check", "a.py", "--cases", "own", "--format", "json"], "");
        assert_review(&json_lines(&ran.code(2))[0], "not_installed");
    }
}

#[test]
fn chance_gets_no_mark() {
    if has_tool("gcc") {
        // The first player changes with each run, and so for certain.
        let toss = "#include <stdio.h>\nint toss(void) { FILE *f = fopen(COUNT, \"a\"); fputc(0, f); return ftell(f) % 3; }\n\
            #define FIRST (toss() ? 'X' : 'O')\n";
        let counter = Folder::new();
        let source = toss.replace("COUNT", &format!("{:?}", counter.path("count"))) + RIGHT;
        assert_review(&checked(&source, &["--no-confine"]), "it gave two answers to the playlist");
    }
}

#[test]
fn chance_from_the_clock_shows_even_if_one_second_is_lucky() {
    if has_tool("gcc") {
        let source = WAITS.replace("puts(", "puts(time(0) % 3 == 0 ? \"Tie\" : ");
        assert_review(&checked(&source, &["--cases", "own"]), "it gave two answers");
    }
}

#[test]
fn words_of_its_own_are_shown_but_a_wrong_message_is_marked() {
    if !has_tool("gcc") {
        return;
    }
    let reworded = RIGHT.replace("The winner is: %c", "Gana el jugador %c");
    assert_review(&checked(&reworded, &[]), "`Gana el jugador X` for `The winner is: X`");
    let prompting = RIGHT.replace("int marks =", "printf(\"Move: \"); int marks =");
    assert_eq!(
        checked(&prompting.replace("Waiting for play ...", ""), &["--lenient"])["mark"],
        83.3
    );
    assert_eq!(checked(&RIGHT.replace("\"Tie\"", "\"The winner is: None\""), &[])["mark"], 83.3);
    assert_eq!(checked(WAITS, &[])["mark"], 16.7);
}

#[test]
fn slow_needs_review_and_stuck_does_not() {
    if !has_tool("gcc") {
        return;
    }
    let slow = RIGHT.replace("int marks =", "usleep(1200000); int marks =");
    let stuck = RIGHT.replace("int marks =", "pause(); int marks =");
    let lingering = WAITS.replace("; }", "; pause(); }");
    // The known-good program needs a whole second on a busy machine, so these wait side by side.
    let (core, own) = (&["--timeout", "1"][..], &["--timeout", "1", "--cases", "own"][..]);
    let [slow, slow_on_own, lingering, stuck] = thread::scope(|scope| {
        [(&slow, core), (&slow, own), (&lingering, own), (&stuck, core)]
            .map(|(source, options)| scope.spawn(move || checked(source, options)))
            .map(|check| check.join().unwrap())
    });
    assert_review(&slow, "takes over 1 s (see --timeout): for `");
    assert_review(&slow_on_own, "takes over 1 s");
    assert_review(&lingering, "it answers `1.1 *` rightly, but then does not end");
    assert_eq!(stuck["mark"], 0.0);
    assert!(stuck["reason"].as_str().unwrap().contains("over 1 s"), "{stuck}");
}

#[test]
fn a_right_answer_that_is_followed_or_misplaced_needs_review() {
    if has_tool("gcc") {
        let options = ["--cases", "own", "--timeout", "60"];
        let flood = WAITS.replace("; }", "; for (;;) puts(\"Again?\"); }");
        assert_review(&checked(&flood, &options), "rightly, but then prints over 1 MiB");
        let misplaced = WAITS.replace("puts(", "fprintf(stderr, ");
        assert_review(&checked(&misplaced, &options), "rightly, but on standard error");
    }
}

/// What a right program gets when `gcc` first runs this script.
fn outcome_with_gcc(script: &str) -> String {
    let folder = with_one_case().with("class/a.c", WAITS);
    let real = stdout(&finish(folder.command("sh", &["-c", "command -v gcc"]), ""));
    let script = script.replace("FLAG", folder.path("flag").to_str().unwrap());
    let folder =
        folder.with("bin/gcc", format!("#!/bin/sh\n{script}\nexec {} \"$@\"\n", real.trim()));
    fs::set_permissions(folder.path("bin/gcc"), PermissionsExt::from_mode(0o755)).unwrap();
    let mut grade = folder
        .command(BINARY, &["grade", "class", "--out", "marks", "--cases", "own", "--no-confine"]);
    grade.env("PATH", format!("{}:{}", folder.path("bin").display(), env::var("PATH").unwrap()));
    finish(grade, "");
    outcomes(&folder).concat()
}

#[test]
fn a_shortage_is_nobodys_zero() {
    if !has_tool("gcc") {
        return;
    }
    let full = "echo 'a.c:2:1: fatal error: error writing' >&2; exit 1";
    let killed = "echo 'gcc: fatal error: Killed signal terminated program cc1' >&2; exit 1";
    let shortages = [
        (format!("case $* in *a.c*) mkdir FLAG && {{ {full}; }};; esac"), "a: marked 100"),
        (format!("case $* in *.c\\ *) {full};; esac"), "a: a known-good C program fails here"),
        (
            format!("case $* in *a.c*) {killed};; esac"),
            "a: the build ended with status 1: gcc: fatal",
        ),
    ];
    for (script, wanted) in shortages {
        let outcome = outcome_with_gcc(&script);
        assert!(outcome.starts_with(wanted), "{outcome}");
    }
}

#[test]
fn a_run_that_dies_once_is_made_again() {
    if has_tool("gcc") {
        let folder = Folder::new();
        let dies_once = format!("if (!mkdir({:?}, 0700)) raise(9); puts", folder.path("once"));
        let report =
            checked(&WAITS.replace("puts", &dies_once), &["--cases", "own", "--no-confine"]);
        assert_eq!(report["mark"], 100.0);
    }
}

#[test]
fn the_teachers_trouble_is_nobodys_zero() {
    let folder = with_one_case()
        .with("class/a.c", WAITS)
        .with("b.js", "console.log('Waiting for play ...')");
    let mut without_tools = folder.command(BINARY, &["grade", "class", "--out", "marks"]);
    without_tools.env("PATH", folder.path("none"));
    finish(without_tools, "").code(1);
    assert_eq!(outcomes(&folder)[0], "a: C needs `gcc`, which is not installed or does not work");
    if cfg!(target_os = "linux") && has_tool("node") {
        let args = ["check", "b.js", "--memory", "32M", "--timeout", "1", "--format", "json"];
        let ran = folder.run(&args, "").code(2);
        assert_review(&json_lines(&ran)[0], "a known-good JavaScript program fails");
    }
}
