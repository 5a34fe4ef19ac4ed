//! What a submission can and cannot reach. Every target is a file or a socket of the test's own.

use std::{
    env, fs,
    net::{TcpListener, UdpSocket},
    os::unix::{
        fs::{MetadataExt, PermissionsExt, symlink},
        net::UnixDatagram,
    },
    process::Command,
};

use predicates::str::contains;

use crate::{
    grade::with_one_case,
    support::{BINARY, Folder, finish, has_tool, json_lines, stdout},
};

const CHECK: [&str; 7] = ["check", "--cases", "own", "--format", "json", "--timeout", "60"];

/// The names of the `attempts` that succeed in Python. `triqui` is the command that starts it.
fn allowed(folder: &Folder, mut triqui: Command, attempts: &[(&str, String)]) -> String {
    let tries = attempts.iter().map(|(name, code)| {
        format!("try:\n    {code}\n    print('{name}', end=' ')\nexcept (OSError, KeyError):\n    pass\n")
    });
    let imports = "import os, resource\nfrom socket import *\n".to_owned();
    fs::write(folder.path("a.py"), imports + &tries.collect::<String>()).unwrap();
    triqui.arg("a.py").env("SECRET", "1");
    let ran = finish(triqui, "").code(1);
    json_lines(&ran)[0]["shortest"]["got"].as_str().unwrap().trim().to_owned()
}

fn check(folder: &Folder, options: &[&str]) -> Command {
    folder.command(BINARY, &[&CHECK[..], options].concat())
}

#[test]
fn a_submission_reaches_only_its_own_things() {
    let folder = with_one_case().with("key.txt", "");
    let (key, local) = (folder.path("key.txt"), folder.path("socket"));
    let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
    let udp = UdpSocket::bind("127.0.0.1:0").unwrap();
    let _local = UnixDatagram::bind(&local).unwrap();
    let [tcp, udp] = [tcp.local_addr(), udp.local_addr()].map(|it| it.unwrap().port());
    let attempts = [
        ("scratch", "open('mine', 'w').write('a')".to_owned()),
        ("source", "open(__file__).read()".to_owned()),
        ("read", format!("open({key:?}).read()")),
        ("list", format!("os.listdir({:?})", folder.path(""))),
        ("write", format!("open({:?}, 'w')", folder.path("new.txt"))),
        ("rewrite", "open(__file__, 'a')".to_owned()),
        ("empty", format!("os.open({key:?}, os.O_RDONLY | os.O_TRUNC)")),
        ("truncate", format!("os.truncate({key:?}, 0)")),
        ("tcp", format!("create_connection(('127.0.0.1', {tcp}))")),
        ("udp", format!("socket(type=SOCK_DGRAM).sendto(b'a', ('127.0.0.1', {udp}))")),
        ("local", format!("socketpair(type=SOCK_DGRAM)[0].sendto(b'a', {local:?})")),
        ("signal", "os.kill(os.getppid(), 0)".to_owned()),
        ("limits", "resource.prlimit(os.getppid(), resource.RLIMIT_CORE)".to_owned()),
        ("memfd", "os.memfd_create('a')".to_owned()),
        ("hide", "os.mkdir('d', 0o300); os.rmdir('d')".to_owned()),
        ("environment", "os.environ['SECRET']".to_owned()),
    ];
    let all = Vec::from_iter(attempts.iter().map(|it| it.0)).join(" ");
    let options: [(&[&str], &str); 3] = [
        (&[], "scratch source rewrite"),
        (&["--allow-read", "key.txt"], "scratch source read rewrite"),
        (&["--no-confine"], all.trim_end_matches(" environment")),
    ];
    if has_tool("python3") {
        for (options, wanted) in options {
            assert_eq!(allowed(&folder, check(&folder, options), &attempts), wanted);
        }
    }
}

#[test]
fn a_run_inherits_three_descriptors() {
    let folder = with_one_case().with("log", "secret");
    let shell =
        folder.command("sh", &[&["-c", r#"exec "$0" "$@" 7<>log"#, BINARY], &CHECK[..]].concat());
    let attempts = [("input", "os.fstat(0)".to_owned()), ("log", "os.fstat(7)".to_owned())];
    if has_tool("python3") {
        assert_eq!(allowed(&folder, shell, &attempts), "input");
    }
}

#[test]
fn a_file_keeps_its_mode_and_times_and_is_never_locked() {
    let folder = with_one_case().with("exam", "");
    let exam = folder.path("exam");
    let state = || fs::metadata(&exam).map(|it| (it.mode(), it.ctime(), it.ctime_nsec())).unwrap();
    let before = state();
    // A real lock could not be had while the test holds this one.
    let held = fs::File::open(&exam).unwrap();
    held.lock().unwrap();
    let attempts = [
        ("mode", format!("os.chmod({exam:?}, 0o777); os.fchmod(os.open({exam:?}, 0), 0o777)")),
        ("times", format!("os.utime({exam:?}, (0, 0))")),
        ("owner", format!("os.chown({exam:?}, os.getuid(), -1)")),
        ("attribute", format!("os.setxattr({exam:?}, 'user.a', b'a')")),
        (
            "lock",
            format!("import fcntl; fcntl.flock(open({exam:?}), fcntl.LOCK_EX | fcntl.LOCK_NB)"),
        ),
    ];
    if has_tool("python3") {
        let triqui = check(&folder, &["--allow-read", "exam"]);
        assert_eq!(allowed(&folder, triqui, &attempts), "mode times owner lock");
        assert_eq!(state(), before);
    }
}

#[test]
fn ordinary_things_work() {
    let attempts = [
        ("thread", "import threading; t = threading.Thread(); t.start(); t.join()"),
        (
            "shell",
            "assert os.system('cls') == 127 << 8 and os.popen('echo a | cat').read() == 'a\\n'",
        ),
        (
            "child",
            "import subprocess; subprocess.run(['true'], start_new_session=True, check=True)",
        ),
        (
            "fork",
            "import multiprocessing as m; p = m.get_context('fork').Process(); p.start(); p.join()",
        ),
        ("temporary", "import tempfile; tempfile.TemporaryFile().write(b'a')"),
        ("rename", "os.mkdir('d'); open('f', 'w'); os.rename('f', 'd/f')"),
        ("copy", "import shutil; shutil.copy2(__file__, 'copy'); shutil.rmtree('d')"),
        ("touch", "import pathlib; pathlib.Path('new').touch(); open('new')"),
        ("loop", "import asyncio; asyncio.run(asyncio.sleep(0))"),
    ];
    let (folder, attempts) =
        (with_one_case(), attempts.map(|(name, code)| (name, code.to_owned())));
    if has_tool("python3") {
        assert_eq!(
            allowed(&folder, check(&folder, &[]), &attempts),
            attempts.map(|it| it.0).join(" ")
        );
    }
}

#[test]
fn the_folders_around_a_link_or_a_wrapper_stay_closed() {
    let path = env::var("PATH").unwrap();
    let Some(gcc) = env::split_paths(&path).map(|it| it.join("gcc")).find(|it| it.is_file()) else {
        return assert!(!has_tool("gcc"));
    };
    let folder = with_one_case()
        .with("link/bin/other", "")
        .with("wrapper/bin/gcc", format!("#!/bin/sh\nexec {gcc:?} \"$@\"\n"));
    symlink(gcc, folder.path("link/bin/gcc")).unwrap();
    fs::set_permissions(folder.path("wrapper/bin/gcc"), PermissionsExt::from_mode(0o755)).unwrap();
    ["link", "wrapper"].into_iter().fold(folder, |folder, home| {
        let notes = folder.path(format!("{home}/lib/notes"));
        let source = format!(
            "#include <stdio.h>\nint main() {{ if (!fopen({notes:?}, \"r\")) puts(\"Waiting for play ...\"); }}"
        );
        let folder = folder.with(notes, "").with("a.c", source);
        let mut triqui = check(&folder, &["a.c"]);
        triqui.env("PATH", format!("{}/bin:{path}", folder.path(home).display()));
        finish(triqui, "").success();
        folder
    });
}

/// Runs a command as on a kernel that lacks `seccomp` or `landlock`, whichever comes first.
const WITHOUT: &str = "#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>
int main(int count, char **words) {
    int missing = words[1][0] == 's' ? SYS_seccomp : SYS_landlock_create_ruleset;
    struct sock_filter rules[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, 0), BPF_JUMP(BPF_JMP | BPF_JEQ, missing, 0, 1),
        BPF_STMT(BPF_RET, SECCOMP_RET_ERRNO | ENOSYS), BPF_STMT(BPF_RET, SECCOMP_RET_ALLOW)};
    struct sock_fprog filter = {4, rules};
    prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
    prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter);
    return execv(words[2], words + 2);
}";

#[test]
fn a_system_that_cannot_confine_runs_nothing_unless_told_to() {
    if !has_tool("gcc") {
        return;
    }
    let folder = with_one_case()
        .with("without.c", WITHOUT)
        .with("class/a.c", "int puts(const char *); int main() { puts(\"Waiting for play ...\"); }")
        .with("a.sh", "echo 'Waiting for play ...'");
    finish(folder.command("gcc", &["without.c", "-o", "without"]), "").success();
    let commands = ["check class/a.c", "grade class --out marks", "check --each a.sh -- sh {}"];
    for (missing, command) in ["landlock", "seccomp", "landlock"].into_iter().zip(commands) {
        let run = |options: &str| {
            let command = command.replacen(' ', &format!(" --cases own {options}"), 1);
            let args = Vec::from_iter([missing, BINARY].into_iter().chain(command.split(' ')));
            finish(folder.command(folder.path("without").to_str().unwrap(), &args), "")
        };
        run("").code(2).stdout("").stderr(contains("--no-confine"));
        run("--no-confine ").success().stderr("");
    }
}

#[test]
fn a_package_edited_in_place_is_not_served_from_the_cache() {
    if !has_tool("python3") {
        return;
    }
    let folder = with_one_case().with("class/a.py", "import course.words");
    finish(folder.command("python3", &["-m", "venv", "--without-pip", "venv"]), "").success();
    let version = fs::read_dir(folder.path("venv/lib")).unwrap().next().unwrap().unwrap().path();
    let module = version.join("site-packages/course/words.py");
    let folder = folder.with(&module, "print('Waiting for play ...')");
    let grade = || {
        let mut triqui =
            folder.command(BINARY, &["grade", "class", "--cases", "own", "--out", "marks"]);
        triqui.env("PATH", folder.path("venv/bin"));
        finish(triqui, "")
    };
    grade().success();
    fs::write(module, "print('Tie')").unwrap();
    grade().code(1);
}

#[test]
fn a_build_cannot_quote_the_teachers_files() {
    let folder = with_one_case().with("key.txt", "the answer is here");
    let include = format!("#include {:?}\nint main() {{}}", folder.path("key.txt"));
    if has_tool("gcc") {
        let feedback = stdout(&folder.with("a.c", include).run(&["check", "a.c"], "").code(1));
        assert!(
            feedback.contains("Permission denied") && !feedback.contains("answer"),
            "{feedback}"
        );
    }
}

#[test]
fn each_run_starts_afresh_and_sees_no_classmate() {
    let solution =
        "import random\nopen('seen', 'x')\nrandom.seed(1)\nprint('Waiting for play ...')\n";
    let folder = with_one_case()
        .with("own/b.in", "*\n")
        .with("own/b.out", "Waiting for play ...\n")
        .with("class/a.py", solution)
        .with("class/random.py", "print('Waiting for play ...')");
    if has_tool("python3") {
        crate::grade::grade(&folder, &["class", "--cases", "own", "--jobs", "1"]).success();
        assert_eq!(
            crate::grade_downloads::outcomes(&folder),
            ["a: marked 100.0", "random: marked 100.0"]
        );
    }
}
