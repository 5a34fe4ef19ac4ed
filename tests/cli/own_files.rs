//! A program finds and changes its own files as it does by hand, from any one folder.

use predicates::str::contains;

use crate::support::{Folder, has_tool, json_lines};

/// The mark of a submission with these files, on three cases whose answer is `uno`.
fn mark(files: &[(&str, &str)]) -> String {
    let mut folder = Folder::new();
    for case in ["1", "2", "3"] {
        folder = folder.with(format!("own/{case}.in"), case).with(format!("own/{case}.out"), "uno");
    }
    for (name, text) in files {
        folder = folder.with(format!("work/{name}"), text);
    }
    let args = "check work --cases own --compare text --jobs 1 --timeout 60 --format json";
    let result = json_lines(&folder.run(&Vec::from_iter(args.split(' ')), "")).remove(0);
    result["mark"].to_string()
}

/// It runs `code` only in the last case, and hides any error, so a failure is a final 66.7.
fn python(code: &str) -> String {
    format!(
        "import os, zipfile\nfrom pathlib import Path\nHERE = Path(__file__).parent\n\
         try:\n    if input() == '3': {code}\n    else: print('uno')\n\
         except (OSError, ValueError): print('error')\n"
    )
}

#[test]
fn a_script_reads_and_writes_from_its_own_folder_or_from_one_above() {
    if !has_tool("python3") {
        return;
    }
    let words = ("data/words.txt", "uno");
    let from_its_own = [
        "(HERE / 'a').write_text('uno'); open('a')",
        "open('../../a', 'w')",
        "zipfile.ZipFile('a.zip', 'w').write(__file__)",
        "print(open('../data/words.txt').read())",
    ];
    let from_the_top = [
        "open('src/a.txt', 'w'); open(HERE / 'a.txt')",
        "open('logs/a', 'w')",
        "print(open('words.txt').read())",
    ];
    let others = [words, ("logs/.gitkeep", ""), ("words.txt", "uno"), ("src/words.txt", "old")];
    for code in [from_its_own.join("; "), from_the_top.join("; ")] {
        let source = python(&code);
        assert_eq!(mark(&[&[("src/-a.py", &*source)], &others[..]].concat()), "100.0", "{code}");
    }
    let from_both = python("open('../data/words.txt'); print(open('data/words.txt').read())");
    assert_eq!(mark(&[("src/a.py", &from_both), words]), "66.7");
}

#[test]
fn no_case_sees_what_another_has_changed() {
    let source = "import notes\nprint(notes.WORD)\nopen(notes.__file__, 'a').write('; WORD = 2')";
    if has_tool("python3") {
        assert_eq!(mark(&[("src/a.py", source), ("lib/notes.py", "WORD = 'uno'")]), "100.0");
    }
}

#[test]
fn node_and_c_find_their_data_in_their_usual_ways() {
    let node = r#"const fs = require("fs")
fs.copyFileSync("words.txt", __dirname + "/saved")
console.log(fs.readFileSync(__dirname + "/saved", "utf8"))"#;
    let c = |path: &str| {
        format!(
            r#"#include <libgen.h>
#include <stdio.h>
int main(int count, char **args) {{
    char path[999], word[9] = "error";
    sprintf(path, {path});
    FILE *words = fopen(path, "r");
    if (words) fgets(word, 9, words);
    puts(word);
}}"#
        )
    };
    let programs = [
        ("node", "src/-a.js", node),
        ("gcc", "a.c", &c(r#""../words.txt""#)),
        ("gcc", "a.c", &c(r#""%s/words.txt", dirname(args[0])"#)),
    ];
    for (_, name, source) in programs.into_iter().filter(|it| has_tool(it.0)) {
        assert_eq!(mark(&[(name, source), ("words.txt", "uno")]), "100.0", "{source}");
    }
    if has_tool("gcc") {
        assert_eq!(mark(&[("a.c", &c(r#""words.txt""#)), ("output/words.txt", "uno")]), "100.0");
    }
}

#[test]
fn a_reference_may_fail_in_one_folder_but_not_give_two_answers() {
    if !has_tool("python3") {
        return;
    }
    let check = |source: &str| {
        let folder = Folder::new().with("own/1.in", "3").with("key/words.txt", "uno");
        let args = ["check", "--cases", "own", "--reference", "key", "--", "echo", "uno"];
        folder.with("key/src/a.py", source).run(&args, "")
    };
    check("print(open('words.txt').read())").code(0);
    check(&python("print(open('words.txt').read())"))
        .code(2)
        .stderr(contains("depend on the folder"));
}

#[test]
fn a_reference_never_runs_without_its_data() {
    let source = python("print(open('words.txt').read())");
    let folder = Folder::new().with("own/1.in", "3").with("key/week/a.py", source);
    let folder = folder.with("key/week/words.txt", "uno");
    // This one only prints the name of a file that lies beside it.
    let folder = folder.with("uno.py", "print('uno')").with("uno", "");
    let check =
        |key| folder.run(&["check", "--cases", "own", "--reference", key, "--", "echo", "uno"], "");
    check("key/week/a.py").code(2).stderr(contains("without words.txt"));
    if has_tool("python3") {
        check("key").code(0);
        check("uno.py").code(0);
    }
}

#[test]
fn a_module_that_cannot_run_alone_is_no_other_program() {
    let package = [
        ("a.py", "from shop.menu import main\nmain()"),
        ("shop/menu.py", "from . import words\ndef main(): print(words.of(input()))"),
        ("shop/words.py", "def of(case): return 'uno' if case < '3' else 'dos'"),
    ];
    if has_tool("python3") {
        assert_eq!(mark(&package), "66.7");
    }
}

#[test]
fn chance_in_one_passing_case_of_many_is_caught() {
    // Each first run has the seed 0, so this is a coin that always starts with the right side.
    let source = r#"#include <stdio.h>
#include <stdlib.h>
int main(void) { int n; scanf("%d", &n); rand(); puts(n == 9 && atoi(getenv("PYTHONHASHSEED")) ? "b" : "a"); }"#;
    let folder = (0..10).fold(Folder::new().with("a.c", source), |folder, n| {
        folder.with(format!("own/{n}.in"), n.to_string()).with(format!("own/{n}.out"), "a")
    });
    if has_tool("gcc") {
        let ran = folder.run(&["check", "a.c", "--cases", "own"], "");
        assert!(format!("{:?}", ran.get_output()).contains("two answers to `9`"));
    }
}
