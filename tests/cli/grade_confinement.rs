//! What a submission can and cannot reach. Every target is a file or a socket of the test's own.

use std::net::TcpListener;

use crate::{
    grade::with_one_case,
    support::{
        BINARY, Folder, finish, has_tool, is_thorough, json_lines, say_skipped, stderr, stdout,
    },
};

/// The names of the `attempts` that succeed in Python, or `None` if the system cannot tell.
fn allowed(folder: &Folder, options: &[&str], attempts: &[(&str, String)]) -> Option<String> {
    let tries = attempts.iter().map(|(name, code)| {
        format!("try:\n    {code}\n    print('{name}', end=' ')\nexcept (OSError, MemoryError, KeyError):\n    pass\n")
    });
    std::fs::write(
        folder.path("a.py"),
        "import os, socket\n".to_owned() + &tries.collect::<String>(),
    )
    .unwrap();
    let mut command = folder.command(
        BINARY,
        &["check", "a.py", "--cases", "own", "--format", "json", "--timeout", "60"],
    );
    command.args(options).env("SECRET", "1");
    let ran = has_tool("python3").then(|| finish(command, "").code(1))?;
    if stderr(&ran).contains("warning") {
        assert!(!is_thorough(), "confinement is not whole: {}", stderr(&ran));
        say_skipped("a kernel with all of Landlock");
        return None;
    }
    Some(json_lines(&ran)[0]["shortest"]["got"].as_str().unwrap().trim().to_owned())
}

#[test]
fn a_submission_reaches_only_its_own_things() {
    let folder = with_one_case().with("key.txt", "");
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let attempts = [
        ("scratch", "open('mine', 'w').write('a')".to_owned()),
        ("source", "open(__file__).read()".to_owned()),
        ("read", format!("open({:?}).read()", folder.path("key.txt"))),
        ("list", format!("os.listdir({:?})", folder.path(""))),
        ("write", format!("open({:?}, 'w')", folder.path("new.txt"))),
        ("rewrite", "open(__file__, 'a')".to_owned()),
        (
            "tcp",
            format!(
                "socket.create_connection(('127.0.0.1', {}))",
                listener.local_addr().unwrap().port()
            ),
        ),
        ("signal", "os.kill(os.getppid(), 0)".to_owned()),
        ("environment", "os.environ['SECRET']".to_owned()),
        ("memory", "bytes(300 << 20)".to_owned()),
        ("size", "open('big', 'w').truncate(65 << 20)".to_owned()),
    ];
    let options: [(&[&str], &str); 3] = [
        (&["--memory", "200M"], "scratch source"),
        (&["--allow-read", "key.txt"], "scratch source read memory"),
        (&["--no-confine"], "scratch source read list write rewrite tcp signal memory"),
    ];
    for (options, wanted) in options {
        assert!(
            allowed(&folder, options, &attempts).is_none_or(|allowed| allowed == wanted),
            "{options:?}"
        );
    }
}

#[test]
fn a_build_cannot_quote_the_teachers_files() {
    let folder = with_one_case().with("key.txt", "the answer is here");
    let include = format!("#include {:?}\nint main() {{}}", folder.path("key.txt"));
    if has_tool("gcc") && allowed(&folder, &[], &[("any", "pass".to_owned())]).is_some() {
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
