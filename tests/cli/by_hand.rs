//! triqui compares the bytes that `python3 main.py < case.in` prints, and likewise in each language.

use std::{
    fs,
    path::{Path, PathBuf},
};

use predicates::str::contains;
use serde_json::Value;
use walkdir::WalkDir;

use crate::support::{BINARY, Folder, finish, fixture, has_tool, is_thorough, json_lines, stdout};

/// The tool, and the shell commands that build and run `$0` in its folder, for each extension.
const BY_HAND: [(&str, &str, &str, &str); 5] = [
    ("py", "python3", "true", "python3 $0"),
    ("js", "node", "true", "node $0"),
    ("c", "gcc", "gcc -w *.c -o ../program -lm", "../program"),
    ("cpp", "g++", "g++ -w *.cpp -o ../program", "../program"),
    (
        "java",
        "javac",
        "javac -encoding UTF-8 -d .. *.java",
        "cd .. && java $(find * -name ${0%.java}.class | cut -d. -f1)",
    ),
];

/// The result of `entry`, which is in the folder `work`, on cases with an answer that it cannot give.
fn failures(folder: &Folder, entry: &str) -> Vec<Value> {
    let options =
        "check work --cases own --exercise other --compare text --timeout 60 --format json";
    let args = [Vec::from_iter(options.split(' ')), vec!["--entry", entry]].concat();
    let result = json_lines(&folder.run(&args, "")).remove(0);
    result["mistakes"].as_array().unwrap().clone()
}

/// There may be up to three `inputs`, as that is how many failures a report has.
fn assert_prints_as_by_hand(mut folder: Folder, entry: &str, inputs: &[&str]) {
    let extension = entry.rsplit('.').next().unwrap();
    let (_, tool, build, run) = BY_HAND.into_iter().find(|row| row.0 == extension).unwrap();
    if !has_tool(tool) {
        return;
    }
    for (index, input) in inputs.iter().enumerate() {
        folder =
            folder.with(format!("own/{index}.in"), input).with(format!("own/{index}.out"), "never");
    }
    let failures = failures(&folder, entry);
    let shell = |command: &str| {
        let mut shell = folder.command("sh", &["-c", &format!("cd work && {command}"), entry]);
        shell.env("LC_ALL", "C.UTF-8");
        finish(shell, "")
    };
    if !shell(build).get_output().status.success() {
        return assert!(failures.is_empty(), "{entry} builds only under triqui");
    }
    for (index, input) in inputs.iter().enumerate() {
        let by_hand = stdout(&shell(&format!("({run}) < ../own/{index}.in")));
        let failure = failures.iter().find(|failure| failure["playlist"] == *input);
        let seen = failure.unwrap_or_else(|| panic!("{entry} on {input:?}: {failures:?}"));
        assert_eq!(
            seen["got"].as_str().unwrap().trim_end_matches('\n'),
            by_hand.trim_end_matches('\n'),
            "{entry}"
        );
    }
}

fn assert_all_print_as_by_hand(programs: &[(&str, &str)], inputs: &[&str]) {
    for (name, source) in programs {
        assert_prints_as_by_hand(Folder::new().with(format!("work/{name}"), source), name, inputs);
    }
}

#[test]
fn the_input_is_the_teachers_file() {
    let python = r#"import mmap, os, stat, sys
print(stat.S_ISREG(os.fstat(0).st_mode), os.read(0, 1 << 20)[-30:], sys.stdin.seekable())
sys.stdin.seek(0)
print(len(sys.stdin.read()), len(open("/dev/stdin").read()), mmap.mmap(0, 0, access=mmap.ACCESS_READ)[:2])
try: os.write(0, b"x")
except OSError as error: print(error)"#;
    let c = r#"#include <stdio.h>
int main(void) { fseek(stdin, 0, SEEK_END); printf("%ld\n", ftell(stdin)); }"#;
    let node =
        "console.log(JSON.stringify(require('fs').readFileSync('/dev/stdin', 'utf8').slice(-30)))";
    let inputs = ["a  \n\n\tno end ", &"long\n".repeat(50_000)];
    assert_all_print_as_by_hand(&[("a.py", python), ("a.c", c), ("a.js", node)], &inputs);
}

#[test]
fn a_program_has_what_it_would_have_by_hand() {
    let python = r#"import getpass, mimetypes, sys
print(input(), sys.argv, bool(getpass.getuser()), mimetypes.guess_type("a.pdf"))
print(len(open("a.py").read()))"#;
    let java = r#"public class A { public static void main(String[] a) {
    System.out.println("año " + new java.util.Scanner(System.in).nextLine()); } }"#;
    let mut programs = vec![("a.py", python)];
    programs.extend(is_thorough().then_some(("A.java", java)));
    assert_all_print_as_by_hand(&programs, &["/bin/bash /usr/lib/é\n"]);
}

#[test]
fn a_students_module_hides_none_of_pythons() {
    let folder = Folder::new()
        .with(
            "work/main.py",
            "import re, enum, random\nfrom game.types import N\nprint(N, random.randint(1, 1))",
        )
        .with("work/game/types.py", "N = 7")
        .with("work/old/random.py", "");
    assert_prints_as_by_hand(folder, "main.py", &["\n"]);
}

/// Each program in a folder of the fixtures, as its files.
fn programs_in(folder: &str) -> Vec<Vec<PathBuf>> {
    let files_in = |path: &Path| {
        let paths =
            WalkDir::new(path).sort_by_file_name().into_iter().map(|it| it.unwrap().into_path());
        paths.filter(|path| path.is_file()).collect()
    };
    fs::read_dir(fixture(folder)).unwrap().map(|entry| files_in(&entry.unwrap().path())).collect()
}

#[test]
fn every_fixture_prints_what_it_prints_by_hand() {
    let games = ["1.1\n2.1\n1.2\n2.2\n1.3\n*\n", "1.1\n1.1\n*\n"];
    let mut folders = vec![("mean/class", &["3 4\n", "-7 2"]), ("submissions", &games)];
    folders.extend(is_thorough().then_some(("class", &games)));
    for (name, inputs) in folders {
        for files in programs_in(name) {
            let (mut folder, mut entry) = (Folder::new(), None);
            for file in &files {
                let (name, source) = (
                    file.file_name().unwrap().to_str().unwrap(),
                    fs::read_to_string(file).unwrap(),
                );
                if entry.is_none() || source.contains("main(") {
                    entry = Some(name);
                }
                folder = folder.with(format!("work/{name}"), source);
            }
            assert_prints_as_by_hand(folder, entry.unwrap(), inputs);
        }
    }
}

fn doubling() -> Folder {
    let folder = Folder::new().with("own/1.in", "1").with("own/1.out", "2 sí");
    folder
        .with("own/2.in", "2")
        .with("own/2.out", "4 sí")
        .with("own/3.in", "3")
        .with("own/3.out", "6 sí")
}

#[test]
fn a_source_is_converted_only_if_it_must_be_and_then_a_loss_is_proposed() {
    if !["gcc", "python3"].into_iter().all(has_tool) {
        return;
    }
    let c = |first_line: &[u8], last: &str| {
        let main = format!(
            r#"int main() {{ int n; scanf("%d", &n); printf("%d sí\n", n < 3 ? 2 * n : {last}); }}"#
        );
        [first_line, b"\n#include <stdio.h>\n", main.as_bytes()].concat()
    };
    let python = |last: &str| {
        [
            b"# a\xf1o\n",
            format!("n = int(input())\nprint(2 * n if n < 3 else {last}, 'sí')").as_bytes(),
        ]
        .concat()
    };
    let programs = [
        ("a.c", c(b"// a\xf1o", "6"), "Mark: 100 "),
        ("a.c", c(b"// a\xf1o", "0"), "Mark: 66.7 "),
        ("a.c", c(b"int a\xf1o;", "6"), "Mark: 100 "),
        ("a.c", c(b"int a\xf1o;", "0"), "a.c had to be converted"),
        ("a.py", python("6"), "Mark: 100 "),
        ("a.py", python("0"), "a.py had to be converted"),
    ];
    for (name, source, said) in programs {
        doubling()
            .with(name, source)
            .run(&["check", name, "--cases", "own"], "")
            .stdout(contains(said));
    }
}

#[test]
fn the_order_of_a_set_is_chance_in_any_case_of_a_reference() {
    let mut folder = Folder::new().with("a.py", "print(*set(input().split()))");
    for number in 0..9 {
        folder = folder.with(
            format!("own/{number}.in"),
            if number < 8 { format!("w{number}") } else { "a b c d e f".into() },
        );
    }
    if has_tool("python3") {
        let ran = folder.run(&["check", "--cases", "own", "--reference", "a.py", "--", "true"], "");
        ran.code(2).stderr(contains("two answers"));
    }
}

#[test]
fn the_teachers_own_libraries_are_found_and_compiled() {
    let program = "import course, extra\nprint(course.FACTOR * int(input()), extra.WORD)";
    let folder = doubling().with("a.py", program).with("lib/extra.py", "WORD = 'sí'");
    if !has_tool("python3") {
        return;
    }
    let asked = finish(folder.command("python3", &["-m", "site", "--user-site"]), "");
    // A virtual environment takes no library from the user's folder.
    if !asked.get_output().status.success() {
        return crate::support::say_skipped("a Python outside a virtual environment");
    }
    let site = PathBuf::from(stdout(&asked).trim());
    let folder = folder.with(site.join("course/__init__.py"), "FACTOR = 2");
    for (option, code) in [("--jobs=1", 1), ("--allow-read=lib", 0), ("--no-confine", 0)] {
        let mut check = folder.command(BINARY, &["check", "a.py", "--cases", "own", option]);
        check.env("PYTHONPATH", folder.path("lib"));
        finish(check, "").code(code);
    }
    assert!(site.join("course/__pycache__").is_dir());
}

#[test]
fn a_mark_is_only_proposed_if_the_run_lacked_a_file_that_the_program_may_open() {
    if !has_tool("python3") {
        return;
    }
    let status = |file: &str, content: &[u8], opened: &str| {
        let source = format!(
            "n = int(input())\ntry:\n    if n == 3: open({opened})\n    print(n)\nexcept OSError:\n    print(0)\n"
        );
        let folder = Folder::new().with("work/a.py", source).with(format!("work/{file}"), content);
        let folder = ["1", "2", "3"].into_iter().fold(folder, |folder, n| {
            folder.with(format!("own/{n}.in"), n).with(format!("own/{n}.out"), n)
        });
        let args = ["check", "work", "--cases", "own", "--compare", "text", "--format", "json"];
        let result = json_lines(&folder.run(&args, "")).remove(0);
        format!("{} {}", result["mark"], result["reason"])
    };
    let lacking = |name| format!("null \"it was run without {name}, which it may need\"");
    assert_eq!(status(".config", b"", "'.config'"), lacking(".config"));
    assert_eq!(status("out/old.txt", b"", "'out/a', 'w'"), lacking("out"));
    let empty_zip = [&b"PK\x05\x06"[..], &[0; 18]].concat();
    assert_eq!(status("data.zip", &empty_zip, "'data.zip'"), lacking("data.zip"));
    assert_eq!(status("t3.dat", &vec![0; 9 << 20], "f't{n}.dat'"), lacking("t3.dat"));
    assert_eq!(status("t3.dat", &vec![0; 300 << 10], "f't{n}.dat'"), "100.0 null");
    assert_eq!(status(".config", b"", "'other'"), "66.7 null");
    assert_eq!(status("unused", b"", "'/var/tmp/a', 'w'"), lacking("/var/tmp/a"));
    assert_eq!(status("unused", b"", "'/no_such_folder/a'"), "66.7 null");
    assert_eq!(status("unused", b"", "'/dev/stdin' + 'x'"), "66.7 null");
}
