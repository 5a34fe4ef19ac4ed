//! Python's runs are forks of one interpreter. They must give what runs with their own start give.

use std::fs;

use crate::{
    grade::with_one_case,
    support::{Folder, has_tool, stdout},
};

/// Only confined runs are forked.
const FORKED: &str = "--allow-read=/proc";
const AFRESH: &str = "--no-confine";

/// Says whether the kernel has marked the process as a fork that has run no program.
const TELL_START: &str = r#"import os, sys
with open("/proc/self/stat") as stat: flags = int(stat.read().split()[8])
print("started", "forked" if flags & 0x40 else "afresh", file=sys.stderr)
"#;

fn report(program: &str, start: &str) -> String {
    let folder = with_one_case()
        .with("own/b.in", "2.2\n*\n")
        .with("own/b.out", "Waiting for play ...\n")
        .with("main.py", format!("{TELL_START}{program}"));
    let options = "--cases own --exercise other --jobs 1 --timeout 0.25 --memory 60MiB";
    let args = Vec::from_iter(["check", "main.py", start].into_iter().chain(options.split(' ')));
    stdout(&folder.run(&args, ""))
}

/// The reports of forks and of runs with their own start are the same, and have `expected`.
fn assert_same_report(program: &str, expected: &str) {
    let [forked, afresh] = [FORKED, AFRESH].map(|start| report(program, start));
    assert_eq!(forked.replace("started forked", "started afresh"), afresh, "{program}");
    assert!(afresh.contains(expected), "{program}\n{afresh}");
    // Had a fork differed in its output or its ending, every run would have been made afresh.
    assert!(forked.contains("started forked"), "{program}\n{forked}");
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
        ("import atexit; atexit.register(print, 'Tie'); exit(1)", "Tie"),
        ("class A:\n  def __del__(self): print('Tie')\na = A(); exit(1)", "Tie"),
        ("out = open(1, 'w'); out.write('Tie'); exit(1)", "Tie"),
        ("import threading; threading.Timer(0.02, print, ['Tie']).start(); exit(1)", "Tie"),
        ("import time\nif os.fork() == 0: time.sleep(600)\nprint('Tie'); exit(1)", "Tie"),
        ("print('Tie', os.path.exists('left')); open('left', 'w'); exit(1)", "Tie False"),
    ];
    for (program, expected) in programs.into_iter().filter(|_| has_tool("python3")) {
        assert_same_report(program, expected);
    }
}

#[test]
fn a_fork_has_the_limits_of_any_run() {
    if !has_tool("python3") {
        return;
    }
    assert_same_report("while True: pass", "still running after 0.25 s");
    // A run that passes this limit shows no error text, so the other case tells how they start.
    let greedy = "if input() == '2.2': exit(1)\nheld = b'x' * (70 << 20)";
    assert_same_report(greedy, "the limit of 60.0 MiB of memory");
    let nosy = report("print(open('/etc/passwd').read())", FORKED);
    assert!(nosy.contains("PermissionError") && nosy.contains("started forked"), "{nosy}");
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
facts += [os.fstat(0).st_size, open(f"/proc/{os.getppid()}/comm").read()]
root = sys.path[0]
facts = [repr(it).replace(root, "").replace(os.getcwd(), "") for it in facts]
exit("facts " + " ".join("%02x" % (zlib.crc32(it.encode()) % 256) for it in facts))
"#;
    if has_tool("python3") {
        assert_same_report(program, "facts ");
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
fn a_run_that_signals_the_fork_server_spoils_no_other() {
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
