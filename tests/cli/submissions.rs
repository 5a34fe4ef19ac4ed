//! Finding the program among a submission's files, and building it.

use predicates::{prelude::*, str::contains};

use crate::{
    grade::{WAITS, grade, with_one_case},
    grade_downloads::outcomes,
    support::{Folder, has_tool, is_thorough, utf16},
};

/// Submissions, and the outcome that each must get on one case. They are marked together, because
/// every `grade` takes a while to find its tools.
#[must_use]
pub struct Class {
    folder: Folder,
    wanted: Vec<String>,
}

impl Class {
    pub fn new() -> Class {
        Class { folder: with_one_case(), wanted: Vec::new() }
    }

    /// Adds a submission of these files. `…` in `wanted` stands for any text.
    pub fn with(mut self, files: &[(&str, &[u8])], wanted: &str) -> Class {
        let student = format!("s{:02}", self.wanted.len());
        for (name, content) in files {
            self.folder = self.folder.with(format!("class/{student}/{name}"), content);
        }
        self.wanted.push(format!("{student}: {wanted}"));
        self
    }

    #[track_caller]
    pub fn assert_outcomes(self) {
        // A machine with none of the tools has skipped every submission.
        if self.wanted.is_empty() {
            return;
        }
        grade(&self.folder, &["class", "--cases", "own"]);
        let outcomes = outcomes(&self.folder);
        assert_eq!(outcomes.len(), self.wanted.len(), "{outcomes:?}");
        for (outcome, wanted) in outcomes.iter().zip(&self.wanted) {
            let (start, end) = wanted.split_once('…').unwrap_or((wanted, ""));
            assert!(outcome.starts_with(start) && outcome.contains(end), "{outcome}\nnot {wanted}");
        }
    }
}

const FULL: &str = "marked 100.0";
const NO_BUILD: &str = "build-failed, proposed 0.0";
const WRONG: &str = "needs-review, proposed 0.0";

#[test]
fn python() {
    if !has_tool("python3") {
        return;
    }
    let solution: &[u8] = b"input()\nprint('Waiting for play ...')\n";
    Class::new()
        .with(&[("a.py", &[b"# -*- coding: cp1252 -*-\na\xf1o = 1\n", solution].concat())], FULL)
        .with(
            &[
                ("A.PY", &utf16("print(open('text.txt').read())")),
                ("text.txt", b"Waiting for play ..."),
            ],
            FULL,
        )
        .with(
            &[
                ("src/run.py", b"from src import game"),
                ("src/game.py", solution),
                ("main.py", b"print('Hi')"),
            ],
            FULL,
        )
        .with(&[("game.py", solution), ("test_game.py", b"import game\ndef test_it(): pass")], FULL)
        .with(&[("a.py", b"# coding: latin-1\r%time 1\rprint('Waiting for play ...')\r")], FULL)
        .with(&[("a.py", &[b"# coding: cp850\na\xa4o = 1\n", solution].concat())], FULL)
        .with(&[("a.py", b"import not_installed\n")], &format!("{WRONG}…not_installed"))
        .with(&[("a.py", b"if True\n")], NO_BUILD)
        .with(&[("a.py", b"import b\n"), ("b.py", b"if True:\npass")], NO_BUILD)
        .with(&[("out/a.py", solution), ("out/a.log", b""), ("hello.py", b"print('Hi')")], FULL)
        .assert_outcomes();
}

#[test]
fn notebooks_and_renamed_sources_are_read() {
    if !has_tool("python3") {
        return;
    }
    let notebook = |cells: &[&str]| {
        let cells =
            cells.iter().map(|code| serde_json::json!({"cell_type": "code", "source": [code]}));
        serde_json::json!({"cells": cells.collect::<Vec<_>>()}).to_string().into_bytes()
    };
    let cells = ["!pip install colorama\n%time 1", "print('Waiting for play ...')"];
    Class::new()
        .with(&[("a.ipynb", &notebook(&cells)), ("a.py", b"print('Hello')")], FULL)
        .with(&[("a.py", &notebook(&cells))], FULL)
        .with(&[("a.py.txt", cells.join("\n").as_bytes())], FULL)
        .with(
            &[("a.ipynb", &notebook(&["def main(): pass", "%time main()"]))],
            "a.ipynb gets 0 of 100, and this could not be run: `%time main()` in a.ipynb",
        )
        .with(&[("a.ipynb", &notebook(&["print(1"]))], NO_BUILD)
        .assert_outcomes();
}

#[test]
fn what_was_not_run_may_be_the_program() {
    if !has_tool("gcc") {
        return;
    }
    let (wrong, doubt): ((_, &[u8]), _) = (
        ("a.c", b"int main() { puts(\"Tie\"); }"),
        "needs-review, proposed 0.0: the real program may be one that was not run…",
    );
    let paperwork: [(_, &[u8]); 4] = [
        wrong,
        ("Makefile", b"CC=gcc"),
        ("README.md", b"print(\"Tie\")"),
        ("out.txt", b"The winner is: X"),
    ];
    ["Program.cs", "triqui", "triqui.txt", "final.rar"]
        .into_iter()
        .fold(Class::new(), |class, other| {
            class.with(&[wrong, (other, WAITS.as_bytes())], &format!("{doubt}{other}"))
        })
        .with(
            &[wrong, ("b.c", b"#include <windows.h>\nint main() {}")],
            &format!("{doubt}b.c does not build"),
        )
        .with(&[("a.c", WAITS.as_bytes()), ("Program.cs", b""), ("a.rar", b"")], FULL)
        .with(&paperwork, &format!("{WRONG}: it passes no case"))
        .assert_outcomes();
}

#[test]
fn a_person_can_pick_the_file_and_it_keeps_its_helpers() {
    if !has_tool("gcc") {
        return;
    }
    let folder = with_one_case()
        .with("p/src/new.c", "int main() { f(); }")
        .with("p/src/old.c", "int main() { puts(\"Tie\"); }")
        .with("p/src/f.c", "void f() { puts(\"Waiting for play ...\"); }");
    let check =
        |options: &[&str]| folder.run(&[&["check", "p", "--cases", "own"], options].concat(), "");
    check(&[]).code(2).stderr(contains("src/new.c gets 100 of 100; src/old.c gets 0 of 100"));
    for entry in ["new.c", "src/new.c", "p/src/new.c"] {
        check(&["--entry", entry]).success();
    }
    check(&["--entry", "f.c"])
        .code(2)
        .stderr(contains("`f.c` is none of").and(contains("src/old.c")));
    let folder = folder.with("p/src/old.c", "int main() { puts(\"Hello\"); }");
    folder
        .run(&["check", "p", "--cases", "own"], "")
        .success()
        .stdout(contains("marked is src/new.c."));
}

#[test]
fn java() {
    if !has_tool("javac") {
        return;
    }
    let main = b"package edu.x; // a\xf1o\npublic class Juego { public static void main(String[] a) { Otra.f(); } }";
    let helper = b"package edu.x; class Otra { static void f() { System.out.println(\"Waiting for play ...\"); } }";
    let with_resources = br#"package edu.x; class Otra { static void f() {
        Otra.class.getResource("beside").getPath();
        System.out.println(new java.util.Scanner(Otra.class.getResourceAsStream("/text")).nextLine()); } }"#;
    let test = b"import org.junit.Test; class JuegoTest {}";
    let older = b"public class Juego { public static void main(String[] a) { System.out.println(\"Hi\"); } }";
    Class::new()
        .with(
            &[
                ("java/edu/x/Juego (1).java", main),
                ("java/edu/x/ayuda.java", with_resources),
                ("java/edu/x/beside", b""),
                ("resources/text", b"Waiting for play ..."),
                ("JuegoTest.java", test),
            ],
            FULL,
        )
        .assert_outcomes();
    if is_thorough() {
        let files: [(&str, &[u8]); 3] =
            [("Juego.java", older), ("Juego (1).java", main), ("Otra.java.txt", helper)];
        Class::new().with(&files, FULL).assert_outcomes();
    }
}

#[test]
fn cpp_is_not_damaged_and_may_be_older() {
    if has_tool("g++") {
        let source = "\u{feff}#include <stdio.h> // coding exercise 3\n\
            int main() { char s[9]; gets(s); puts(\"Waiting for play ...\"); }";
        Class::new().with(&[("a.cpp", source.as_bytes())], FULL).assert_outcomes();
    }
}

#[test]
fn c() {
    if !has_tool("gcc") {
        return;
    }
    let waits = WAITS.as_bytes();
    let calls: &[u8] = b"int main() { f(); }";
    let prints: &[u8] = b"void f() { puts(\"Waiting for play ...\"); }";
    Class::new()
        .with(&[("a.c", waits), ("unused.c", b"broken")], FULL)
        .with(&[("a.c", &[b"// Saved with CR\r", waits].concat())], FULL)
        .with(
            &[
                ("a.c", b"#include \"b.h\"\nint main() { f(); }"),
                ("include/b.h", b"void f();"),
                ("b.c", b"void f() { puts(\"Waiting for play ...\"); }"),
            ],
            FULL,
        )
        .with(&[("a.c", calls), ("game.c", prints), ("notes.c", b"broken")], FULL)
        .with(
            &[
                ("v1/a.c", calls),
                ("v1/f.c", b"void f() { puts(\"Tie\"); }"),
                ("v2/a.c", calls),
                ("v2/f.c", prints),
            ],
            "there are several programs, and they differ: v1/a.c gets 0 of 100; v2/a.c gets 100 of 100",
        )
        .with(&[("a.c", b"main() { int *p = 5; f(); }\nf() { puts(\"Waiting for play ...\"); return; }")], FULL)
        .with(&[("a.c", b"int time;\nint main() { time++; puts(\"Waiting for play ...\"); }")], FULL)
        .with(&[("a.c", b"/* int main() */")], "no program: there is no entry point in a.c")
        .assert_outcomes();
}

#[test]
fn how_accents_are_saved_costs_no_mark() {
    if !has_tool("gcc") {
        return;
    }
    let waits_if = |test: &[u8]| {
        [b"int main() { char c = ", test, b") puts(\"Waiting for play ...\"); }\n"].concat()
    };
    let mixed = ["// año\n".as_bytes(), b"// posici\xf3n\n"].concat();
    Class::new()
        .with(&[("a.c", &[&mixed, WAITS.as_bytes()].concat())], FULL)
        .with(&[("a.c", &waits_if(b"0; int a\xf1o = 1; if (a\xf1o"))], FULL)
        .with(
            &[
                ("a.c", "#include \"lógica.h\"\nint main() { f(); }".as_bytes()),
                ("lo\u{301}gica.h", WAITS.replace("main", "f").as_bytes()),
            ],
            FULL,
        )
        // In UTF-8 this character would not fit in a `char`.
        .with(&[("a.c", &waits_if(b"'\xb7'; if (c == '\xb7'"))], FULL)
        .assert_outcomes();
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
