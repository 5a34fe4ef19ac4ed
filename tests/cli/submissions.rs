//! Finding the entry point, and building it.

use predicates::str::contains;

use crate::{
    grade::{WAITS, grade, with_one_case},
    grade_downloads::outcomes,
    support::{BINARY, finish, has_tool, utf16},
};

/// Marks one submission of these files, on one case.
#[track_caller]
fn assert_outcome(files: &[(&str, &[u8])], wanted: &str) {
    let folder = files.iter().fold(with_one_case(), |folder, (name, content)| {
        folder.with(format!("class/a/{name}"), content)
    });
    grade(&folder, &["class", "--cases", "own"]);
    assert_eq!(outcomes(&folder), [format!("a: {wanted}")]);
}

const FULL: &str = "marked 100.0";

#[test]
fn python() {
    if !has_tool("python3") {
        return;
    }
    let solution: &[u8] = b"input()\nprint('Waiting for play ...')\n";
    assert_outcome(
        &[("a.py", &[b"# -*- coding: cp1252 -*-\na\xf1o = 1\n", solution].concat())],
        FULL,
    );
    assert_outcome(
        &[
            ("A.PY", &utf16("print(open('text.txt').read())")),
            ("text.txt", b"Waiting for play ..."),
        ],
        FULL,
    );
    assert_outcome(
        &[
            ("src/run.py", b"from src import game"),
            ("src/game.py", solution),
            ("main.py", b"print('Hi')"),
        ],
        FULL,
    );
    assert_outcome(
        &[("game.py", solution), ("test_game.py", b"import game\ndef test_it(): pass")],
        FULL,
    );
    assert_outcome(
        &[("main.py", solution), ("old.py", solution)],
        "several programs: main.py, old.py",
    );
    assert_outcome(&[("a.py", b"if True\n")], "build-failed 0.0");
}

#[test]
fn what_triqui_itself_keeps_from_working_needs_review() {
    if !has_tool("python3") {
        return;
    }
    let package = "it is a Python package: mark it with `triqui check -- python3 -m PACKAGE`";
    assert_outcome(&[("p/__main__.py", b"from . import game"), ("p/game.py", b"input()")], package);
    let needs_library: (_, &[u8]) = ("a.py", b"import not_installed");
    assert_outcome(&[needs_library], "marked 0.0");
    assert_outcome(
        &[needs_library, ("env/pyvenv.cfg", b"")],
        "it needs a library that was handed in with it, and those are not unpacked",
    );
    assert_outcome(
        &[("out/a.py", b"input()")],
        "no program in a known language among out/ (a folder that tools make)",
    );
}

#[test]
fn java() {
    if !has_tool("javac") {
        return;
    }
    let main = b"package edu.x; // a\xf1o\npublic class Juego { public static void main(String[] a) { Otra.f(); } }";
    let helper = b"package edu.x; class Otra { static void f() { System.out.println(\"Waiting for play ...\"); } }";
    let test = b"import org.junit.Test; class JuegoTest {}";
    assert_outcome(
        &[("Juego (1).java", main), ("ayuda.java", helper), ("JuegoTest.java", test)],
        FULL,
    );
}

#[test]
fn c() {
    if !has_tool("gcc") {
        return;
    }
    let waits = WAITS.as_bytes();
    assert_outcome(&[("a.c", waits), ("unused.c", b"broken")], FULL);
    assert_outcome(
        &[
            ("a.c", b"#include \"b.h\"\nint main() { f(); }"),
            ("include/b.h", b"void f();"),
            ("b.c", b"void f() { puts(\"Waiting for play ...\"); }"),
        ],
        FULL,
    );
    assert_outcome(
        &[("v1/a.c", waits), ("v2/a.c", b"int main() {}")],
        "several programs: v1/a.c, v2/a.c",
    );
    assert_outcome(&[("a.c", b"/* int main() */")], "no program: there is no entry point in a.c");
}

#[test]
fn a_linkers_message_has_no_path_and_no_random_name() {
    if has_tool("gcc") {
        let folder = with_one_case().with("a.c", "void f(void); int main() { f(); }");
        let [first, again] =
            [(); 2].map(|()| crate::support::stdout(&folder.run(&["check", "a.c"], "").code(1)));
        assert!(
            first == again && first.contains("could not be built") && !first.contains('/'),
            "{first}"
        );
    }
}

#[test]
fn the_teachers_trouble_is_nobodys_zero() {
    let folder = with_one_case().with("class/a.c", WAITS).with("class/b.py", "print(input())");
    let mut without_tools = folder.command(BINARY, &["grade", "class", "--out", "marks"]);
    without_tools.env("PATH", folder.path("none"));
    finish(without_tools, "").code(1);
    assert_eq!(outcomes(&folder)[0], "a: C needs `gcc`, which is not installed or does not work");
    if has_tool("python3") {
        folder
            .run(&["check", "class/b.py", "--timeout", "0.0001"], "")
            .code(2)
            .stderr(contains("a known-good Python program fails"));
    }
}
