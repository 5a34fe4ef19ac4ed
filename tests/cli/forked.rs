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

/// Each of up to three `programs` runs on a case of its own, as a report shows three failures.
fn report(programs: &[&str], start: &str) -> String {
    let mut folder = Folder::new();
    let mut source = format!("{TELL_START}case = int(input())\n");
    for (case, program) in programs.iter().enumerate() {
        source += &format!("if case == {case}:\n    {}\n", program.replace('\n', "\n    "));
        folder = folder.with(format!("own/{case}.in"), format!("{case}\n"));
        folder = folder.with(format!("own/{case}.out"), "never");
    }
    let options = "--cases own --compare text --jobs 1 --timeout 0.25 --memory 60MiB";
    let args = Vec::from_iter(["check", "main.py", start].into_iter().chain(options.split(' ')));
    stdout(&folder.with("main.py", source).run(&args, ""))
}

/// The reports of forks and of runs with their own start are the same, and have each expected text.
fn assert_same_report(programs_and_texts: &[(&str, &str)]) {
    let programs = Vec::from_iter(programs_and_texts.iter().map(|&(program, _)| program));
    let [forked, afresh] = [FORKED, AFRESH].map(|start| report(&programs, start));
    assert_eq!(forked.replace("started forked", "started afresh"), afresh);
    for (case, (program, expected)) in programs_and_texts.iter().enumerate() {
        let mistake = afresh.split("Mistake ").find(|it| it.contains(&format!("case `{case}`")));
        assert!(mistake.is_some_and(|it| it.contains(expected)), "{program}\n{afresh}");
    }
    // Had a fork differed in its output or its ending, every run would have been made afresh.
    assert!(forked.contains("started forked"), "{forked}");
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
        ("print('Tie', os.path.exists('left')); open('left', 'w'); exit(1)", "Tie False"),
    ];
    if has_tool("python3") {
        programs.chunks(3).for_each(assert_same_report);
    }
}

#[test]
fn a_fork_has_the_limits_of_any_run() {
    if !has_tool("python3") {
        return;
    }
    // The first timeout is repeated with a start of its own, so it is the second that shows a fork.
    let hang = ("import time; time.sleep(60)", "still running after 0.25 s");
    assert_same_report(&[
        hang,
        hang,
        ("held = b'x' * (70 << 20)", "the limit of 60.0 MiB of memory"),
    ]);
    let nosy = report(&["print(open('/etc/passwd').read())"], FORKED);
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
facts = [repr(it).replace(os.environ["HOME"], "") for it in facts]
exit("facts " + " ".join("%02x" % (zlib.crc32(it.encode()) % 256) for it in facts))
"#;
    if has_tool("python3") {
        assert_same_report(&[(program, "facts ")]);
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
        let folder = with_one_case()
            .with("own/b.in", "2.2\n*\n")
            .with("own/b.out", "Waiting for play ...\n")
            .with("main.py", format!("import os\n{program}"));
        let args = ["check", "main.py", FORKED, "--cases", "own", "--jobs", "1"];
        assert!(stdout(&folder.run(&args, "")).starts_with("Mark: 100"), "{signal}");
    }
}
