//! Python's runs are forks of one interpreter. They must give what runs with their own start give.

use std::{fs, path::PathBuf};

use crate::{
    grade::with_one_case,
    support::{Folder, fixture, has_tool, is_thorough, stdout},
};

/// A file in an outer folder. One that is named like a module of Python's start prevents forking.
const FORKED: &str = "note.txt";
const AFRESH: &str = "site.txt";

/// Says whether the kernel has marked the process as a fork that has run no program.
const TELL_START: &str = r#"import os, sys
with open("/proc/self/stat") as stat: flags = int(stat.read().split()[8])
print("started", "forked" if flags & 0x40 else "afresh", file=sys.stderr)
"#;

fn report(program: &str, outer_file: &str) -> String {
    let folder = with_one_case()
        .with("own/b.in", "2.2\n*\n")
        .with("own/b.out", "Waiting for play ...\n")
        .with(format!("work/{outer_file}"), "")
        .with("work/code/main.py", format!("{TELL_START}{program}"));
    let options = "--cases own --jobs 1 --timeout 1 --memory 60MiB --allow-read /proc";
    let args = Vec::from_iter(["check", "work"].into_iter().chain(options.split(' ')));
    stdout(&folder.run(&args, ""))
}

/// Both reports are the same, and have `expected`. Returns the one that may be from forks.
fn assert_same_report(program: &str, expected: &str) -> String {
    let [forked, afresh] = [FORKED, AFRESH].map(|outer_file| report(program, outer_file));
    assert_eq!(forked.replace("started forked", "started afresh"), afresh, "{program}");
    assert!(afresh.contains(expected), "{program}\n{afresh}");
    forked
}

#[test]
fn a_fork_ends_as_any_run_does() {
    let programs = [
        ("1 / 0", "ZeroDivisionError"),
        ("exit(3)", "exit status 3"),
        ("os.abort()", "SIGABRT"),
        ("os.kill(0, 9)", "SIGKILL"),
        ("raise KeyboardInterrupt", "KeyboardInterrupt"),
        ("input(); input(); input()", "EOFError"),
        ("os.wait()", "ChildProcessError"),
        ("while True: print('flood' * 100)", "1 MiB"),
        ("import atexit; atexit.register(print, 'Tie')", "Tie"),
        ("class A:\n  def __del__(self): print('Tie')\na = A()", "Tie"),
        ("out = open(1, 'w'); out.write('Tie')", "Tie"),
        ("import threading; threading.Timer(0.05, print, ['Tie']).start()", "Tie"),
        ("import time\nif os.fork() == 0: time.sleep(600)\nprint('Tie')", "Tie"),
        ("print('Tie', os.path.exists('left')); open('left', 'w'); exit(1)", "Tie False"),
    ];
    for (program, expected) in programs.into_iter().filter(|_| has_tool("python3")) {
        // Had a fork differed in its output or its ending, every run would have been made afresh.
        assert!(assert_same_report(program, expected).contains("started forked"), "{program}");
    }
}

#[test]
fn a_fork_has_the_limits_of_any_run() {
    let programs = [
        ("while True: pass", "runs out of time"),
        ("held = b'x' * (70 << 20)", "the limit of 60.0 MiB of memory"),
        ("print(open('/etc/passwd').read())", "PermissionError"),
    ];
    for (program, expected) in programs.into_iter().filter(|_| has_tool("python3")) {
        assert_same_report(program, expected);
    }
}

#[test]
fn a_fork_finds_the_interpreter_as_any_run_does() {
    let program = r#"
facts = [sys.argv, sys.path, sorted(sys.modules), os.environ]
import signal, zlib
def depth():
    try: return depth() + 1
    except RecursionError: return 0
facts += [depth(), sys.flags, sys.exc_info(), hash("text"), sorted(globals())]
facts += [os.listdir("/proc/self/fd"), signal.getsignal(2), signal.pthread_sigmask(0, [])]
facts += [(it, it.seekable(), it.line_buffering) for it in [sys.stdin, sys.stdout, sys.stderr]]
facts += [os.getpgrp() == os.getpid(), open(f"/proc/{os.getppid()}/comm").read()]
root = os.path.dirname(sys.path[0])
facts = [repr(it).replace(root, "").replace(os.getcwd(), "") for it in facts]
exit("facts " + " ".join("%02x" % (zlib.crc32(it.encode()) % 256) for it in facts))
"#;
    if has_tool("python3") {
        assert!(assert_same_report(program, "facts ").contains("started forked"));
    }
}

#[test]
fn a_coin_is_caught_whatever_it_is_made_of() {
    let coins = ["__import__('random').random()", "os.getpid()", "id(object())"];
    let randomises = fs::read_to_string("/proc/sys/kernel/randomize_va_space").unwrap() != "0\n";
    for coin in coins.into_iter().filter(|_| has_tool("python3") && randomises) {
        let program = format!("import os; print({coin})");
        let folder =
            Folder::new().with("own/a.in", "").with("own/a.out", "1").with("a.py", program);
        let ran = folder.run(&["check", "a.py", "--cases", "own", "--jobs", "1"], "");
        let said = format!("{:?}", ran.get_output());
        assert!(said.contains("two answers"), "{coin}: {said}");
    }
}

#[test]
fn a_run_that_signals_the_template_spoils_no_other() {
    for signal in ["SIGKILL", "SIGSTOP", "SIGINT"].into_iter().filter(|_| has_tool("python3")) {
        let program = format!(
            r#"import glob, signal
for listing in glob.glob(f"/proc/{{os.getppid()}}/task/*/children"):
    for sibling in set(map(int, open(listing).read().split())) - {{os.getpid()}}:
        try: os.kill(sibling, signal.{signal})
        except OSError: pass
print("Waiting for play ...")"#
        );
        assert!(report(&program, FORKED).starts_with("Mark: 100"), "{signal}");
    }
}

/// Each Python program in `folder`, as its files.
fn python_programs(folder: &str) -> Vec<Vec<PathBuf>> {
    let listed = |path| Vec::from_iter(fs::read_dir(path).unwrap().map(|it| it.unwrap().path()));
    let mut paths = listed(fixture(folder));
    paths.sort();
    let programs = paths.into_iter().map(|it| if it.is_dir() { listed(it) } else { vec![it] });
    programs.filter(|files| files[0].extension().is_some_and(|it| it == "py")).collect()
}

fn assert_same_marks(programs: &[Vec<PathBuf>], options: &[&str]) {
    let [forked, afresh] = [FORKED, AFRESH].map(|outer_file| {
        let mut folder = Folder::new();
        for (student, files) in programs.iter().enumerate() {
            folder = folder.with(format!("class/{student}/{outer_file}"), "");
            for file in files {
                let name = file.file_name().unwrap().display();
                folder =
                    folder.with(format!("class/{student}/code/{name}"), fs::read(file).unwrap());
            }
        }
        folder.run(&[&["grade", "class", "--out", "marks"], options].concat(), "");
        let feedback = (0..programs.len()).map(|it| format!("marks/feedback/{it}.txt"));
        let reports = feedback.chain(["marks/results.jsonl".into()]).map(|it| folder.read(it));
        reports.collect::<String>().replace(outer_file, "")
    });
    assert!(afresh.contains("Mistake 1"), "{afresh}");
    assert_eq!(forked, afresh);
}

#[test]
fn every_python_fixture_gets_the_same_reports() {
    if !has_tool("python3") {
        return;
    }
    if has_tool("gcc") {
        let [inputs, solution] = ["mean/inputs", "mean/solution.c"].map(fixture);
        let options =
            ["--cases", inputs.to_str().unwrap(), "--reference", solution.to_str().unwrap()];
        assert_same_marks(&python_programs("mean/class"), &options);
    }
    if is_thorough() {
        for folder in ["submissions", "class"] {
            assert_same_marks(&python_programs(folder), &[]);
        }
    }
}
